package pages

import (
	"net/http"

	"github.com/toolscore/toolscore/web/ui"
)

func (s *site) showMethodology(w http.ResponseWriter, r *http.Request) error {
	page := ui.Page{Title: "Methodology", Section: "/methodology", Description: "How toolscore grades MCP tool definitions, what a grade means, and what it does not."}
	return s.render(w, r, http.StatusOK, page, methodologyPage())
}
