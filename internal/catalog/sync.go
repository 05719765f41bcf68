package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog/upstream"
)

// syncOverlap is how far before the last run the next one looks. It covers
// changes that the registry had stamped, but not committed, when that began.
const syncOverlap = 10 * time.Minute

// ErrSyncBusy means that another process is syncing the same registry, and will finish the job.
var ErrSyncBusy = errors.New("another sync of this registry is running")

// SyncOptions are the choices of one run.
type SyncOptions struct {
	// Full reads every entry, not only those that changed.
	Full bool
	// Progress, if set, is called after each page.
	Progress func(SyncResult)
}

// SyncResult counts the entries of one run.
type SyncResult struct {
	Added, Updated, Deleted, Unchanged, Skipped int
	// Resumed is true if the run took up one that was cut short.
	Resumed bool
}

// Seen returns how many entries were read.
func (r SyncResult) Seen() int { return r.Added + r.Updated + r.Deleted + r.Unchanged + r.Skipped }

// Sync brings the listings up to date with a registry. Each page commits with
// the cursor that follows it, so a run may be cut short at any moment.
func (c *Catalog) Sync(ctx context.Context, registry *upstream.Client, options SyncOptions) (result SyncResult, err error) {
	state, err := c.updateSync(ctx, registry.URL, func(state *db.Sync) {
		if options.Full && state.Since != nil {
			state.Since, state.NextSince, state.NextCursor = nil, nil, ""
			state.Pages++
		}
	})
	if err != nil {
		return result, err
	}
	result.Resumed = state.NextCursor != ""
	stored := result.Resumed
	for seen := map[string]bool{}; ; stored = false {
		seen[state.NextCursor] = true
		page, err := registry.List(ctx, *cmp.Or(state.Since, &time.Time{}), state.NextCursor)
		if stored && errors.Is(err, upstream.ErrBadRequest) {
			c.Logger.Warn("the registry no longer knows our cursor; starting from its first page", "registry", registry.URL)
			clear(seen)
			state.NextCursor = ""
			continue
		}
		if err != nil {
			return result, err
		}
		if page.Next != "" && seen[page.Next] {
			return result, fmt.Errorf("list %s: its cursor does not advance", registry.URL)
		}
		if state, result, err = c.applyPage(ctx, state, page, result); err != nil {
			return result, err
		}
		if options.Progress != nil {
			options.Progress(result)
		}
		if page.Next == "" {
			return result, nil
		}
	}
}

// applyPage returns the state and the result that follow page.
func (c *Catalog) applyPage(ctx context.Context, state db.Sync, page *upstream.Page, result SyncResult) (db.Sync, SyncResult, error) {
	next := state
	next.Pages, next.NextCursor = state.Pages+1, page.Next
	// Entries come in name order, so only the start of a run is a safe watermark.
	next.NextSince = cmp.Or(state.NextSince, new(page.At.Add(-syncOverlap)))
	if page.Next == "" {
		next.Since, next.NextSince, next.FinishedAt = next.NextSince, nil, new(time.Now())
	}
	entries, skipped := readEntries(page)
	for _, reason := range skipped {
		c.Logger.Warn("sync skips an entry", "reason", reason)
	}

	var after SyncResult
	err := c.inTx(ctx, func(tx *db.Tx) error {
		current, err := tx.LockSync(ctx, state.Registry)
		if err != nil {
			return err
		}
		if current.Pages != state.Pages {
			return ErrSyncBusy
		}
		after = result
		after.Skipped += len(skipped)
		if err := c.applyEntries(ctx, tx, entries, &after); err != nil {
			return err
		}
		return tx.SaveSync(ctx, db.SaveSyncParams(next))
	})
	if err != nil {
		return state, result, err
	}
	return next, after, nil
}

func (c *Catalog) updateSync(ctx context.Context, registry string, change func(*db.Sync)) (state db.Sync, err error) {
	err = c.DB.InTx(ctx, func(tx *db.Tx) error {
		if state, err = tx.LockSync(ctx, registry); err != nil {
			return err
		}
		change(&state)
		return tx.SaveSync(ctx, db.SaveSyncParams(state))
	})
	return state, err
}
