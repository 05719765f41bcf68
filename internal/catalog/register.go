package catalog

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/endpoint"
	"github.com/toolscore/toolscore/internal/jobs"
)

// Register lists the server at rawURL and starts its first check. If the URL is
// already listed, however it is spelled, it returns that listing instead.
func (c *Catalog) Register(ctx context.Context, rawURL string) (listing db.Listing, created bool, err error) {
	u, err := endpoint.Normalize(rawURL)
	if err == nil {
		err = c.Policy.CheckHost(ctx, u.Hostname())
	}
	if err != nil {
		return db.Listing{}, false, refusal{err, ErrInvalid}
	}
	err = c.DB.InTx(ctx, func(tx *db.Tx) error {
		sourceID, err := tx.EnsureURLSource(ctx, u.String())
		if err != nil {
			return err
		}
		existing, err := tx.SourceListings(ctx, sourceID)
		if err != nil || len(existing) > 0 {
			listing = preferPublic(existing)
			return err
		}
		if listing, err = listURL(ctx, tx, u, sourceID); err != nil {
			return err
		}
		created = true
		if err := tx.RefreshListings(ctx, sourceID); err != nil {
			return err
		}
		return checkNow(ctx, tx, sourceID)
	})
	return listing, created, err
}

func preferPublic(listings []db.Listing) (best db.Listing) {
	for i, listing := range listings {
		if i == 0 || listing.State.Public() && !best.State.Public() {
			best = listing
		}
	}
	return best
}

func listURL(ctx context.Context, tx *db.Tx, u *url.URL, sourceID int64) (db.Listing, error) {
	for _, name := range namesForURL(u) {
		listing, err := tx.CreateListing(ctx, db.CreateListingParams{Name: name, Origin: db.OriginURL, SourceID: sourceID})
		if !errors.Is(err, db.ErrNotFound) {
			return listing, err
		}
	}
	return db.Listing{}, fmt.Errorf("every name for %s is taken", u)
}

// Recheck fetches a source's tools again, ahead of the schedule.
func (c *Catalog) Recheck(ctx context.Context, sourceID int64) error {
	err := c.DB.InTx(ctx, func(tx *db.Tx) error { return checkNow(ctx, tx, sourceID) })
	if errors.Is(err, db.ErrNotFound) {
		return refusal{errors.New("this server has no endpoint to check; its owner updates it with `toolscore publish`"), ErrInvalid}
	}
	return err
}

func checkNow(ctx context.Context, tx *db.Tx, sourceID int64) error {
	ticket, err := tx.LeaseCheck(ctx, jobs.CheckLease, sourceID)
	if err != nil {
		return err
	}
	return tx.Enqueue(ctx, jobs.Check{Leases: []jobs.Lease{{SourceID: sourceID, Ticket: ticket}}}.In(jobs.QueueChecksNow))
}
