// Package pages is the site that people read, rendered on the server with
// templ. It is the application's own, not an API for other programs.
package pages

//go:generate go tool -modfile=../../tools/go.mod templ generate

import (
	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/static"
	"github.com/toolscore/toolscore/web/service"
)

const serverRoute = service.ServerRoute

// site has the handlers.
type site struct {
	*service.Services
	// ruleSummaries says what each lint rule finds, by its ID.
	ruleSummaries map[string]string
}

// Mount adds the pages to router, and gives services its error page.
func Mount(router chi.Router, services *service.Services) {
	s := &site{Services: services, ruleSummaries: map[string]string{}}
	for _, rule := range lint.Rules() {
		s.ruleSummaries[rule.ID] = rule.Summary
	}
	services.ErrorPage = s.showError
	router.NotFound(s.handle(s.showNotFound))
	router.Get(static.Prefix+"*", static.Serve)

	router.Get("/", s.handle(s.showHome))
	router.Get("/add", s.handle(s.showAdd))
	router.Post("/add", s.handle(s.addServer))
	router.Get("/servers", s.handle(s.listServers))
	router.Get("/tools", s.handle(s.listTools))
	router.Get("/compare", s.handle(s.compareServers))
	router.Get("/stats", s.handle(s.showStats))
	router.Get("/methodology", s.handle(s.showMethodology))
	router.Get("/rules", s.handle(s.listRules))
	router.Get("/rules/{rule}", s.handle(s.showRule))
	router.Get("/playground", s.handle(s.showPlayground))
	router.Post("/playground", s.handle(s.scorePlayground))

	router.Get(serverRoute, s.handle(s.showServer))
	router.Get(serverRoute+"/findings", s.handle(s.showFindings))
	router.Get(serverRoute+"/history", s.handle(s.showHistory))
	router.Get(serverRoute+"/changes", s.handle(s.showChanges))
	router.Get(serverRoute+"/badges", s.handle(s.showBadges))
	router.Post(serverRoute+"/recheck", s.handle(s.recheckServer))
	router.Get(service.ToolRoute, s.handle(s.showTool))
	// People shorten a tool's address, and reload a refused recheck.
	for _, tail := range []string{"/", "/tools", "/tools/", "/recheck"} {
		router.Get(serverRoute+tail, s.handle(s.toScorecard))
	}

	s.mountOwner(router)
	s.mountSubscriptions(router)
}
