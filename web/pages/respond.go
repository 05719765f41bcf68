package pages

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"

	"github.com/a-h/templ"

	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

// maxFormBytes bounds an ordinary form.
const maxFormBytes = 64 << 10

// handle turns the error of a handler that has written nothing into a page.
func (s *site) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handler(w, r); err != nil {
			s.Fail(w, r, err)
		}
	}
}

// render sends body in the site's layout.
func (s *site) render(w http.ResponseWriter, r *http.Request, code int, page ui.Page, body templ.Component) error {
	page.URL = s.BaseURL + cmp.Or(page.URL, r.URL.EscapedPath())
	page.NoIndex = page.NoIndex || code != http.StatusOK
	if page.Private {
		w.Header().Set("Cache-Control", "no-store")
	}
	return send(w, r, code, ui.Layout(page, body))
}

// send writes nothing unless all of html renders.
func send(w http.ResponseWriter, r *http.Request, code int, html templ.Component) error {
	var buf bytes.Buffer
	if err := html.Render(r.Context(), &buf); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if w.Header().Get("Cache-Control") == "" {
		w.Header().Set("Cache-Control", "no-cache")
	}
	w.WriteHeader(code)
	_, _ = w.Write(buf.Bytes()) // a reader who has left needs no error page
	return nil
}

// redirect sends the browser on to path after a form.
func redirect(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}

// readForm parses a posted form into r.PostForm.
func readForm(w http.ResponseWriter, r *http.Request) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if err := r.ParseForm(); err != nil {
		return formError(err)
	}
	return nil
}

// formError explains why a form could not be parsed.
func formError(err error) error {
	if refused, ok := errors.AsType[*service.Error](err); ok {
		return refused
	}
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return service.Errorf(http.StatusRequestEntityTooLarge, "the form is over the limit of %s KiB", ui.Number(large.Limit>>10))
	}
	return service.Errorf(http.StatusBadRequest, "the form could not be read")
}

// refuse prepares to show a form again: it sets the headers that go with err,
// and returns its message and status.
func (s *site) refuse(w http.ResponseWriter, r *http.Request, err error) (message string, code int) {
	e := s.Explain(r.Context(), err)
	e.SetHeaders(w.Header())
	return e.Detail, e.Status
}
