package pages

import (
	"errors"
	"net/http"
	"path"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/web/ui"
)

// failure is an error with its own status, and a message for the reader.
type failure struct {
	code    int
	message string
}

func (f *failure) Error() string { return f.message }

func (s *site) showNotFound(http.ResponseWriter, *http.Request) error { return lookup.ErrNotFound }

func (s *site) showError(w http.ResponseWriter, r *http.Request, err error) {
	f := explain(err)
	if f.code == http.StatusInternalServerError {
		s.Logger.ErrorContext(r.Context(), "page failed", "error", err)
	}
	guess := ""
	if f.code == http.StatusNotFound {
		guess = plain.Cut(plain.Line(path.Base(r.URL.Path)), 100)
	}
	page := ui.Page{Title: f.title(), Private: true}
	if s.render(w, r, f.code, page, errorPage(f, guess)) != nil {
		http.Error(w, f.message, f.code)
	}
}

func explain(err error) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	switch {
	case errors.Is(err, lookup.ErrNotFound):
		return &failure{http.StatusNotFound, "There is nothing at this address."}
	case errors.Is(err, lookup.ErrGone):
		return &failure{http.StatusGone, "This server was withdrawn from the registry."}
	case errors.Is(err, lookup.ErrBadCursor), errors.Is(err, catalog.ErrInvalid):
		return &failure{http.StatusBadRequest, err.Error()}
	default:
		return &failure{http.StatusInternalServerError, "The registry could not answer. Try again in a moment."}
	}
}

func (f *failure) title() string {
	switch f.code {
	case http.StatusNotFound:
		return "Not found"
	case http.StatusGone:
		return "No longer listed"
	case http.StatusTooManyRequests:
		return "Too many requests"
	case http.StatusInternalServerError:
		return "Something went wrong"
	default:
		return "That did not work"
	}
}
