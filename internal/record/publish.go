package record

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/scorecard"
)

// publication is a card on its way to being a source's current one.
type publication struct {
	// source must be locked.
	source     db.Source
	card       *scorecard.Card
	generation int
	at         time.Time
	// announced is true when an event has already told of the capture.
	announced bool
}

// publish writes the scorecard, the search rows, the event and its notices.
func (r *Recorder) publish(ctx context.Context, tx *db.Tx, p publication) (err error) {
	var previous *scorecard.Card
	if p.source.ScorecardID != nil {
		if previous, err = scorecard.Load(ctx, tx.Queries, *p.source.ScorecardID); err != nil {
			return err
		}
	}
	card := p.card
	if !improves(card, previous) {
		return nil
	}
	card.Entry = card.After(previous, p.at)
	if err := card.Save(ctx, tx, p.generation); err != nil {
		return err
	}
	if err := index(ctx, tx, card); err != nil {
		return fmt.Errorf("index scorecard: %w", err)
	}
	r.published.WithLabelValues(string(card.Cause)).Inc()

	// Subscribers are told nothing of a partial card, so the news of a complete
	// one is the whole step from the last that was complete.
	step := card.Entry
	if previous != nil && previous.Partial && !card.Partial {
		if previous, err = completeBefore(ctx, tx, card); err != nil {
			return err
		}
		step = card.After(previous, card.At)
	}
	kind := event.Rescored
	if step.Cause == scorecard.MetadataChanged && previous.JudgedBy.ID == card.JudgedBy.ID {
		if p.announced {
			return nil // nothing was rescored, and the change is known
		}
		kind = event.Changed
	}
	return r.Events.ForSource(ctx, tx, p.source.ID, kind, card.At, event.Data{
		Cause: step.Cause, From: step.PreviousScore, To: step.Score(), Judge: step.Judge, Partial: step.Partial,
		CaptureID: step.CaptureID, PreviousCaptureID: step.PreviousCaptureID, Changes: &step.Changes,
		Announced: p.announced && step.Cause != scorecard.JudgeChanged,
	})
}

// improves reports whether card says more than previous. Of one capture and
// judge there is at most one partial card and one complete card.
func improves(card, previous *scorecard.Card) bool {
	if previous == nil || previous.CaptureID != card.CaptureID || previous.JudgedBy.ID != card.JudgedBy.ID {
		return true
	}
	return previous.Partial && !card.Partial
}

// completeBefore returns the last complete card before card, or nil.
func completeBefore(ctx context.Context, tx *db.Tx, card *scorecard.Card) (*scorecard.Card, error) {
	id, err := tx.CompleteScorecardBefore(ctx, card.Capture.SourceID, card.ID)
	if errors.Is(err, db.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return scorecard.Load(ctx, tx.Queries, id)
}
