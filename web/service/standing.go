package service

import (
	"context"
	"errors"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

const (
	maxStandings = 150_000
	// standingLife is a last resort, for a connection pooler that drops
	// notifications.
	standingLife    = 5 * time.Minute
	standingTimeout = 3 * time.Second
	maxNameBytes    = 512
)

// Standing is what a server's badges need to know of it.
type Standing struct {
	Listed, Unverified bool
	// ScorecardID is 0, and Score nil, until there is one.
	ScorecardID int64
	Score       *scorer.Score

	// epoch is the listener's when the row was read.
	epoch uint64
}

func standingOf(server *lookup.Server) Standing {
	if server == nil {
		return Standing{}
	}
	standing := Standing{Listed: true, Unverified: !server.Listing.Ranked(), Score: server.Score}
	if id := server.Source.ScorecardID; id != nil {
		standing.ScorecardID = *id
	}
	return standing
}

type standings struct{ *otter.Cache[string, Standing] }

func newStandings(listener *db.Listener) *standings {
	cache := otter.Must(&otter.Options[string, Standing]{
		MaximumSize: maxStandings, ExpiryCalculator: otter.ExpiryWriting[string, Standing](standingLife),
	})
	listener.Subscribe(db.ListingChannel, func(name string) { cache.Invalidate(name) })
	return &standings{cache}
}

// Server finds a public listing. Handlers use it in place of Lookup.Server, so
// that no badge shows a score older than one that a page has shown, even while
// the database's notification is on its way.
func (s *Services) Server(ctx context.Context, name string) (*lookup.Server, error) {
	server, err := s.Lookup.Server(ctx, name)
	if err == nil || unlisted(err) {
		now := standingOf(server)
		was, ok := s.standings.GetIfPresent(name)
		if !ok || was.Listed != now.Listed || was.Unverified != now.Unverified || was.ScorecardID != now.ScorecardID {
			s.standings.Invalidate(name) // also drops a load that is under way
		}
	}
	return server, err
}

// Scorecard is [Services.Server] with the current scorecard, which is nil until
// there is one.
func (s *Services) Scorecard(ctx context.Context, name string) (*lookup.Server, *scorecard.Card, error) {
	server, err := s.Server(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	card, err := s.Lookup.Current(ctx, server)
	return server, card, err
}

// Standing answers from memory while the database can tell us of changes.
func (s *Services) Standing(ctx context.Context, name string) (Standing, error) {
	epoch := s.Listener.Epoch()
	standing, ok := s.standings.GetIfPresent(name)
	switch {
	case len(name) > maxNameBytes:
		return Standing{}, nil
	case epoch == 0:
		return s.readStanding(ctx, name)
	case ok && standing.epoch == epoch:
		return standing, nil
	case ok:
		s.standings.Invalidate(name)
	}
	return s.standings.Get(ctx, name, otter.LoaderFunc[string, Standing](s.readStanding))
}

func (s *Services) readStanding(ctx context.Context, name string) (Standing, error) {
	// Others may be waiting for this load, so one caller's leaving must not end it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), standingTimeout)
	defer cancel()
	epoch := s.Listener.Epoch()
	server, err := s.Lookup.Server(ctx, name)
	if err != nil && !unlisted(err) {
		return Standing{}, err
	}
	standing := standingOf(server)
	standing.epoch = epoch
	return standing, nil
}

func unlisted(err error) bool {
	return errors.Is(err, lookup.ErrNotFound) || errors.Is(err, lookup.ErrGone)
}
