package service

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/scorer"
)

const (
	// statusClientClosed is what proxies log for a caller who left.
	statusClientClosed = 499
	maxDetail          = 1000
	// quotaRetry is a fair guess: the catalog's quotas free up in the course of a day.
	quotaRetry = time.Hour
)

// Error is a failure as the caller is told of it.
type Error struct {
	Status int
	// Detail is plain text that is fit to show.
	Detail string
	// RetryAfter is how long to wait, if waiting will help.
	RetryAfter time.Duration
	// Cause may be nil.
	Cause error
}

// Errorf returns an [*Error] with a status.
func Errorf(status int, format string, args ...any) *Error {
	return &Error{Status: status, Detail: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Detail }

func (e *Error) Unwrap() error { return e.Cause }

// SetHeaders adds the headers that go with the error.
func (e *Error) SetHeaders(h http.Header) {
	h.Set("Cache-Control", "no-store")
	if e.RetryAfter > 0 {
		h.Set("Retry-After", strconv.Itoa(wholeSeconds(e.RetryAfter)))
	}
	if e.Status == http.StatusUnauthorized {
		h.Set("WWW-Authenticate", "Bearer")
	}
}

func wholeSeconds(d time.Duration) int { return int(math.Ceil(d.Seconds())) }

// Explain is the one place where an error gets its status. It logs an error that
// is the registry's own, and keeps its text from the caller.
func (s *Services) Explain(ctx context.Context, err error) *Error {
	if e := refusal(err); e != nil {
		e.Detail = plain.Cut(plain.Line(e.Detail), maxDetail)
		return e
	}
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return Errorf(statusClientClosed, "the request was canceled")
	case db.Unavailable(err):
		s.Logger.WarnContext(ctx, "the database is unavailable", "error", err)
		return &Error{Status: http.StatusServiceUnavailable, Detail: "the registry's database does not answer; try again shortly", RetryAfter: 5 * time.Second}
	default:
		s.Logger.ErrorContext(ctx, "request failed", "error", err)
		return Errorf(http.StatusInternalServerError, "something went wrong in the registry, and its log has the cause")
	}
}

// refusal returns nil unless err is of a kind whose text is meant for the caller.
func refusal(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return new(*e)
	}
	if e, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return Errorf(http.StatusRequestEntityTooLarge, "the request is over the limit of %d MiB", e.Limit>>20)
	}
	if _, ok := errors.AsType[*scorer.LimitError](err); ok {
		return &Error{Status: http.StatusRequestEntityTooLarge, Detail: err.Error(), Cause: err}
	}
	if status, ok := catalog.HTTPStatus(err); ok {
		e := &Error{Status: status, Detail: err.Error(), Cause: err}
		if status == http.StatusTooManyRequests {
			e.RetryAfter = quotaRetry
		}
		return e
	}
	for _, kind := range []struct {
		err    error
		status int
	}{
		{lookup.ErrNotFound, http.StatusNotFound},
		{lookup.ErrGone, http.StatusGone},
		{lookup.ErrBadCursor, http.StatusBadRequest},
		{search.ErrBadQuery, http.StatusBadRequest},
		{catalog.ErrOlder, http.StatusConflict},
	} {
		if errors.Is(err, kind.err) {
			return &Error{Status: kind.status, Detail: err.Error(), Cause: err}
		}
	}
	return nil
}

// Fail answers a request outside the API with the error page.
func (s *Services) Fail(w http.ResponseWriter, r *http.Request, err error) {
	e := s.Explain(r.Context(), err)
	e.SetHeaders(w.Header())
	s.ErrorPage(w, r, e)
}
