package catalog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog/proof"
)

func (c *Catalog) applyEntries(ctx context.Context, tx *db.Tx, entries []entry, result *SyncResult) error {
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.name
	}
	rows, err := tx.SyncedDigests(ctx, names)
	if err != nil {
		return err
	}
	known := make(map[string]db.SyncedDigestsRow, len(entries))
	for _, row := range rows {
		known[row.Name] = row
	}

	var added []int64
	for _, next := range entries {
		row, exists := known[next.name]
		deleted := next.State == string(db.StateDeleted)
		switch {
		case exists && (row.Origin != db.OriginSync || row.State == db.StateErased):
			result.Skipped++
			continue
		case bytes.Equal(row.Digest, next.Digest), deleted && !exists:
			result.Unchanged++
			continue
		case !exists:
			var sourceID int64
			sourceID, err = addEntry(ctx, tx, next)
			added = append(added, sourceID)
			result.Added++
		case deleted:
			err = c.updateEntry(ctx, tx, next)
			result.Deleted++
		default:
			err = c.updateEntry(ctx, tx, next)
			result.Updated++
		}
		if err != nil {
			return fmt.Errorf("sync %s: %w", next.name, err)
		}
		// A page may name an entry twice.
		known[next.name] = db.SyncedDigestsRow{Origin: db.OriginSync, Digest: next.Digest}
	}
	slices.Sort(added)
	for _, sourceID := range slices.Compact(added) {
		if err := tx.RefreshListings(ctx, sourceID); err != nil {
			return err
		}
	}
	return nil
}

// addEntry returns the new listing's source, which the caller must refresh.
func addEntry(ctx context.Context, tx *db.Tx, next entry) (int64, error) {
	sourceID, err := sourceFor(ctx, tx, next.Endpoint)
	if err != nil {
		return 0, err
	}
	listing, err := tx.CreateListing(ctx, db.CreateListingParams{
		Name: next.name, Origin: db.OriginSync, SourceID: sourceID, Title: next.Title,
		Description: next.Description, WebsiteURL: next.WebsiteURL, RepositoryURL: next.repository,
	})
	if err != nil {
		return 0, err
	}
	if listing.State = db.ListingState(next.State); listing.State != db.StateActive {
		if err := updateListing(ctx, tx, listing); err != nil {
			return 0, err
		}
	}
	next.ListingID = listing.ID
	return sourceID, tx.SaveSyncedEntry(ctx, db.SaveSyncedEntryParams(next.SyncedEntry))
}

func (c *Catalog) updateEntry(ctx context.Context, tx *db.Tx, next entry) error {
	e, err := c.lock(ctx, tx, next.name)
	if err != nil || e.State == db.StateErased {
		return err
	}
	last, err := tx.GetSyncedEntry(ctx, e.ID)
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return err
	}
	follow(&e.Title, last.Title, next.Title)
	follow(&e.Description, last.Description, next.Description)
	follow(&e.WebsiteURL, last.WebsiteURL, next.WebsiteURL)
	e.RepositoryURL = next.repository

	lapsed, err := e.proofLapses(ctx, placesFor(e.before, last.Endpoint), placesFor(e.Listing, next.Endpoint))
	if err == nil && lapsed {
		// The former owner's words go with them.
		e.Title, e.Description, e.WebsiteURL = next.Title, next.Description, next.WebsiteURL
		err = e.dropOwner(ctx)
	}
	if err != nil {
		return err
	}
	if next.Endpoint != last.Endpoint {
		if err := e.followEndpoint(ctx, next.Endpoint); err != nil {
			return err
		}
	}
	next.ListingID = e.ID
	if err := tx.SaveSyncedEntry(ctx, db.SaveSyncedEntryParams(next.SyncedEntry)); err != nil {
		return err
	}
	return e.save(ctx)
}

// follow takes the registry's new text, unless the owner has replaced its old one.
func follow(field *string, last, next string) {
	if *field == last {
		*field = next
	}
}

func (e *edit) followEndpoint(ctx context.Context, endpoint string) error {
	if err := e.tx.UnparkEndpoint(ctx, e.ID); err != nil {
		return err
	}
	switch {
	case endpoint != "":
		return e.moveTo(ctx, endpoint, "Its endpoint is now "+endpoint+".")
	case e.source.URL != nil:
		return e.moveTo(ctx, "", "It no longer has a public endpoint.")
	default:
		return nil // it keeps its uploads
	}
}

// proofLapses reports whether the ownership rests on a host or repository that
// the listing is leaving.
func (e *edit) proofLapses(ctx context.Context, before, after []proof.Place) (bool, error) {
	owner, err := e.tx.GetOwner(ctx, e.ID)
	if errors.Is(err, db.ErrNotFound) {
		return false, nil
	}
	location := func(places []proof.Place) string {
		if i := slices.IndexFunc(places, func(p proof.Place) bool { return p.Method == proof.Method(owner.Method) }); i >= 0 {
			return places[i].Location
		}
		return ""
	}
	return location(before) != location(after), err
}
