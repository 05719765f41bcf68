package crawler

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/toolscore/toolscore/db"
)

// turnPatience is how long a check waits for its host and its lane. With the
// check's own limit it must stay well within the lease.
const turnPatience = 20 * time.Second

// errBusy is a check that this process cannot take on just now. It says nothing
// about the server.
var errBusy = errors.New("the crawler is at a limit")

// check fetches one leased source and records the result.
func (c *Crawler) check(ctx context.Context, lane lane, row *db.LeasedChecksRow) error {
	err := c.fetchAndRecord(ctx, lane, row)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		// The process is stopping; the next one need not sit out the lease.
		return c.postpone(ctx, row, 0)
	case errors.Is(err, errBusy):
		c.postponed.Inc()
		return c.postpone(ctx, row, time.Second+rand.N(5*time.Second))
	default:
		return err
	}
}

func (c *Crawler) postpone(ctx context.Context, row *db.LeasedChecksRow, wait time.Duration) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	return c.DB.PostponeCheck(ctx, db.PostponeCheckParams{SourceID: row.Source.ID, Ticket: row.Check.Ticket, Wait: wait})
}

func (c *Crawler) fetchAndRecord(ctx context.Context, lane lane, row *db.LeasedChecksRow) error {
	turn, cancel := context.WithTimeout(ctx, turnPatience)
	defer cancel()
	leaveHost, err := c.hosts.enter(turn, *row.Source.URL)
	if err != nil {
		return err
	}
	defer leaveHost()
	place, err := lane.enter(turn)
	if err != nil {
		return err
	}
	defer place.leave()

	account := c.memory.open()
	defer account.close()
	o, err := c.observe(account.attach(ctx), row)
	leaveHost()
	place.keep()
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	if account.refused.Load() {
		return errBusy
	}

	c.seconds.Observe(o.latency.Seconds())
	if err := c.record(ctx, row, o); err != nil {
		return err
	}
	c.checks.WithLabelValues(string(o.status)).Inc()
	c.Logger.DebugContext(ctx, "checked", "source", row.Source.ID, "status", o.status, "latency", o.latency, "cause", o.cause)
	return nil
}
