// Package web is the registry's HTTP side: pages, API, badges and feeds. It
// reads rows and queues jobs; a request never waits on a crawl or a model. It
// is the application's own, not an API for other programs.
package web

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/web/api"
	"github.com/toolscore/toolscore/web/feed"
	"github.com/toolscore/toolscore/web/mcpserver"
	"github.com/toolscore/toolscore/web/pages"
	"github.com/toolscore/toolscore/web/service"
)

// DefaultRateLimit is the default of the flag for [Settings.RateLimit].
const DefaultRateLimit = 600

// Settings are the operator's choices.
type Settings struct {
	// RateLimit is how many requests one caller may make in a minute. 0 turns
	// off this limit and all the others.
	RateLimit int
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
}

// site is what the handlers of this package share.
type site struct {
	*service.Services
}

// New returns the site. ctx ends when the server starts to shut down.
func New(ctx context.Context, services service.Services, settings Settings) (http.Handler, error) {
	if settings.RateLimit < 0 {
		return nil, fmt.Errorf("--rate-limit must be 0 or more, not %d", settings.RateLimit)
	}
	services.Start(ctx, settings.RateLimit)
	s := &site{&services}
	guards, err := s.guards(settings)
	if err != nil {
		return nil, err
	}
	agents := mcpserver.New(s.Services)
	if err := agents.List(ctx); err != nil {
		return nil, err
	}

	// The API has a router of its own, for its own 404 and 405.
	jsonAPI := api.New(s.Services, guards...)
	router := chi.NewRouter()
	router.Use(s.observe(), secureHeaders, routeEscaped, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if isAPI(r) {
				jsonAPI.ServeHTTP(w, r)
			} else {
				next.ServeHTTP(w, r)
			}
		})
	})
	// Badges skip the guards: a few image proxies fetch them for everyone.
	s.mountBadges(router)
	router.Group(func(router chi.Router) {
		router.Use(guards...)
		router.NotFound(func(w http.ResponseWriter, r *http.Request) {
			s.fail(w, r, service.Errorf(http.StatusNotFound, "there is no page at this address"))
		})
		router.Handle(mcpserver.Path, agents)
		router.Get("/robots.txt", s.serveRobots)
		router.Get("/sitemap.xml", s.serveSitemap)
		feed.Mount(router, s.Services)
		pages.Mount(router, s.Services)
	})
	return router, nil
}

func isAPI(r *http.Request) bool {
	return r.URL.Path == "/api" || strings.HasPrefix(r.URL.Path, "/api/")
}

// fail answers with problem JSON or with a page, whichever the path calls for.
func (s *site) fail(w http.ResponseWriter, r *http.Request, err error) {
	if isAPI(r) || r.URL.Path == mcpserver.Path {
		api.WriteProblem(w, s.Explain(r.Context(), err))
	} else {
		s.Fail(w, r, err)
	}
}
