package crawler

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/jobs"
)

const (
	// batchSize saves the queue's writes: a job for each server would write
	// about ten times as much.
	batchSize = 100
	// maxWaitingBatches keeps a backlog in the checks table, where it costs
	// nothing, and lets it out at the pace of the workers.
	maxWaitingBatches = 40
	maxWait           = 24 * time.Hour
)

// tick is the periodic job that queues the sources that are due.
type tick struct{}

func (tick) Kind() string { return "crawl_tick" }

// tickEvery is much shorter than the crawl interval, so that the load is even.
func tickEvery(interval time.Duration) time.Duration {
	return min(max(interval/100, time.Second), 3*time.Second)
}

func (c *Crawler) queueDue(ctx context.Context, _ tick) error {
	err := c.DB.InTx(ctx, func(tx *db.Tx) error {
		waiting, err := tx.WaitingJobs(ctx, jobs.QueueChecks)
		if err != nil || waiting >= maxWaitingBatches {
			return err
		}
		due, err := tx.LeaseDueChecks(ctx, jobs.CheckLease, (maxWaitingBatches-waiting)*batchSize)
		if err != nil {
			return err
		}
		var batches []river.InsertManyParams
		for rows := range slices.Chunk(due, batchSize) {
			var batch jobs.Check
			for _, row := range rows {
				batch.Leases = append(batch.Leases, jobs.Lease(row))
			}
			batches = append(batches, batch.In(jobs.QueueChecks))
		}
		return tx.Enqueue(ctx, batches...)
	})
	if err != nil {
		return fmt.Errorf("queue due checks: %w", err)
	}
	return nil
}

// routineWait says how long to leave a working server alone.
//
// Each source has its own moment within the interval, so servers that were
// added together, or that all fell due during an outage, spread out evenly. The
// period is a little under the interval, which leaves room for the tick.
func routineWait(interval time.Duration, sourceID int64, now time.Time) time.Duration {
	period := interval / 100 * 97
	// Multiples of the golden ratio fall evenly, however many there are.
	_, phase := math.Modf(float64(sourceID) * math.Phi)
	wait := period - time.Duration(now.UnixNano()+int64(phase*float64(period)))%period
	if wait < period/2 {
		return (wait + period) / 2 // too soon: get there in two steps
	}
	return wait
}

// backoff says how long to leave a server alone after failures failed checks in
// a row. jitter, from 0 to 1, shortens that, but never below retryAfter.
func backoff(interval time.Duration, failures int, retryAfter time.Duration, jitter float64) time.Duration {
	wait := interval
	for ; failures > 0 && wait < maxWait; failures-- {
		wait = min(2*wait, maxWait)
	}
	wait = time.Duration(float64(wait) * (1 - 0.1*jitter))
	return max(wait, min(retryAfter, maxWait))
}
