// Package pages is the site that people read, rendered on the server with
// templ. It is the application's own, not an API for other programs.
package pages

import (
	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/web/service"
)

// Mount adds the pages to router.
func Mount(chi.Router, *service.Services) {}
