package pages

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/search"
)

func (s *site) listServers(w http.ResponseWriter, r *http.Request) error {
	form := newSearchForm(r, "servers", slices.Concat(scoreMenus(), serverMenus(), []menu{sortMenu(search.ServerSorts())})...)
	found, err := s.Search.Servers(r.Context(), form.search())
	code := http.StatusOK
	if err != nil {
		form.refusal, code = s.refuse(w, r, err)
	}
	return s.render(w, r, code, form.page("Servers"), serversPage(form, found))
}

func listedTitle(server search.Server) string {
	return plain.Line(cmp.Or(server.Title, shortName(server.Name)))
}
