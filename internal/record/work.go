package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/background"
	"github.com/toolscore/toolscore/internal/jobs"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer/llm"
)

const (
	sweepEvery = 5 * time.Minute
	sweepBatch = 100
	// modelTimeout bounds one attempt. Answers are kept, so the next goes on
	// from there.
	modelTimeout = 10 * time.Minute
)

// Plan adds the jobs that score what could not be scored on the spot.
func (r *Recorder) Plan(plan *background.Plan) {
	plan.Queue(jobs.ScoreQueue(r.self.ID), river.QueueConfig{MaxWorkers: 4, FetchCooldown: 10 * time.Millisecond})
	background.Add(plan, &scoreWorker{recorder: r})
	background.Handle(plan, r.sweep)
	plan.Every(sweepEvery, sweep{})
}

type scoreWorker struct {
	river.WorkerDefaults[jobs.Score]
	recorder *Recorder
}

func (w *scoreWorker) Timeout(*river.Job[jobs.Score]) time.Duration {
	if w.recorder.usesModel() {
		return modelTimeout
	}
	return 0
}

func (w *scoreWorker) Work(ctx context.Context, job *river.Job[jobs.Score]) error {
	err := w.recorder.score(ctx, job.Args)
	if errors.Is(err, ErrBudgetSpent) {
		return nil // a sweep takes it up again, and tomorrow's succeeds
	}
	if wait := llm.RetryAfter(err); wait > 0 {
		return river.JobSnooze(wait)
	}
	return err
}

// score publishes a scorecard for a capture, if that is still wanted.
func (r *Recorder) score(ctx context.Context, job jobs.Score) error {
	if p, err := r.wanted(ctx, r.DB.Queries, r.DB.GetSource, job); p == nil {
		return err
	}
	capture, err := scorecard.LoadCapture(ctx, r.DB.Queries, job.CaptureID)
	if err != nil {
		return err
	}
	card, failure := r.judge(ctx, r.DB.Queries, capture)
	if card == nil {
		return failure
	}
	err = r.DB.InTx(ctx, func(tx *db.Tx) error {
		p, err := r.wanted(ctx, tx.Queries, tx.LockSource, job)
		if p == nil {
			return err
		}
		p.card, p.at = card, time.Now()
		return r.publish(ctx, tx, *p)
	})
	return cmp.Or(err, failure)
}

// wanted starts a publication, or returns nil if the source has moved on to
// another capture or the registry to another judge.
func (r *Recorder) wanted(
	ctx context.Context, q *db.Queries, read func(context.Context, int64) (db.Source, error), job jobs.Score,
) (*publication, error) {
	source, err := read(ctx, job.SourceID)
	if errors.Is(err, db.ErrNotFound) {
		return nil, nil
	}
	if err != nil || source.CaptureID == nil || *source.CaptureID != job.CaptureID {
		return nil, err
	}
	active, err := q.ActiveJudge(ctx)
	if err != nil || active.Judge.ID != r.self.ID {
		return nil, err
	}
	return &publication{source: source, generation: active.Generation, announced: true}, nil
}

// sweep queues one batch of the sources that lack a complete scorecard from the
// active judge. It heals failures, and carries out a change of judge.
type sweep struct {
	After int64 `json:"after"`
}

func (sweep) Kind() string { return "sweep" }

func (r *Recorder) sweep(ctx context.Context, args sweep) error {
	active, err := r.DB.ActiveJudge(ctx)
	if err != nil {
		return fmt.Errorf("find the active judge: %w", err)
	}
	stale, err := r.DB.StaleSources(ctx, db.StaleSourcesParams{After: args.After, JudgeID: active.Judge.ID, MaxRows: sweepBatch})
	if err != nil {
		return fmt.Errorf("find stale sources: %w", err)
	}
	var next []river.InsertManyParams
	for _, source := range stale {
		next = append(next, jobs.Score{SourceID: source.ID, CaptureID: source.CaptureID}.For(active.Judge.ID, jobs.Backlog))
	}
	if len(stale) == sweepBatch {
		next = append(next, river.InsertManyParams{Args: sweep{After: stale[len(stale)-1].ID}})
	}
	return r.DB.Enqueue(ctx, next...)
}
