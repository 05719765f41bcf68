package db

import "context"

// Origin says how a listing came to be.
type Origin string

// The origins of a listing.
const (
	OriginURL    Origin = "url"
	OriginSync   Origin = "sync"
	OriginUpload Origin = "upload"
	OriginImport Origin = "import"
	// OriginSelf is the registry's own MCP server.
	OriginSelf Origin = "self"
)

// ListingState says whether a listing is shown, and if not, who withdrew it.
type ListingState string

// The states of a listing.
const (
	StateActive     ListingState = "active"
	StateDeprecated ListingState = "deprecated"
	// StateDelisted is the owner's choice.
	StateDelisted ListingState = "delisted"
	// StateDeleted follows the registry that the listing was synced from.
	StateDeleted ListingState = "deleted"
	// StateHidden and StateErased are the operator's.
	StateHidden ListingState = "hidden"
	StateErased ListingState = "erased"
)

// Public reports whether a listing in state s is shown and crawled.
func (s ListingState) Public() bool { return s == StateActive || s == StateDeprecated }

// Ranked is false for an upload that no one has proved to be theirs.
func (l *Listing) Ranked() bool { return l.Origin != OriginUpload || l.Verified }

// RefreshListings follows up a change to a source's listings: it updates their
// search rows, and crawls the source only while one of them is public. Call it
// with the source locked, and for both sources when a listing moves.
func (tx *Tx) RefreshListings(ctx context.Context, sourceID int64) error {
	if err := tx.PauseUnlistedCheck(ctx, sourceID); err != nil {
		return err
	}
	return tx.IndexListings(ctx, sourceID)
}
