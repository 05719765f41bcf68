package scorecard

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/scorer"
)

// Cause says why a scorecard was made. The values are part of the public API.
type Cause string

// The causes of a scorecard.
const (
	FirstSeen          Cause = "first_seen"
	DefinitionsChanged Cause = "definitions_changed"
	// MetadataChanged is a change to the instructions, or to a part of a tool
	// that the rubric does not read.
	MetadataChanged Cause = "metadata_changed"
	JudgeChanged    Cause = "judge_changed"
	// ScoringCompleted follows a partial scorecard.
	ScoringCompleted Cause = "scoring_completed"
)

// Label returns a short phrase for people.
func (c Cause) Label() string {
	switch c {
	case FirstSeen:
		return "First seen"
	case DefinitionsChanged:
		return "Definitions changed"
	case MetadataChanged:
		return "Instructions or metadata changed"
	case JudgeChanged:
		return "Judge changed"
	case ScoringCompleted:
		return "Scoring completed"
	default:
		return string(c)
	}
}

// Entry is one line of a server's history: a scorecard without its tools.
type Entry struct {
	ID    int64     `json:"id"`
	At    time.Time `json:"at"`
	Cause Cause     `json:"cause"`
	// Judge is the judge's ID.
	Judge             string `json:"judge"`
	CaptureID         int64  `json:"captureId"`
	PreviousCaptureID *int64 `json:"previousCaptureId"`
	// ServerScore is nil for a server with no tools.
	ServerScore   *scorer.ServerScore `json:"serverScore"`
	PreviousScore *scorer.Score       `json:"previousScore"`
	// Partial is true when some tools were still waiting for the judge.
	Partial   bool `json:"partial"`
	ToolCount int  `json:"toolCount"`
	// Tokens estimates what the definitions take of a model's context.
	Tokens  int     `json:"tokens"`
	Changes Changes `json:"changes"`
}

// EntryOf decodes a stored scorecard.
func EntryOf(row db.Scorecard, judge db.Judge) (Entry, error) {
	e := Entry{
		ID: row.ID, At: row.At.UTC(), Cause: Cause(row.Cause), Judge: judge.Info().ID(),
		CaptureID: row.CaptureID, PreviousCaptureID: row.PreviousCaptureID,
		ServerScore: row.ServerScore, PreviousScore: row.PreviousScore,
		Partial: len(row.Unscored) > 0, ToolCount: row.ToolCount, Tokens: row.Tokens,
	}
	if err := json.Unmarshal(row.Changes, &e.Changes); err != nil {
		return Entry{}, fmt.Errorf("scorecard %d: %w", row.ID, err)
	}
	return e, nil
}

// Score returns the overall score, or nil if there is none.
func (e *Entry) Score() *scorer.Score {
	if e.ServerScore == nil {
		return nil
	}
	return &e.ServerScore.OverallScore
}
