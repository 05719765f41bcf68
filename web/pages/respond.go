package pages

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/web/ui"
)

// maxFormBytes bounds an ordinary form.
const maxFormBytes = 64 << 10

// handle turns the error of a handler that has written nothing into a page.
func (s *site) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handler(w, r); err != nil && r.Context().Err() == nil {
			s.showError(w, r, err)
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
	err := r.ParseForm()
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &failure{http.StatusRequestEntityTooLarge, "The form is larger than 64 KiB."}
	}
	if err != nil {
		return &failure{http.StatusBadRequest, "The form could not be read."}
	}
	return nil
}

// param returns a decoded segment of the path.
func param(r *http.Request, name string) string {
	value := chi.URLParam(r, name)
	if r.URL.RawPath == "" {
		return value // chi matched the decoded path
	}
	decoded, _ := url.PathUnescape(value) // net/http has checked the escapes
	return decoded
}

// server finds the listing that a path under [serverRoute] names.
func (s *site) server(r *http.Request) (*lookup.Server, error) {
	return s.Lookup.Server(r.Context(), param(r, "namespace")+"/"+param(r, "name"))
}
