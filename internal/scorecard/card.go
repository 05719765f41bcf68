package scorecard

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Card is a whole scorecard. Once saved it never changes, so it may be shared
// and must be treated as read-only.
type Card struct {
	Entry
	Capture *Capture
	// Report has no server name, since listings share cards; see [Card.ReportFor].
	Report *scorer.Report
	// Tools follows the order of Capture.List.Tools.
	Tools []Tool
	// JudgedBy is the judge that Entry.Judge names.
	JudgedBy db.Judge

	findings atomic.Pointer[lint.Report]
}

// Tool is one definition on a card.
type Tool struct {
	Address    string
	Definition *scorer.Tool
	// Report is nil while the tool waits for the judge.
	Report *scorer.ToolReport
}

// Score returns the tool's TDQS, or nil if it has none.
func (t *Tool) Score() *scorer.Score {
	if t == nil || t.Report == nil {
		return nil
	}
	return &t.Report.TDQS
}

// New puts a card together from a capture and what judge made of it.
func New(capture *Capture, judge db.Judge, reports map[scorer.Hash]scorer.ToolReport, score *scorer.ServerScore) *Card {
	c := &Card{Capture: capture, JudgedBy: judge, Tools: make([]Tool, len(capture.List.Tools))}
	var scored []scorer.ToolReport
	var unscored []string
	for _, tool := range capture.List.Tools {
		if report, ok := reports[tool.Hash]; ok {
			scored = append(scored, report)
		} else {
			unscored = append(unscored, tool.Name)
		}
	}
	c.Report = scorer.NewReport(judge.Info(), "", scored, unscored, score)
	c.Entry = Entry{
		Judge: judge.Info().ID(), CaptureID: capture.ID, ServerScore: score,
		Partial: len(unscored) > 0, ToolCount: len(c.Tools),
	}
	next := 0
	for i, tool := range capture.List.Tools {
		c.Tools[i] = Tool{Address: capture.Addresses[i], Definition: tool}
		c.Tokens += tool.Signals.DefinitionTokens
		if _, ok := reports[tool.Hash]; ok {
			c.Tools[i].Report = &c.Report.Tools[next]
			next++
		}
	}
	return c
}

// After returns the card's entry as the step that follows previous, which is nil
// for a server's first card.
func (c *Card) After(previous *Card, at time.Time) Entry {
	e := c.Entry
	e.At, e.Cause, e.Changes = at, causeOf(previous, c), summarize(previous, c)
	e.PreviousCaptureID, e.PreviousScore = nil, nil
	if previous != nil {
		e.PreviousCaptureID, e.PreviousScore = &previous.CaptureID, previous.Score()
		if at.Before(previous.At) {
			e.At = previous.At // history is ordered by time, and clocks differ
		}
	}
	return e
}

func causeOf(previous, next *Card) Cause {
	switch {
	case previous == nil:
		return FirstSeen
	case previous.CaptureID == next.CaptureID && previous.JudgedBy.ID != next.JudgedBy.ID:
		return JudgeChanged
	case previous.CaptureID == next.CaptureID:
		return ScoringCompleted
	case string(previous.Capture.InputDigest) == string(next.Capture.InputDigest):
		return MetadataChanged
	default:
		return DefinitionsChanged
	}
}

// Save stores the card as its source's current one.
func (c *Card) Save(ctx context.Context, tx *db.Tx, generation int) error {
	changes, err := json.Marshal(c.Changes)
	if err != nil {
		return err
	}
	unscored := []string{}
	for _, tool := range c.Tools {
		if tool.Report == nil {
			unscored = append(unscored, tool.Address)
		}
	}
	touched := []string{}
	for change := range c.Changes.Tools() {
		touched = append(touched, change.Address)
	}
	c.ID, err = tx.CreateScorecard(ctx, db.CreateScorecardParams{
		SourceID: c.Capture.SourceID, CaptureID: c.CaptureID, PreviousCaptureID: c.PreviousCaptureID,
		JudgeID: c.JudgedBy.ID, Generation: generation, At: c.At, Cause: string(c.Cause),
		Score: c.Score(), PreviousScore: c.PreviousScore, ServerScore: c.ServerScore,
		ToolCount: c.ToolCount, Tokens: c.Tokens, Unscored: unscored, Touched: touched, Changes: changes,
	})
	if err != nil {
		return fmt.Errorf("save scorecard: %w", err)
	}
	return tx.SetSourceScorecard(ctx, c.ID, c.Capture.SourceID)
}

// Load reads a card back, as it was when it was saved.
func Load(ctx context.Context, q *db.Queries, id int64) (*Card, error) {
	row, err := q.GetScorecard(ctx, id)
	if err != nil {
		return nil, fmt.Errorf("load scorecard %d: %w", id, err)
	}
	capture, err := LoadCapture(ctx, q, row.Scorecard.CaptureID)
	if err != nil {
		return nil, err
	}
	reports, err := capture.Judgements(ctx, q, row.Judge)
	if err != nil {
		return nil, err
	}
	// A partial card stays partial, though the judge may have caught up since.
	late := make(map[string]bool, len(row.Scorecard.Unscored))
	for _, address := range row.Scorecard.Unscored {
		late[address] = true
	}
	for i, tool := range capture.List.Tools {
		if late[capture.Addresses[i]] {
			delete(reports, tool.Hash)
		}
	}
	c := New(capture, row.Judge, reports, row.Scorecard.ServerScore)
	if c.Entry, err = EntryOf(row.Scorecard, row.Judge); err != nil {
		return nil, err
	}
	c.Report.GeneratedAt = c.At
	return c, nil
}

// Tool finds a tool by its address or its exact name. It returns nil if there
// is none.
func (c *Card) Tool(address string) *Tool {
	for _, wanted := range []string{address, Address(address)} {
		for i := range c.Tools {
			if c.Tools[i].Address == wanted {
				return &c.Tools[i]
			}
		}
	}
	return nil
}

// ReportFor returns the card's report under a listing's name.
func (c *Card) ReportFor(server string) *scorer.Report {
	report := *c.Report
	report.Server.Name = server
	return &report
}
