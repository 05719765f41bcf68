package pages

import (
	"cmp"
	"net/http"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/web/ui"
)

const homeListLength = 8

type homeView struct {
	figures                 *search.Figures
	changed, improved, best []search.Server
	form                    addForm
}

func (s *site) showHome(w http.ResponseWriter, r *http.Request) error {
	ctx, v := r.Context(), homeView{form: s.newAddForm()}
	var errs [4]error
	v.figures, errs[0] = s.Search.Figures(ctx)
	v.changed, errs[1] = s.Search.RecentlyChanged(ctx, homeListLength)
	v.improved, errs[2] = s.Search.MostImproved(ctx, homeListLength)
	v.best, errs[3] = s.Search.BestGraded(ctx, homeListLength)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	return s.render(w, r, http.StatusOK, ui.Page{Feed: "/feed.atom"}, homePage(v))
}

// bare is true while the registry lists nothing but itself.
func (v homeView) bare() bool {
	return v.figures.Servers == 0 || v.figures.Servers == 1 && len(v.changed) == 1 && v.changed[0].Name == catalog.SelfName
}
