package crawler

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"time"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// record stores what a check found. When that is no news, it takes one statement.
func (c *Crawler) record(ctx context.Context, row *db.LeasedChecksRow, o *observation) error {
	h := nextHealth(row.Source, row.Check.Streak, o.status)
	if isRoutine(row, o, h) {
		if done, err := c.recordRoutine(ctx, row.Check, o, h); done || err != nil {
			return err
		}
	}

	done, err := c.memory.startParsing(ctx, o)
	if err != nil {
		return err
	}
	defer done()
	capture := o.parse()
	var outcome record.Outcome
	err = c.DB.InTx(ctx, func(tx *db.Tx) (err error) {
		outcome, err = c.recordNews(ctx, tx, row.Check, o, capture)
		return err
	})
	if err == nil && outcome != record.Unchanged {
		c.publish.Observe(time.Since(o.at).Seconds())
		c.Logger.InfoContext(ctx, "tool list changed", "url", *row.Source.URL, "capture", capture.ID, "tools", len(capture.List.Tools))
	}
	return err
}

// recordRoutine does nothing if another check has been applied since check was read.
func (c *Crawler) recordRoutine(ctx context.Context, check db.Check, o *observation, h health) (done bool, err error) {
	if err := c.writers.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer c.writers.Release(1)
	n, err := c.DB.FinishCheck(ctx, c.finished(check.Ticket, check, o, h))
	return n > 0, err
}

func isRoutine(row *db.LeasedChecksRow, o *observation, h health) bool {
	source := row.Source
	sameList := o.result == nil || bytes.Equal(o.wireDigest, row.Check.WireDigest) && source.Volatility == nil
	return sameList && o.status == source.Status && o.detail == source.StatusDetail &&
		reflect.DeepEqual(factsAfter(source, o, h), factsOf(source))
}

// parse returns the tool list that was found, or nil. A list that is past a
// limit turns the check into a failure.
func (o *observation) parse() *scorecard.Capture {
	if o.result == nil {
		return nil
	}
	list, err := scorer.NewList(o.result.Tools)
	if err != nil {
		o.fail(&introspect.Error{Status: status.TooLarge, Reason: introspect.ReasonLimit, Message: "Nothing was stored: " + err.Error() + "."})
		return nil
	}
	list.Instructions = o.result.Instructions
	return scorecard.NewCapture(list, o.at, short(o.result.ServerVersion))
}

// recordNews publishes everything that a check changed, unless a later check
// has overtaken it.
func (c *Crawler) recordNews(ctx context.Context, tx *db.Tx, leased db.Check, o *observation, capture *scorecard.Capture) (outcome record.Outcome, err error) {
	source, sourceErr := tx.LockSource(ctx, leased.SourceID)
	check, err := tx.LockCheck(ctx, leased.SourceID)
	if err := cmp.Or(sourceErr, err); errors.Is(err, db.ErrNotFound) {
		return outcome, nil // erased meanwhile
	} else if err != nil || check.Applied >= leased.Ticket {
		return outcome, err
	}

	h := nextHealth(source, check.Streak, o.status)
	if _, err := tx.FinishCheck(ctx, c.finished(leased.Ticket, check, o, h)); err != nil {
		return outcome, err
	}
	facts, changed := factsAfter(source, o, h), false
	if capture != nil {
		if changed, facts.Volatility, err = c.sift(ctx, tx, source, capture); err != nil {
			return outcome, err
		}
	}
	if err := c.recordState(ctx, tx, source, facts, o); err != nil {
		return outcome, err
	}
	if h.news != "" {
		if err := c.Events.ForSource(ctx, tx, source.ID, h.news, o.at, event.Data{Status: o.status, Detail: o.detail}); err != nil {
			return outcome, err
		}
	}
	if !changed {
		return outcome, nil
	}
	return c.Recorder.Capture(ctx, tx, source.ID, capture)
}

func (c *Crawler) recordState(ctx context.Context, tx *db.Tx, source db.Source, facts db.SetSourceFactsParams, o *observation) error {
	if !reflect.DeepEqual(facts, factsOf(source)) {
		if err := tx.SetSourceFacts(ctx, facts); err != nil {
			return err
		}
	}
	if o.status != source.Status || o.detail != source.StatusDetail {
		err := tx.SetSourceStatus(ctx, db.SetSourceStatusParams{ID: source.ID, Status: o.status, StatusReason: o.reason, StatusDetail: o.detail})
		if err != nil {
			return err
		}
	}
	if o.status == source.Status && facts.ServerTitle == source.ServerTitle {
		return nil
	}
	return tx.IndexListings(ctx, source.ID)
}

func (c *Crawler) finished(ticket int64, check db.Check, o *observation, h health) db.FinishCheckParams {
	p := db.FinishCheckParams{
		SourceID: check.SourceID, Ticket: ticket, Applied: check.Applied, Streak: h.streak,
		LatencyMS: int(o.latency.Milliseconds()), WireDigest: check.WireDigest,
	}
	if o.result != nil {
		p.WireDigest = o.wireDigest
	}
	if o.status.Up() {
		p.Up, p.Wait = 1, routineWait(c.Every, check.SourceID, time.Now())
		return p
	}
	if o.status.Down() {
		p.Down = 1
	}
	p.Wait = backoff(c.Every, h.streak, o.retryAfter, rand.Float64())
	return p
}

func factsOf(s db.Source) db.SetSourceFactsParams {
	return db.SetSourceFactsParams{
		ID: s.ID, Reported: s.Reported, Answered: s.Answered, Transport: s.Transport, Protocol: s.Protocol,
		ServerTitle: s.ServerTitle, ServerVersion: s.ServerVersion, Notes: s.Notes, Volatility: s.Volatility,
	}
}

// factsAfter keeps what the last good check learned when this one failed.
func factsAfter(source db.Source, o *observation, h health) db.SetSourceFactsParams {
	facts := factsOf(source)
	facts.Reported = string(h.reported)
	facts.Answered = facts.Answered || o.status.Up() || o.status == status.TooLarge
	if r := o.result; r != nil {
		facts.Transport, facts.Protocol = r.Hint.Transport, short(r.Hint.Protocol)
		facts.ServerTitle, facts.ServerVersion = short(cmp.Or(r.ServerTitle, r.ServerName)), short(r.ServerVersion)
		facts.Notes = make([]db.Note, len(r.Notes))
		for i, note := range r.Notes {
			facts.Notes[i] = db.Note(note)
		}
	}
	return facts
}

// short makes a server's own label fit to store and show.
func short(label string) string { return plain.Cut(plain.Line(plain.Cut(label, 200)), 100) }
