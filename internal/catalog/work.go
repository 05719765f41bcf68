package catalog

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/riverqueue/river"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/background"
	"github.com/toolscore/toolscore/internal/catalog/upstream"
	"github.com/toolscore/toolscore/internal/version"
)

const (
	pruneEvery = time.Hour
	syncEvery  = time.Hour
	// syncRetry is how often a due sync is looked for, and so how soon one that
	// failed or was killed goes on.
	syncRetry = 5 * time.Minute
	// jobSlice is how long a job works before it yields, well within its timeout.
	jobSlice = 45 * time.Second
)

type pruneJob struct{}

func (pruneJob) Kind() string { return "prune_catalog" }

type syncJob struct {
	Registry string `json:"registry"`
}

func (syncJob) Kind() string { return "sync" }

// Plan adds the catalog's background jobs.
func (c *Catalog) Plan(plan *background.Plan) {
	background.Handle(plan, func(ctx context.Context, _ pruneJob) error {
		slice, cancel := context.WithTimeout(ctx, jobSlice)
		defer cancel()
		if err := c.Prune(slice); slice.Err() == nil {
			return err
		}
		return nil // the next run goes on
	})
	background.Handle(plan, c.syncIfDue)
	plan.Every(pruneEvery, pruneJob{})
	if c.Follow {
		plan.Every(syncRetry, syncJob{Registry: c.SyncURL})
	}
}

// Upstream returns a client for a registry. The operator names it, so it may be
// private, or behind the machine's proxy.
func (c *Catalog) Upstream(registry string) *upstream.Client {
	return &upstream.Client{URL: registry, HTTP: http.DefaultClient, UserAgent: version.UserAgent(c.BaseURL)}
}

// syncIfDue keeps its schedule in the database, so that restarts add no runs.
func (c *Catalog) syncIfDue(ctx context.Context, job syncJob) error {
	state, err := c.updateSync(ctx, job.Registry, func(*db.Sync) {})
	recent := state.NextSince == nil && state.FinishedAt != nil && time.Since(*state.FinishedAt) < syncEvery-syncRetry/2
	if err != nil || recent || time.Now().Before(state.NotBefore) {
		return err
	}
	slice, cancel := context.WithTimeout(ctx, jobSlice)
	defer cancel()
	result, err := c.Sync(slice, c.Upstream(job.Registry), SyncOptions{})
	if err == nil || result.Seen() > 0 {
		c.Logger.Info("synced", "registry", job.Registry, "finished", err == nil,
			"added", result.Added, "updated", result.Updated, "deleted", result.Deleted, "skipped", result.Skipped)
	}
	switch wait := upstream.RetryAfter(err); {
	case errors.Is(err, ErrSyncBusy):
		return nil
	case err != nil && slice.Err() != nil && result.Seen() > 0:
		return river.JobSnooze(0)
	case wait > 0:
		_, saveErr := c.updateSync(ctx, job.Registry, func(state *db.Sync) { state.NotBefore = time.Now().Add(wait) })
		return errors.Join(err, saveErr)
	}
	return err
}
