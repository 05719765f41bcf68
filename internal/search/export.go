package search

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

const exportBatch = 50

// Exported is a server's current scores. Its JSON is part of the public API.
type Exported struct {
	Name        string              `json:"name"`
	URL         *string             `json:"url"`
	Status      status.Status       `json:"status"`
	Unverified  bool                `json:"unverified"`
	ScoredAt    time.Time           `json:"scoredAt"`
	Judge       string              `json:"judge"`
	ServerScore *scorer.ServerScore `json:"serverScore"`
	Tools       []ToolScore         `json:"tools"`
}

// Export yields every scored server in the order of their names, and stops after
// an error. It holds no connection while the caller works.
func (x *Index) Export(ctx context.Context) iter.Seq2[Exported, error] {
	return func(yield func(Exported, error) bool) {
		for after := ""; ; {
			rows, err := x.db.ExportScores(ctx, after, exportBatch)
			if err != nil {
				yield(Exported{}, fmt.Errorf("export scores: %w", err))
				return
			}
			for _, row := range rows {
				server, err := exportedOf(row)
				if !yield(server, err) || err != nil {
					return
				}
				after = row.Name
			}
			if len(rows) < exportBatch {
				return
			}
		}
	}
}

func exportedOf(row db.ExportScoresRow) (Exported, error) {
	var tools []struct {
		Name, Address string
		TDQS          int
		Scores        []int
		Flags         []scorer.Flag
	}
	if err := json.Unmarshal(row.Tools, &tools); err != nil {
		return Exported{}, fmt.Errorf("export %s: %w", row.Name, err)
	}
	server := Exported{
		Name: row.Name, URL: row.URL, Status: row.Status, Unverified: !row.Ranked,
		ScoredAt: row.At.UTC(), Judge: row.Judge.Info().ID(), ServerScore: row.ServerScore, Tools: make([]ToolScore, len(tools)),
	}
	for i, t := range tools {
		server.Tools[i] = toolScore(t.Name, t.Address, scorer.Score(t.TDQS), t.Scores, t.Flags)
	}
	return server, nil
}
