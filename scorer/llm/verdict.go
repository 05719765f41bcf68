package llm

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// maxProse bounds each text that a model puts into a report, in characters.
const maxProse = 1000

// verdict is one score as a model writes it. Without a schema to hold them to
// it, models also write 4.0 and "4".
type verdict struct {
	Justification string      `json:"justification"`
	Score         json.Number `json:"score"`
	Fix           string      `json:"fix"`
	ScoreAfterFix json.Number `json:"score_after_fix"`
}

// verdictsSchema is an object with a verdict under each key.
func verdictsSchema[K ~string](keys []K) json.RawMessage {
	score := json.RawMessage(`{"type":"integer","enum":[1,2,3,4,5]}`)
	one := chat.Object(
		chat.Property{Name: "justification", Schema: chat.Scalar("string")},
		chat.Property{Name: "score", Schema: score},
		chat.Property{Name: "fix", Schema: chat.Scalar("string")},
		chat.Property{Name: "score_after_fix", Schema: score},
	)
	properties := make([]chat.Property, len(keys))
	for i, key := range keys {
		properties[i] = chat.Property{Name: string(key), Schema: one}
	}
	return chat.Object(properties...)
}

// onScale returns n if it is a whole number from 1 to 5, and else 0.
func onScale(n json.Number) int {
	if f, err := n.Float64(); err == nil && f >= 1 && f <= 5 && f == float64(int(f)) {
		return int(f)
	}
	return 0
}

func (v verdict) check(key string) error {
	if onScale(v.Score) == 0 {
		return fmt.Errorf("scores.%s.score must be a whole number from 1 to 5", key)
	}
	if strings.TrimSpace(v.Justification) == "" {
		return fmt.Errorf("scores.%s.justification is empty", key)
	}
	return nil
}

func (v verdict) forReport() scorer.Verdict {
	out := scorer.Verdict{Score: onScale(v.Score), Justification: prose(v.Justification)}
	if fix := prose(v.Fix); fix != "" && out.Score < 5 {
		out.Fix, out.FixScore = fix, max(out.Score+1, onScale(v.ScoreAfterFix))
	}
	return out
}

// prose makes a model's text fit to store and show.
func prose(text string) string { return plain.Cut(plain.Line(text), maxProse) }
