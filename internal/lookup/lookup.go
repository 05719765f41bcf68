// Package lookup reads a listing and its past. Pages, badges, the API and the
// registry's MCP server all read through it, so they show the same score.
package lookup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/maypok86/otter/v2"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/volatile"
)

// Errors that a caller turns into a 404, a 410 and a 400.
var (
	ErrNotFound  = errors.New("not found")
	ErrGone      = errors.New("no longer listed")
	ErrBadCursor = errors.New("the cursor is not one that this registry gave out")
)

// cacheBytes bounds the memory of the cached scorecards.
const cacheBytes = 48 << 20

// Reader answers questions about listings.
type Reader struct {
	db *db.DB
	// cards needs no invalidation, because a scorecard never changes.
	cards *otter.Cache[int64, *scorecard.Card]
}

// New returns a reader of database.
func New(database *db.DB) *Reader {
	return &Reader{db: database, cards: otter.Must(&otter.Options[int64, *scorecard.Card]{
		MaximumWeight: cacheBytes,
		Weigher:       func(_ int64, card *scorecard.Card) uint32 { return weigh(card) },
	})}
}

// weigh estimates a card's memory: each tool, with its report and findings.
func weigh(card *scorecard.Card) uint32 {
	size := 2048 + len(card.Capture.List.Instructions)
	for _, tool := range card.Tools {
		size += 4096 + jsonvalue.DecodedSize(tool.Definition.Raw)
	}
	return uint32(min(size, cacheBytes+1))
}

// Server is a listing with its source's state and its current overall score.
type Server struct {
	db.GetServerRow
}

// Scoring reports whether the latest capture still waits for its scorecard.
func (s *Server) Scoring() bool {
	latest := s.Source.CaptureID
	return latest != nil && (s.ScoredCaptureID == nil || *s.ScoredCaptureID != *latest)
}

// Volatile returns the parts of the tool list that are muted because they differ
// at nearly every check. Their text is the server's own.
func (s *Server) Volatile() []volatile.Part {
	var state volatile.State
	if s.Source.Volatility == nil || json.Unmarshal(s.Source.Volatility, &state) != nil {
		return nil
	}
	return state.Parts()
}

// Server finds a public listing by its name.
func (r *Reader) Server(ctx context.Context, name string) (*Server, error) {
	if plain.Line(name) != name {
		return nil, fmt.Errorf("server: %w", ErrNotFound)
	}
	row, err := r.db.GetServer(ctx, name)
	switch {
	case errors.Is(err, db.ErrNotFound):
		return nil, fmt.Errorf("server %s: %w", name, ErrNotFound)
	case err != nil:
		return nil, fmt.Errorf("server %s: %w", name, err)
	case !row.Listing.State.Public():
		return nil, fmt.Errorf("server %s: %w", name, ErrGone)
	}
	return &Server{row}, nil
}

// Current returns a server's scorecard, or nil if it has none yet.
func (r *Reader) Current(ctx context.Context, server *Server) (*scorecard.Card, error) {
	if server.Source.ScorecardID == nil {
		return nil, nil
	}
	return r.card(ctx, *server.Source.ScorecardID)
}

func (r *Reader) card(ctx context.Context, id int64) (*scorecard.Card, error) {
	return r.cards.Get(ctx, id, otter.LoaderFunc[int64, *scorecard.Card](func(ctx context.Context, id int64) (*scorecard.Card, error) {
		// Others may be waiting for this load, so one caller's leaving must not end it.
		return scorecard.Load(context.WithoutCancel(ctx), r.db.Queries, id)
	}))
}

// AtCapture returns the latest scorecard of one of a server's captures. A
// capture that was never scored comes as a card with no ID and no scores.
func (r *Reader) AtCapture(ctx context.Context, server *Server, captureID int64) (*scorecard.Card, error) {
	own, err := r.db.ListingHasCapture(ctx, captureID, server.Listing.ID)
	if err != nil {
		return nil, err
	}
	if !own {
		return nil, fmt.Errorf("capture %d of %s: %w", captureID, server.Listing.Name, ErrNotFound)
	}
	id, err := r.db.CaptureScorecard(ctx, captureID)
	if err == nil {
		return r.card(ctx, id)
	}
	if !errors.Is(err, db.ErrNotFound) {
		return nil, err
	}
	capture, err := scorecard.LoadCapture(ctx, r.db.Queries, captureID)
	if err != nil {
		return nil, err
	}
	card := scorecard.New(capture, db.Judge{}, nil, nil)
	card.At, card.Judge = capture.At, ""
	return card, nil
}
