// Package service bundles what the site's handlers work with, and the rules
// that pages and API share. It is the application's own, not an API for other
// programs.
package service

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/search"
)

// Services are the parts of the registry that a request may use.
type Services struct {
	DB      *db.DB
	Lookup  *lookup.Reader
	Catalog *catalog.Catalog
	Notify  *notify.Service
	// BaseURL is the registry's public address, with no trailing slash.
	BaseURL string
	Logger  *slog.Logger
	Metrics prometheus.Registerer

	// [Services.Start] fills in the rest.

	Search *search.Index
	Limits *Limits
	// Listener follows [event.Channel] and [db.ListingChannel].
	Listener *db.Listener
	// Stopping is closed when the server starts to shut down. Streams end then.
	Stopping <-chan struct{}
	// ErrorPage answers a failed request outside the API. The pages replace it
	// with their own. The headers of the error are already set.
	ErrorPage func(http.ResponseWriter, *http.Request, *Error)

	lists     *listDesk
	standings *standings
}

// Start completes s. ctx ends when the server starts to shut down. perMinute is
// the general rate limit; see [NewLimits].
func (s *Services) Start(ctx context.Context, perMinute int) {
	s.Search = search.New(s.DB)
	s.Limits = NewLimits(perMinute)
	s.Listener = s.DB.Listen(ctx, s.Logger, event.Channel, db.ListingChannel)
	s.Stopping = ctx.Done()
	s.ErrorPage = func(w http.ResponseWriter, _ *http.Request, e *Error) { http.Error(w, e.Detail, e.Status) }
	s.lists = newListDesk()
	s.standings = newStandings(s.Listener)
}
