package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/service"
)

const maxProblemText = 500

// problem is an error as RFC 9457 writes it.
type problem struct {
	Type   string `json:"type" doc:"Always about:blank: the status says what kind of problem this is."`
	Title  string `json:"title" doc:"The name of the status."`
	Status int    `json:"status"`
	Detail string `json:"detail" doc:"What went wrong, for people."`
	Line   int    `json:"line,omitempty" doc:"Where a tool list stops being valid JSON, counting from 1."`
	Column int    `json:"column,omitempty"`
}

func (p *problem) Error() string { return p.Detail }

func (p *problem) GetStatus() int { return p.Status }

func (p *problem) ContentType(string) string { return "application/problem+json" }

func problemOf(e *service.Error) *problem {
	p := &problem{Type: "about:blank", Title: http.StatusText(e.Status), Status: e.Status, Detail: e.Detail}
	if syntax, ok := errors.AsType[*scorer.SyntaxError](e); ok {
		p.Line, p.Column = syntax.Line, syntax.Column
	}
	return p
}

// WriteProblem answers with e as problem JSON.
func WriteProblem(w http.ResponseWriter, e *service.Error) {
	p := problemOf(e)
	e.SetHeaders(w.Header())
	w.Header().Set("Content-Type", p.ContentType(""))
	w.WriteHeader(e.Status)
	_ = json.NewEncoder(w).Encode(p) // the caller has gone
}

func (a *api) problem(ctx context.Context, err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	e, headers := a.Explain(ctx, err), http.Header{}
	e.SetHeaders(headers)
	return huma.ErrorWithHeaders(problemOf(e), headers)
}

// rewordProblem gives huma's own refusals the form of ours, with the cause in
// the detail and no echo of what was sent.
func rewordProblem(ctx huma.Context, _ string, body any) (any, error) {
	model, ok := body.(*huma.ErrorModel)
	if !ok {
		return body, nil
	}
	var causes []string
	for _, cause := range model.Errors {
		if cause != nil {
			causes = append(causes, strings.TrimPrefix(cause.Location+": ", ": ")+cause.Message)
		}
	}
	detail := model.Detail
	if len(causes) > 0 {
		detail = strings.Join(causes, "; ")
	}
	// Bad input has one status, whichever layer found the fault.
	if c, ok := ctx.(*lenientContext); ok && model.Status == http.StatusUnprocessableEntity {
		c.status, model.Status = http.StatusBadRequest, http.StatusBadRequest
	}
	return problemOf(&service.Error{Status: model.Status, Detail: plain.Cut(plain.Line(detail), maxProblemText)}), nil
}

func notFound(w http.ResponseWriter, _ *http.Request) {
	WriteProblem(w, service.Errorf(http.StatusNotFound, "there is no such route; see %s/docs", prefix))
}

func methodNotAllowed(router chi.Router) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
			if router.Match(chi.NewRouteContext(), method, r.URL.RawPath) {
				allowed = append(allowed, method)
			}
		}
		if len(allowed) == 0 {
			notFound(w, r)
			return
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		WriteProblem(w, service.Errorf(http.StatusMethodNotAllowed, "this route takes %s", strings.Join(allowed, " or ")))
	}
}
