// Package record is the one path from a tool list to a published scorecard.
// Crawls, imports and uploads all take it.
package record

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/jobs"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

// Config is what a [Recorder] needs.
type Config struct {
	DB     *db.DB
	Judge  scorer.Judge
	Events *event.Log
	Logger *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
	// Concurrency is how many tools of one server a model judges at once.
	Concurrency int
}

// Recorder stores captures and publishes their scorecards.
type Recorder struct {
	Config
	// self is this process's judge, which may not be the active one.
	self      db.Judge
	scored    prometheus.Counter
	published *prometheus.CounterVec
	seconds   prometheus.Histogram
}

// New returns a recorder for config.Judge, and makes that the active judge if
// the registry has none yet.
func New(ctx context.Context, config Config) (*Recorder, error) {
	info := config.Judge.Info()
	self, err := config.DB.SaveJudge(ctx, db.SaveJudgeParams{
		Rubric: scorer.SpecVersion, Name: info.Name, Version: info.Version, Model: info.Model, ReadsSiblings: info.ReadsSiblings,
	})
	if err != nil {
		return nil, fmt.Errorf("register judge: %w", err)
	}
	metrics := promauto.With(config.Metrics)
	r := &Recorder{
		Config: config,
		self:   self,
		scored: metrics.NewCounter(prometheus.CounterOpts{
			Name: "toolscore_definitions_scored_total",
			Help: "Definitions that this process has scored for the registry.",
		}),
		published: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "toolscore_scorecards_total",
			Help: "Scorecards that this process has written, by cause.",
		}, []string{"cause"}),
		seconds: metrics.NewHistogram(prometheus.HistogramOpts{
			Name:    "toolscore_judge_duration_seconds",
			Help:    "Time to judge one definition.",
			Buckets: prometheus.ExponentialBuckets(0.0001, 4, 11),
		}),
	}
	return r, r.activate(ctx, func(db.JudgeStandingRow) bool { return false })
}

// Outcome is what became of a capture.
type Outcome int

// The outcomes of [Recorder.Capture].
const (
	// Unchanged means that the source already has these tools.
	Unchanged Outcome = iota
	// Published means that the capture has its scorecard.
	Published
	// Queued means that the capture is stored and announced, and waits for a
	// model or for a process that has the active judge.
	Queued
)

// Capture makes next the source's current tool list, unless it is no change.
// It locks the source for the rest of tx, and does no network I/O.
func (r *Recorder) Capture(ctx context.Context, tx *db.Tx, sourceID int64, next *scorecard.Capture) (Outcome, error) {
	source, err := tx.LockSource(ctx, sourceID)
	if err != nil {
		return Unchanged, fmt.Errorf("lock source %d: %w", sourceID, err)
	}
	if source.CaptureID != nil {
		current, err := tx.GetCapture(ctx, *source.CaptureID)
		if err != nil || bytes.Equal(current.Digest, next.Digest) {
			return Unchanged, err
		}
	}
	if err := next.Save(ctx, tx, sourceID); err != nil {
		return Unchanged, err
	}
	active, err := tx.ActiveJudge(ctx)
	if err != nil {
		return Unchanged, fmt.Errorf("find the active judge: %w", err)
	}
	if active.Judge.ID != r.self.ID || r.usesModel() {
		return Queued, r.announce(ctx, tx, source, next, active.Judge)
	}
	card, err := r.judge(ctx, tx.Queries, next)
	if err != nil {
		return Unchanged, err
	}
	return Published, r.publish(ctx, tx, publication{source: source, card: card, generation: active.Generation, at: next.At})
}

// usesModel reports whether judging goes over the network, and so must stay out
// of transactions.
func (r *Recorder) usesModel() bool { return r.self.Model != "" }

// announce tells of a change at once and leaves its score to a job. source is
// as it was before the capture.
func (r *Recorder) announce(ctx context.Context, tx *db.Tx, source db.Source, next *scorecard.Capture, judge db.Judge) error {
	var before *scorecard.Card
	if source.CaptureID != nil {
		capture, err := scorecard.LoadCapture(ctx, tx.Queries, *source.CaptureID)
		if err != nil {
			return err
		}
		before = scorecard.New(capture, judge, nil, nil)
	}
	step := scorecard.New(next, judge, nil, nil).After(before, next.At)
	data := event.Data{Cause: step.Cause, CaptureID: next.ID, PreviousCaptureID: source.CaptureID, Changes: &step.Changes}
	if source.ScorecardID != nil {
		standing, err := tx.GetScorecard(ctx, *source.ScorecardID)
		if err != nil {
			return err
		}
		data.From = standing.Scorecard.Score
	}
	if err := r.Events.ForSource(ctx, tx, source.ID, event.Changed, next.At, data); err != nil {
		return err
	}
	if err := tx.IndexListings(ctx, source.ID); err != nil {
		return fmt.Errorf("index listings: %w", err)
	}
	return tx.Enqueue(ctx, jobs.Score{SourceID: source.ID, CaptureID: next.ID}.For(judge.ID, jobs.Fresh))
}
