package crawler

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/jobs"
)

// batchWorker runs a batch's checks side by side. Each commits by itself.
type batchWorker struct {
	river.WorkerDefaults[jobs.Check]
	crawler *Crawler
}

func (*batchWorker) Timeout(*river.Job[jobs.Check]) time.Duration { return jobs.CheckLease }

func (w *batchWorker) Work(ctx context.Context, job *river.Job[jobs.Check]) error {
	c := w.crawler
	defer c.hosts.forgetIdle()
	lane := c.scheduled
	if job.Queue == jobs.QueueChecksNow {
		lane = c.requested
	}

	tickets := make(map[int64]int64, len(job.Args.Leases))
	var ids []int64
	for _, lease := range job.Args.Leases {
		tickets[lease.SourceID], ids = lease.Ticket, append(ids, lease.SourceID)
	}
	rows, err := c.DB.LeasedChecks(ctx, ids)
	if err != nil {
		return fmt.Errorf("read leased checks: %w", err)
	}
	// A full batch starts its members over a whole tick. All at once, they would
	// take the CPU and the database from the site for a moment in every tick.
	pace := time.NewTicker(tickEvery(c.Every) / batchSize)
	defer pace.Stop()
	var members sync.WaitGroup
	for i := range rows {
		if i > 0 {
			select {
			case <-pace.C:
			case <-ctx.Done():
			}
		}
		// Another ticket means that the source has been leased again since.
		if row := &rows[i]; row.Check.Ticket == tickets[row.Source.ID] && row.Check.Applied < row.Check.Ticket {
			members.Go(func() { c.runMember(ctx, lane, row) })
		}
	}
	members.Wait()
	return nil
}

// runMember keeps one server's trouble from the rest of the batch. A check that
// is not recorded comes round again when its lease runs out.
func (c *Crawler) runMember(ctx context.Context, lane lane, row *db.LeasedChecksRow) {
	defer func() {
		if value := recover(); value != nil {
			c.Logger.ErrorContext(ctx, "check panicked", "source", row.Source.ID, "panic", value, "trace", string(debug.Stack()))
		}
	}()
	if err := c.check(ctx, lane, row); err != nil {
		c.Logger.WarnContext(ctx, "check was not recorded", "source", row.Source.ID, "error", err)
	}
}
