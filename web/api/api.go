// Package api is the registry's JSON API. Its routes and JSON are public; its Go
// code is the application's own, not an API for other programs.
package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/web/service"
)

const (
	prefix = "/api/v1"
	// version is that of the description. It rises when the description changes.
	version = "1.0.0"
)

type api struct {
	*service.Services
	huma huma.API
	// router takes the routes that huma does not suit, by their whole path.
	router chi.Router
}

// New returns the handler of everything under /api, behind guards.
func New(services *service.Services, guards ...func(http.Handler) http.Handler) http.Handler {
	router := chi.NewRouter()
	router.Use(allowReads)
	router.Use(guards...)
	router.Use(tagReplies)
	router.NotFound(notFound)
	router.MethodNotAllowed(methodNotAllowed(router))

	a := &api{Services: services, router: router, huma: humachi.New(router, config())}
	a.huma.UseMiddleware(lenient)
	a.registerServers()
	a.registerHistory()
	a.registerSearch()
	a.registerStatistics()
	a.registerScoring()
	a.registerOwner()
	a.registerSubscriptions()
	a.describe()
	return router
}

// register adds an operation. Its path is relative to /api/v1, and the handler
// may return any error: [service.Services.Explain] gives it its status.
func register[I, O any](a *api, op huma.Operation, handle func(context.Context, *I) (*O, error)) {
	op.Path = prefix + op.Path
	huma.Register(a.huma, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, a.problem(ctx, err)
		}
		return out, nil
	})
}

// read adds a GET operation that answers with JSON.
func read[I, O any](a *api, op huma.Operation, handle func(context.Context, *I) (O, error)) {
	op.Method = http.MethodGet
	register(a, op, func(ctx context.Context, in *I) (*reply[O], error) {
		body, err := handle(ctx, in)
		return &reply[O]{body}, err
	})
}

// ServerPath is the input of a route under [service.ServerRoute]. It is exported
// so that huma can fill it in where it is embedded.
type ServerPath struct {
	Namespace string `path:"namespace" doc:"The server's name up to its slash." example:"toolscore"`
	Name      string `path:"name" doc:"The rest of the server's name." example:"registry"`
}

func (p ServerPath) server() string { return p.Namespace + "/" + p.Name }

// reply is an answer with only a body.
type reply[T any] struct{ Body T }

// orNull is for a cursor, which is null on the last page.
func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// orEmpty keeps a list from being null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
