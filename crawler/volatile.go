package crawler

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/volatile"
)

// sift follows the parts of a source's list that vary by themselves. It reports
// whether seen has news beyond them, and returns the state to store.
func (c *Crawler) sift(ctx context.Context, tx *db.Tx, source db.Source, seen *scorecard.Capture) (news bool, stored []byte, err error) {
	if source.CaptureID == nil {
		return true, nil, nil
	}
	current, err := tx.GetCapture(ctx, *source.CaptureID)
	if err != nil {
		return false, nil, err
	}
	var state volatile.State
	if source.Volatility != nil {
		if err := json.Unmarshal(source.Volatility, &state); err != nil {
			return false, nil, fmt.Errorf("read the volatile parts: %w", err)
		}
	}
	muted := state.Parts()

	if bytes.Equal(current.Digest, seen.Digest) {
		state.Steady()
	} else {
		published, err := scorecard.LoadCapture(ctx, tx.Queries, current.ID)
		if err != nil {
			return false, nil, err
		}
		news = !state.Observe(published.List, seen.List)
	}
	if state.Empty() {
		return news, nil, nil
	}
	if part, ok := newlyMuted(muted, state.Parts()); ok {
		if err := c.Events.ForSource(ctx, tx, source.ID, event.Volatile, seen.At, event.Data{Detail: mutedSentence(part)}); err != nil {
			return false, nil, err
		}
	}
	stored, err = json.Marshal(state)
	return news, stored, err
}

func newlyMuted(before, after []volatile.Part) (volatile.Part, bool) {
	known := make(map[[2]string]bool, len(before))
	for _, part := range before {
		known[[2]string{part.Tool, part.Pointer}] = true
	}
	if i := slices.IndexFunc(after, func(p volatile.Part) bool { return !known[[2]string{p.Tool, p.Pointer}] }); i >= 0 {
		return after[i], true
	}
	return volatile.Part{}, false
}

func mutedSentence(part volatile.Part) string {
	place := "the server's instructions"
	if part.Tool != "" {
		place = fmt.Sprintf("%s (%s)", short(part.Tool), short(part.Pointer))
	}
	return fmt.Sprintf(`Part of %s differs at nearly every check, lately "%s". That part is muted; any other change is still published.`,
		place, plain.Cut(plain.Line(part.Sample), 80))
}
