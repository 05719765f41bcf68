package scorer

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Options tune [Evaluate]. The zero value is ready to use.
type Options struct {
	// Concurrency is how many tools are judged at once. Zero means one.
	Concurrency int
}

// Evaluate scores every tool of list, and the list as a whole.
//
// The report is never nil. When the judge fails, Evaluate returns the first
// failure together with a report of what was scored.
func Evaluate(ctx context.Context, judge Judge, list *List, opts Options) (*Report, error) {
	info := judge.Info()
	reports := make([]ToolReport, len(list.Tools))
	failures := make([]error, len(list.Tools))
	score := func(i int) {
		if failures[i] = ctx.Err(); failures[i] != nil {
			return
		}
		var siblings []string
		if info.ReadsSiblings {
			siblings = list.Siblings(i)
		}
		reports[i], failures[i] = ScoreTool(ctx, judge, list.Tools[i], siblings)
	}
	forEach(len(list.Tools), opts.Concurrency, score)

	scored, unscored := reports[:0], []string(nil)
	for i, tool := range list.Tools {
		if failures[i] == nil {
			scored = append(scored, reports[i])
		} else {
			unscored = append(unscored, tool.Name)
		}
	}
	server, err := ScoreServer(ctx, judge, list.Tools, scored)
	if errors.Is(err, ErrTooFewScored) {
		err = nil // an empty list is no failure, and a failed tool has its own error
	}
	return NewReport(info, list.Name, scored, unscored, server), cmp.Or(cmp.Or(failures...), err)
}

// Siblings returns the sorted names of every tool but the one at index i.
func (l *List) Siblings(i int) []string {
	names := make([]string, 0, len(l.Tools))
	for k, tool := range l.Tools {
		if k != i {
			names = append(names, tool.Name)
		}
	}
	slices.Sort(names)
	return names
}

func forEach(n, concurrency int, do func(i int)) {
	if concurrency <= 1 {
		for i := range n {
			do(i)
		}
		return
	}
	var group errgroup.Group
	group.SetLimit(concurrency)
	for i := range n {
		group.Go(func() error { do(i); return nil })
	}
	_ = group.Wait() // no goroutine returns an error
}
