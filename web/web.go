// Package web is the registry's HTTP side: pages, API, badges and feeds. It
// reads rows and queues jobs; a request never waits on a crawl or a model. It
// is the application's own, not an API for other programs.
package web

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/web/pages"
	"github.com/toolscore/toolscore/web/service"
)

// Settings are the operator's choices.
type Settings struct{}

// New returns the site. ctx ends when the server starts to shut down.
func New(_ context.Context, services service.Services, _ Settings) (http.Handler, error) {
	router := chi.NewRouter()
	pages.Mount(router, &services)
	return router, nil
}
