package pages

import (
	"net/http"

	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/ui"
)

func (s *site) listRules(w http.ResponseWriter, r *http.Request) error {
	var groups [][]lint.Rule
	for _, rule := range lint.Rules() {
		if len(groups) == 0 || groups[len(groups)-1][0].Group != rule.Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], rule)
	}
	page := ui.Page{Title: "Lint rules", Section: "/rules", Description: "The faults that toolscore finds in MCP tool definitions, each with an example and its fix."}
	return s.render(w, r, http.StatusOK, page, rulesPage(groups))
}
