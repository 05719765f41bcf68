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
	card.Follow(previous, p.at)
	if err := card.Save(ctx, tx, p.generation); err != nil {
		return err
	}
	if err := index(ctx, tx, card); err != nil {
		return fmt.Errorf("index scorecard: %w", err)
	}
	r.published.WithLabelValues(string(card.Cause)).Inc()

	data := event.Data{
		Cause: card.Cause, From: card.PreviousScore, To: card.Score(), Judge: card.Judge, Partial: card.Partial,
		CaptureID: card.CaptureID, PreviousCaptureID: card.PreviousCaptureID, Changes: &card.Changes,
		Announced: p.announced && card.Cause != scorecard.JudgeChanged,
	}
	kind := event.Rescored
	switch {
	case card.Cause == scorecard.ScoringCompleted:
		if err := spanPartial(ctx, tx, card, &data); err != nil {
			return err
		}
	case card.Cause != scorecard.MetadataChanged || previous.Partial || previous.JudgedBy.ID != card.JudgedBy.ID:
	case p.announced:
		return nil // nothing was rescored, and the change is known
	default:
		kind = event.Changed
	}
	return r.Events.ForSource(ctx, tx, p.source.ID, kind, card.At, data)
}

// improves reports whether card says more than previous. Of one capture and
// judge there is at most one partial card and one complete card.
func improves(card, previous *scorecard.Card) bool {
	if previous == nil || previous.CaptureID != card.CaptureID || previous.JudgedBy.ID != card.JudgedBy.ID {
		return true
	}
	return previous.Partial && !card.Partial
}

// spanPartial makes data tell the whole step from the last complete scorecard,
// since subscribers are told nothing of a partial one.
func spanPartial(ctx context.Context, tx *db.Tx, card *scorecard.Card, data *event.Data) error {
	var complete *scorecard.Card
	id, err := tx.CompleteScorecardBefore(ctx, card.Capture.SourceID, card.ID)
	if err == nil {
		complete, err = scorecard.Load(ctx, tx.Queries, id)
	}
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return err
	}
	whole := *card
	whole.PreviousCaptureID, whole.PreviousScore = nil, nil
	whole.Follow(complete, card.At)
	data.Cause, data.From, data.PreviousCaptureID, data.Changes = whole.Cause, whole.PreviousScore, whole.PreviousCaptureID, &whole.Changes
	data.Announced = whole.Cause != scorecard.JudgeChanged
	return nil
}
