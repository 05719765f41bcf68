package catalog

import (
	"context"
	"errors"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// ErrOlder reports a dated capture that falls between two of the listing's.
// The entry after it would no longer say what changed.
var ErrOlder = errors.New("its date falls within the listing's history, which can only be added to at either end")

// Import is a tool list that the operator loads from a file.
type Import struct {
	// Name comes from [ImportedName].
	Name          string
	RepositoryURL string
	List          *scorer.List
	ServerVersion string
	// At is when the list was captured. Zero means now.
	At time.Time
}

// Import records a tool list under its name, which it creates if need be.
func (c *Catalog) Import(ctx context.Context, in Import) (record.Outcome, error) {
	listing := db.CreateListingParams{
		Name: in.Name, Origin: db.OriginImport,
		Title: clip(in.List.Name, MaxTitle), RepositoryURL: in.RepositoryURL,
	}
	return c.load(ctx, listing, status.Uploaded, "The operator imported this tool list from a file. It is not checked for changes.", in)
}

// ListSelf records the tools of the registry's own MCP server. They are read
// from the running program, as the guard keeps the crawler from its own address.
func (c *Catalog) ListSelf(ctx context.Context, list *scorer.List, version string) error {
	listing := db.CreateListingParams{
		Name: SelfName, Origin: db.OriginSelf, Title: "toolscore",
		Description: "This registry as a read-only MCP server, at /mcp: search servers and tools, read a scorecard, or score a tool list.",
	}
	_, err := c.load(ctx, listing, status.OK, "This is the registry's own MCP server. Its tools are read each time the registry starts.",
		Import{List: list, ServerVersion: version})
	return err
}

func (c *Catalog) load(ctx context.Context, want db.CreateListingParams, state status.Status, detail string, in Import) (outcome record.Outcome, err error) {
	capture := scorecard.NewCapture(in.List, time.Now(), clip(in.ServerVersion, MaxTitle))
	err = c.DB.InTx(ctx, func(tx *db.Tx) error {
		listing, err := ensureListing(ctx, tx, want, state, detail)
		if err != nil {
			return err
		}
		if listing.State == db.StateErased {
			return refuse(ErrInvalid, "%s was erased, and a name is never used again", listing.Name)
		}
		sourceID := listing.SourceID
		if !in.At.IsZero() && in.At.Before(capture.At) {
			capture.At = in.At
			if sourceID, err = sourceAt(ctx, tx, listing, capture.At); err != nil {
				return err
			}
			if known, err := placeInHistory(ctx, tx, sourceID, capture); known || err != nil {
				return err
			}
		}
		outcome, err = c.Recorder.Capture(ctx, tx, sourceID, capture)
		return err
	})
	return outcome, err
}

// ensureListing finds a listing, or creates it with a source that has no URL.
func ensureListing(ctx context.Context, tx *db.Tx, want db.CreateListingParams, state status.Status, detail string) (db.Listing, error) {
	if err := tx.LockName(ctx, want.Name); err != nil {
		return db.Listing{}, err
	}
	listing, err := tx.GetListing(ctx, want.Name)
	if !errors.Is(err, db.ErrNotFound) {
		return listing, err
	}
	source, err := tx.CreateSource(ctx, state, detail)
	if err != nil {
		return db.Listing{}, err
	}
	want.SourceID = source.ID
	return tx.CreateListing(ctx, want)
}

// sourceAt returns the source for a listing's capture of that time. What came
// before its first capture goes to an earlier source, as if the listing had
// moved: it joins the history, and changes neither the score nor what is there.
func sourceAt(ctx context.Context, tx *db.Tx, listing db.Listing, at time.Time) (int64, error) {
	first, err := tx.FirstCaptureAt(ctx, listing.SourceID)
	if errors.Is(err, db.ErrNotFound) || err == nil && !at.Before(first) {
		return listing.SourceID, nil
	}
	if err != nil {
		return 0, err
	}
	if id, err := tx.EarliestSource(ctx, listing.ID); !errors.Is(err, db.ErrNotFound) {
		return id, err
	}
	earlier, err := tx.CreateSource(ctx, status.Uploaded, "")
	if err != nil {
		return 0, err
	}
	return earlier.ID, tx.RecordMove(ctx, db.RecordMoveParams{ListingID: listing.ID, SourceID: earlier.ID, LeftAt: first})
}

// placeInHistory passes a dated capture that can go at the end of the source's
// history. Of the others, one that was imported before is known, which makes a
// second run harmless, and the rest are refused.
func placeInHistory(ctx context.Context, tx *db.Tx, sourceID int64, capture *scorecard.Capture) (known bool, err error) {
	source, err := tx.LockSource(ctx, sourceID)
	if err != nil || source.CaptureID == nil {
		return false, err
	}
	latest, err := tx.GetCapture(ctx, *source.CaptureID)
	if err != nil || capture.At.Truncate(time.Microsecond).After(latest.At) {
		return false, err
	}
	if known, err = tx.SourceHadDigest(ctx, sourceID, capture.Digest); known || err != nil {
		return known, err
	}
	return false, ErrOlder
}
