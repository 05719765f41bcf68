package lookup

import (
	"context"

	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer/diff"
)

// Comparison is the difference between two of a server's captures.
type Comparison struct {
	// From is nil when To is compared with nothing.
	From, To *scorecard.Card
	// Diff's indexes point into the two cards' Tools.
	Diff *diff.Diff
}

// Compare returns what changed between two captures, with the scores of each.
func (r *Reader) Compare(ctx context.Context, server *Server, from *int64, to int64) (*Comparison, error) {
	after, err := r.AtCapture(ctx, server, to)
	if err != nil {
		return nil, err
	}
	if from == nil {
		d := diff.Compare(nil, after.Capture.List)
		d.SetScores(nil, after.Report)
		return &Comparison{To: after, Diff: d}, nil
	}
	before, err := r.AtCapture(ctx, server, *from)
	if err != nil {
		return nil, err
	}
	d := diff.Compare(before.Capture.List, after.Capture.List)
	d.SetScores(before.Report, after.Report)
	return &Comparison{From: before, To: after, Diff: d}, nil
}
