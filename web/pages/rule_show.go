package pages

import (
	"net/http"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

func (s *site) showRule(w http.ResponseWriter, r *http.Request) error {
	rule, ok := lint.LookupRule(service.Param(r, "rule"))
	if !ok {
		return service.Errorf(http.StatusNotFound, "there is no lint rule of that name")
	}
	return s.render(w, r, http.StatusOK, ui.Page{Title: rule.ID, Section: "/rules", Description: rule.Summary}, rulePage(rule))
}

func exampleText(example lint.Example) string {
	if example.Tools != "" {
		return example.Tools
	}
	return ui.JSON(jsonvalue.Encode(example.Endpoint))
}
