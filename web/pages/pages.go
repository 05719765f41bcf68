// Package pages is the site that people read, rendered on the server with
// templ. It is the application's own, not an API for other programs.
package pages

//go:generate go tool -modfile=../../tools/go.mod templ generate

import (
	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/static"
	"github.com/toolscore/toolscore/web/service"
)

// serverRoute matches a listing's two segments.
const serverRoute = "/servers/{namespace}/{name}"

// site has the handlers.
type site struct {
	*service.Services
}

// Mount adds the pages to router.
func Mount(router chi.Router, services *service.Services) {
	s := &site{Services: services}
	router.Get(static.Prefix+"*", static.Serve)
	router.NotFound(s.handle(s.showNotFound))
	s.mountOwner(router)
	s.mountSubscriptions(router)
}
