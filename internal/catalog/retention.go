package catalog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/toolscore/toolscore/db"
)

// pruneBatch keeps each transaction short.
const pruneBatch = 500

// Prune deletes the submitted URLs that never answered, and the history that is
// past its retention. It may be cut short, and run again.
func (c *Catalog) Prune(ctx context.Context) error {
	if err := c.expireUnanswered(ctx); err != nil {
		return fmt.Errorf("expire unanswered URLs: %w", err)
	}
	if c.Limits.Retention == 0 {
		return nil
	}
	for _, prune := range []func(context.Context, time.Duration, int) (int64, error){c.DB.PruneCaptures, c.DB.PruneEvents} {
		for deleted := int64(pruneBatch); deleted == pruneBatch; {
			var err error
			if deleted, err = prune(ctx, c.Limits.Retention, pruneBatch); err != nil {
				return fmt.Errorf("prune history: %w", err)
			}
		}
	}
	return c.deleteUnusedTools(ctx)
}

// expireUnanswered frees the name too, which was never in a listing.
func (c *Catalog) expireUnanswered(ctx context.Context) error {
	for c.Limits.Unanswered > 0 {
		expired, err := c.DB.UnansweredListings(ctx, c.Limits.Unanswered, pruneBatch)
		if err != nil {
			return err
		}
		for _, listing := range expired {
			if err := c.inTx(ctx, func(tx *db.Tx) error { return c.expire(ctx, tx, listing) }); err != nil && !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		if len(expired) < pruneBatch {
			break
		}
	}
	return nil
}

func (c *Catalog) expire(ctx context.Context, tx *db.Tx, listing db.UnansweredListingsRow) error {
	e, err := c.lock(ctx, tx, listing.Name)
	switch {
	case err != nil:
		return err
	case e.State == db.StateDeleted:
	case e.source.Answered || e.Verified || e.State != db.StateActive:
		return nil
	case listing.Subscribed:
		// Its subscriptions go with its row, so they are told first.
		return errors.Join(e.withdraw(ctx, db.StateDeleted, true), e.save(ctx))
	}
	return errors.Join(tx.DeleteListing(ctx, e.ID), tx.RefreshListings(ctx, e.SourceID), tx.DeleteUnusedSource(ctx, e.SourceID))
}

// deleteUnusedTools deletes the definitions that no capture has, and their judgements.
func (c *Catalog) deleteUnusedTools(ctx context.Context) error {
	for after := []byte{}; ; {
		unused, err := c.DB.UnusedTools(ctx, after, pruneBatch)
		if err != nil || len(unused) == 0 {
			return err
		}
		err = c.inTx(ctx, func(tx *db.Tx) error {
			if err := tx.LockTools(ctx); err != nil {
				return err
			}
			hashes, err := tx.DeleteUnusedTools(ctx, unused)
			if err != nil {
				return err
			}
			return tx.DeleteUnusedJudgements(ctx, hashes)
		})
		if err != nil {
			return fmt.Errorf("delete unused tools: %w", err)
		}
		after = unused[len(unused)-1]
	}
}
