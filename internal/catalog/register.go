package catalog

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/endpoint"
	"github.com/toolscore/toolscore/internal/jobs"
)

// Register is [Catalog.RegisterAs] for someone with no token.
func (c *Catalog) Register(ctx context.Context, rawURL string) (listing db.Listing, created bool, err error) {
	return c.RegisterAs(ctx, rawURL, "")
}

// RegisterAs lists the server at rawURL and starts its first check. If the URL
// is already listed, however it is spelled, it returns that listing instead.
// token is a submitter's, or empty.
func (c *Catalog) RegisterAs(ctx context.Context, rawURL string, token Token) (listing db.Listing, created bool, err error) {
	u, err := endpoint.Normalize(rawURL)
	if err == nil {
		err = c.Policy.CheckHost(ctx, u.Hostname())
	}
	if err != nil {
		return db.Listing{}, false, refuse(ErrInvalid, "%w", err)
	}
	err = c.DB.InTx(ctx, func(tx *db.Tx) error {
		sourceID, err := tx.EnsureURLSource(ctx, u.String())
		if err != nil {
			return err
		}
		if listing, err = listedAt(ctx, tx.Queries, u, sourceID); !errors.Is(err, db.ErrNotFound) {
			return err
		}
		if err := c.admitURL(ctx, tx.Queries, u, token); err != nil {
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

// listedAt returns a public listing of an endpoint, or db.ErrNotFound if it is
// free to be listed. A stranger cannot undo a withdrawal by adding it again.
func listedAt(ctx context.Context, q *db.Queries, u *url.URL, sourceID int64) (db.Listing, error) {
	crawled, err := q.SourceListings(ctx, sourceID)
	if err != nil {
		return db.Listing{}, err
	}
	parked, err := q.ListingsParkedAt(ctx, u.String())
	if err != nil {
		return db.Listing{}, err
	}
	listings := slices.Concat(crawled, parked)
	if i := slices.IndexFunc(listings, func(l db.Listing) bool { return l.State.Public() }); i >= 0 {
		return listings[i], nil
	}
	barred, err := q.IsBarred(ctx, u.String())
	inState := func(state db.ListingState) bool {
		return slices.ContainsFunc(listings, func(l db.Listing) bool { return l.State == state })
	}
	switch {
	case err != nil:
		return db.Listing{}, err
	case barred || inState(db.StateHidden):
		return db.Listing{}, refuse(ErrGone, "the operator of this registry has withdrawn this server")
	case inState(db.StateDelisted):
		return db.Listing{}, refuse(ErrGone, "the owner of this server has delisted it, and only they can list it again")
	}
	return db.Listing{}, db.ErrNotFound
}

func (c *Catalog) admitURL(ctx context.Context, q *db.Queries, u *url.URL, token Token) error {
	if submitter, err := c.admit(ctx, q, token); submitter || err != nil || c.Limits.PerHost == 0 {
		return err
	}
	host := strings.TrimSuffix(u.Host, ":"+u.Port())
	count, err := q.SubmittedOnHost(ctx, namespaceURL+slug(host), host)
	if err == nil && over(count+1, c.Limits.PerHost) {
		return refuse(ErrQuota, "this registry takes %d URLs of one host, and has them for %s: ask its operator", c.Limits.PerHost, host)
	}
	return err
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
		return refuse(ErrInvalid, "this server has no endpoint to check; its owner updates it with `toolscore publish`")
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
