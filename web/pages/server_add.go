package pages

import (
	"net/http"
	"strings"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/web/ui"
)

// addForm is the form that adds a server, with what was typed and why it was refused.
type addForm struct {
	submissions catalog.Submissions
	url         string
	refusal     string
}

func (s *site) newAddForm() addForm { return addForm{submissions: s.Catalog.Submissions} }

func (s *site) showAdd(w http.ResponseWriter, r *http.Request) error {
	return s.render(w, r, http.StatusOK, ui.Page{Title: "Add a server"}, addPage(s.newAddForm(), s.BaseURL))
}

func (s *site) addServer(w http.ResponseWriter, r *http.Request) error {
	if err := readForm(w, r); err != nil {
		return err
	}
	form := s.newAddForm()
	form.url = strings.TrimSpace(r.PostForm.Get("url"))
	name, err := s.register(r, form.url, catalog.Token(strings.TrimSpace(r.PostForm.Get("token"))))
	if err == nil {
		return redirect(w, r, link.Server(name))
	}
	var code int
	form.refusal, code = s.refuse(w, r, err)
	// A refused URL may hold a credential.
	return s.render(w, r, code, ui.Page{Title: "Add a server", Private: true}, addPage(form, s.BaseURL))
}

func (s *site) register(r *http.Request, url string, token catalog.Token) (name string, err error) {
	if err := s.Limits.Submit(r.Context()); err != nil {
		return "", err
	}
	listing, _, err := s.Catalog.RegisterAs(r.Context(), url, token)
	return listing.Name, err
}
