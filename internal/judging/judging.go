// Package judging scores a list while a person waits: it reports progress, and
// gives up early on a model that is not going to answer.
package judging

import (
	"context"
	"errors"
	"sync"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/scorer"
)

// maxFailuresInARow is how many tools may fail, with no success between them,
// before the rest are not tried.
const maxFailuresInARow = 5

// Evaluate is [scorer.Evaluate]. progress is told how many tools the judge has
// answered for, one call at a time.
func Evaluate(ctx context.Context, judge scorer.Judge, list *scorer.List, concurrency int, progress func(done int)) (*scorer.Report, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	report, err := scorer.Evaluate(ctx, &watched{Judge: judge, stop: stop, progress: progress}, list, scorer.Options{Concurrency: concurrency})
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return report, err
}

type watched struct {
	scorer.Judge
	stop     context.CancelCauseFunc
	progress func(done int)

	mu             sync.Mutex
	done, failures int
}

func (w *watched) JudgeTool(ctx context.Context, tool *scorer.Tool, siblings []string) (scorer.Judgement, error) {
	judgement, err := w.Judge.JudgeTool(ctx, tool, siblings)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.done++
	w.progress(w.done)
	if w.failures++; err == nil {
		w.failures = 0
	}
	if failure, ok := errors.AsType[*chat.Error](err); ok && (failure.AffectsAll() || w.failures >= maxFailuresInARow) {
		w.stop(err)
	}
	return judgement, err
}
