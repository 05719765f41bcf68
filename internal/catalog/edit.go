package catalog

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/status"
)

// edit is a listing that is locked, with its source, in order to be changed.
// Change its fields, and save writes them with all that follows from them.
type edit struct {
	db.Listing
	tx     *db.Tx
	events *event.Log
	source db.Source
	before db.Listing
}

// inTx tries again after a deadlock, which a change that locks two sources can meet.
func (c *Catalog) inTx(ctx context.Context, do func(*db.Tx) error) (err error) {
	for range 3 {
		if err = c.DB.InTx(ctx, do); !db.IsDeadlock(err) {
			break
		}
	}
	return err
}

// edit runs change on the named listing, and saves the result.
func (c *Catalog) edit(ctx context.Context, name string, change func(*edit) error) error {
	return c.inTx(ctx, func(tx *db.Tx) error {
		e, err := c.lock(ctx, tx, name)
		if err != nil {
			return err
		}
		if err := change(e); err != nil {
			return err
		}
		return e.save(ctx)
	})
}

func findListing(ctx context.Context, q *db.Queries, name string) (db.Listing, error) {
	// No name has a character that this alters, and PostgreSQL refuses some of them.
	name = plain.Cut(plain.Line(name), 2*maxNameLength)
	listing, err := q.GetListing(ctx, name)
	if errors.Is(err, db.ErrNotFound) {
		return listing, refuse(ErrNotFound, "there is no server named %s", name)
	}
	return listing, err
}

// lock takes the source first, as the crawler does, and so must look again in
// case the listing moved meanwhile.
func (c *Catalog) lock(ctx context.Context, tx *db.Tx, name string) (*edit, error) {
	for {
		listing, err := findListing(ctx, tx.Queries, name)
		if err != nil {
			return nil, err
		}
		e := &edit{tx: tx, events: c.Events}
		if e.source, err = tx.LockSource(ctx, listing.SourceID); err == nil {
			e.Listing, err = tx.LockListing(ctx, listing.ID)
		}
		if err != nil && !errors.Is(err, db.ErrNotFound) {
			return nil, err
		}
		if err == nil && e.SourceID == e.source.ID {
			e.before = e.Listing
			return e, nil
		}
	}
}

// precedence has the states from the weakest claim to the strongest.
var precedence = []db.ListingState{
	db.StateActive, db.StateDeprecated, db.StateDelisted, db.StateDeleted, db.StateHidden, db.StateErased,
}

func (e *edit) save(ctx context.Context) error {
	claimed, err := e.tx.ClaimedStates(ctx, e.ID)
	if err != nil {
		return err
	}
	e.State = db.StateActive
	for _, state := range precedence {
		if slices.Contains(claimed, string(state)) {
			e.State = state
		}
	}
	if e.Listing == e.before {
		return nil
	}
	if err := updateListing(ctx, e.tx, e.Listing); err != nil {
		return err
	}
	for _, sourceID := range slices.Compact([]int64{e.before.SourceID, e.SourceID}) {
		if err := e.tx.RefreshListings(ctx, sourceID); err != nil {
			return err
		}
	}
	if kind, detail := stateEvent(e.Origin, e.before.State, e.State); kind != "" {
		e.events.ForListing(e.tx, e.Listing, kind, time.Now(), event.Data{Detail: detail})
	}
	e.before = e.Listing
	return nil
}

func updateListing(ctx context.Context, tx *db.Tx, l db.Listing) error {
	return tx.UpdateListing(ctx, db.UpdateListingParams{
		ID: l.ID, State: l.State, SourceID: l.SourceID, Title: l.Title, Description: l.Description,
		WebsiteURL: l.WebsiteURL, RepositoryURL: l.RepositoryURL, Verified: l.Verified,
	})
}

// stateEvent says nothing of a listing that stays out of sight.
func stateEvent(origin db.Origin, from, to db.ListingState) (event.Type, string) {
	switch {
	case from == to || !from.Public() && !to.Public():
		return "", ""
	case !from.Public():
		return event.Restored, "It is listed again."
	case to == db.StateActive:
		return event.Restored, "Its publisher no longer marks it as deprecated."
	case to == db.StateDeprecated:
		return event.Deprecated, "Its publisher has marked it as deprecated."
	case to == db.StateDelisted:
		return event.Delisted, "Its owner has delisted it."
	case to == db.StateHidden:
		return event.Delisted, "The operator of this registry has hidden it."
	case to == db.StateDeleted && origin == db.OriginURL:
		return event.Deleted, "It never answered as an MCP server, and has expired."
	case to == db.StateDeleted:
		return event.Deleted, "It was deleted from the registry that it came from."
	default:
		return event.Deleted, "The operator of this registry has erased it."
	}
}

// withdraw adds or lifts one party's reason for not showing the listing.
func (e *edit) withdraw(ctx context.Context, state db.ListingState, withdrawn bool) error {
	if withdrawn {
		return e.tx.Withdraw(ctx, e.ID, string(state))
	}
	return e.tx.LiftWithdrawal(ctx, e.ID, string(state))
}

const noEndpointDetail = "This server has no public endpoint to check. Its owner can claim it, and send its tools with toolscore publish."

// sourceFor returns the source of an endpoint or, for none, a new empty one.
func sourceFor(ctx context.Context, tx *db.Tx, endpoint string) (int64, error) {
	if endpoint != "" {
		return tx.EnsureURLSource(ctx, endpoint)
	}
	source, err := tx.CreateSource(ctx, status.NoEndpoint, noEndpointDetail)
	return source.ID, err
}

// moveTo points the listing at the source for endpoint. Its history stays its own.
func (e *edit) moveTo(ctx context.Context, endpoint, why string) (err error) {
	if e.SourceID, err = sourceFor(ctx, e.tx, endpoint); err != nil || e.SourceID == e.source.ID {
		return err
	}
	now := time.Now()
	if err := e.tx.RecordMove(ctx, db.RecordMoveParams{ListingID: e.ID, SourceID: e.source.ID, LeftAt: now}); err != nil {
		return err
	}
	if e.State.Public() {
		e.events.ForListing(e.tx, e.Listing, event.Moved, now, event.Data{Detail: why})
	}
	e.source, err = e.tx.LockSource(ctx, e.SourceID)
	return err
}

// endpointOf returns a listing's URL, if it has one, and whether uploads stand in for it.
func endpointOf(ctx context.Context, q *db.Queries, listing db.Listing, source db.Source) (endpoint string, parked bool, err error) {
	if source.URL != nil {
		return *source.URL, false, nil
	}
	endpoint, err = q.ParkedEndpoint(ctx, listing.ID)
	if errors.Is(err, db.ErrNotFound) {
		return "", false, nil
	}
	return endpoint, true, err
}
