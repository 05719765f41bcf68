// Package background runs the registry's jobs on River.
package background

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/robfig/cron/v3"

	"github.com/toolscore/toolscore/db"
)

// Plan collects the workers, queues and schedules of a process.
//
// Every process must register every kind of job, whatever its settings: the
// leader discards stuck jobs of kinds that it does not know.
type Plan struct {
	workers  *river.Workers
	queues   map[string]river.QueueConfig
	periodic []*river.PeriodicJob
}

// NewPlan returns a plan with only the default queue, which is for short chores.
func NewPlan() *Plan {
	p := &Plan{workers: river.NewWorkers(), queues: map[string]river.QueueConfig{}}
	p.Queue(river.QueueDefault, river.QueueConfig{MaxWorkers: 8})
	return p
}

// Queue has the process work the named queue.
func (p *Plan) Queue(name string, config river.QueueConfig) { p.queues[name] = config }

// Add registers the worker for one kind of job.
func Add[T river.JobArgs](p *Plan, worker river.Worker[T]) { river.AddWorker(p.workers, worker) }

// Handle registers a function as the worker for one kind of job.
func Handle[T river.JobArgs](p *Plan, work func(context.Context, T) error) {
	Add(p, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error { return work(ctx, job.Args) }))
}

// Every has the leader queue a job when it is elected, and then at intervals of
// whole seconds. A failed run is not retried: the next one follows.
func (p *Plan) Every(interval time.Duration, args river.JobArgs) {
	p.periodic = append(p.periodic, river.NewPeriodicJob(
		cron.Every(interval),
		func() (river.JobArgs, *river.InsertOpts) { return args, &river.InsertOpts{MaxAttempts: 1} },
		&river.PeriodicJobOpts{RunOnStart: true},
	))
}

// Run works the plan until ctx ends, then gives running jobs a moment to finish.
func (p *Plan) Run(ctx context.Context, database *db.DB, logger *slog.Logger) error {
	client, err := river.NewClient(riverpgxv5.New(database.Pool()), &river.Config{
		Workers:      p.workers,
		Queues:       p.queues,
		PeriodicJobs: p.periodic,
		Logger:       slog.New(warningsOnly{logger.Handler()}),
		ErrorHandler: errorLogger{logger},

		// A worker that needs longer says so in its Timeout method, which the
		// rescuer respects.
		JobTimeout:           time.Minute,
		RescueStuckJobsAfter: 70 * time.Second,
		SoftStopTimeout:      5 * time.Second,
		// During an upgrade, leave new kinds of job to the new processes.
		FetchOnlyKnownKinds: true,

		CompletedJobRetentionPeriod: 10 * time.Minute,
		CancelledJobRetentionPeriod: time.Hour,
		DiscardedJobRetentionPeriod: 24 * time.Hour,
	})
	if err == nil {
		err = client.Start(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("start workers: %w", err)
	}
	if err == nil {
		<-client.Stopped()
	}
	return nil
}
