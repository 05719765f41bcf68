package pages

import (
	"net/http"

	"github.com/toolscore/toolscore/internal/search"
)

func (s *site) listTools(w http.ResponseWriter, r *http.Request) error {
	form := newSearchForm(r, "tools", append(scoreMenus(), sortMenu(search.ToolSorts()))...)
	found, err := s.Search.Tools(r.Context(), form.search())
	code := http.StatusOK
	if err != nil {
		form.refusal, code = s.refuse(w, r, err)
	}
	return s.render(w, r, code, form.page("Tools"), toolsPage(form, found))
}
