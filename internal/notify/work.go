package notify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/internal/background"
	"github.com/toolscore/toolscore/internal/notify/channel"
)

const (
	queueName = "notices"
	batchSize = 100
	// shift is how long a job goes on starting attempts. The last of them ends
	// within the job's minute.
	shift = 40 * time.Second
	// sweepEvery is how late a retry or a gathered notice can be.
	sweepEvery = 5 * time.Second
	tidyEvery  = 10 * time.Minute
	// LogLifetime is how long a delivery stays in the log.
	LogLifetime = 30 * 24 * time.Hour
)

// Plan adds the jobs that deliver notices.
func (s *Service) Plan(plan *background.Plan) {
	// A job mostly waits for receivers, and one that hangs holds up only its own.
	plan.Queue(queueName, river.QueueConfig{MaxWorkers: 1000, FetchCooldown: 10 * time.Millisecond})
	background.Handle(plan, s.deliver)
	background.Handle(plan, s.sweep)
	background.Handle(plan, s.tidy)
	plan.Every(sweepEvery, sweep{})
	plan.Every(tidyEvery, tidy{})
}

// deliver sends what is due to some subscriptions, side by side.
type deliver struct {
	Subscriptions []string `json:"subscriptions"`
}

func (deliver) Kind() string { return "deliver" }

func deliverJobs(subscriptionIDs []string) (jobs []river.InsertManyParams) {
	for batch := range slices.Chunk(subscriptionIDs, batchSize) {
		jobs = append(jobs, river.InsertManyParams{Args: deliver{batch}, InsertOpts: &river.InsertOpts{Queue: queueName, MaxAttempts: 1}})
	}
	return jobs
}

func (s *Service) deliver(ctx context.Context, job deliver) error {
	due, err := s.DB.DueAddresses(ctx, job.Subscriptions)
	if err != nil {
		return fmt.Errorf("find what is due: %w", err)
	}
	var group errgroup.Group
	for _, d := range due {
		group.Go(func() error {
			return s.drain(ctx, d.ID, channel.Address{Kind: channel.Kind(d.Channel), Text: d.Address})
		})
	}
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

// drain sends a subscription's due deliveries, oldest first. It stays for a
// retry that comes sooner than a sweep would.
func (s *Service) drain(ctx context.Context, id string, to channel.Address) (err error) {
	onShift, cancel := context.WithTimeout(ctx, shift)
	defer cancel()
	var retries []time.Time
	for {
		var next progress
		s.gate.pass(onShift, to, func() { next, err = s.attemptNext(ctx, id) })
		switch {
		case err != nil:
			return fmt.Errorf("deliver to %s: %w", id, err)
		case next.attempted && next.retryIn > 0 && next.retryIn <= sweepEvery:
			retries = append(retries, time.Now().Add(next.retryIn))
		case next.attempted:
		case len(retries) == 0:
			return nil
		default:
			select {
			case <-time.After(time.Until(retries[0])):
				retries = retries[1:]
			case <-onShift.Done():
				return nil
			}
		}
	}
}

// sweep queues the deliveries whose time has come: retries, gathered notices,
// and those that a killed process left behind.
type sweep struct{}

func (sweep) Kind() string { return "sweep_deliveries" }

func (s *Service) sweep(ctx context.Context, _ sweep) error {
	due, err := s.DB.SubscriptionsDue(ctx)
	if err != nil || len(due) == 0 {
		return err
	}
	if waiting, err := s.DB.WaitingJobs(ctx, queueName); err != nil || waiting > len(due) {
		return err // the workers are behind, and more jobs would not help
	}
	return s.DB.Enqueue(ctx, deliverJobs(due)...)
}

// tidy deletes what has expired.
type tidy struct{}

func (tidy) Kind() string { return "tidy_subscriptions" }

func (s *Service) tidy(ctx context.Context, _ tidy) error {
	const batch = 10_000
	for {
		if n, err := s.DB.PruneDeliveries(ctx, LogLifetime, batch); err != nil || n < batch {
			return cmp.Or(err, s.DB.ExpireSubscriptions(ctx, ConfirmWithin), s.DB.ExpireMessageRequests(ctx, day))
		}
	}
}
