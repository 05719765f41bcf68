package catalog

import (
	"errors"
	"fmt"
	"net/http"
)

// The kinds of refusal. An error of one of these kinds is a sentence for the
// caller; any other is the registry's own fault.
var (
	ErrInvalid   = errors.New("invalid")
	ErrBadToken  = errors.New("bad token")
	ErrForbidden = errors.New("forbidden")
	ErrNotFound  = errors.New("not found")
	ErrConflict  = errors.New("conflict")
	ErrGone      = errors.New("gone")
	ErrNoProof   = errors.New("no proof")
	ErrQuota     = errors.New("over quota")
)

type refusal struct {
	kind  error
	cause error
}

func refuse(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Errorf(format, args...)}
}

func (r refusal) Error() string   { return r.cause.Error() }
func (r refusal) Unwrap() []error { return []error{r.kind, r.cause} }

// HTTPStatus returns the status for a refusal, and false for any other error.
func HTTPStatus(err error) (int, bool) {
	refused, ok := errors.AsType[refusal](err)
	return map[error]int{
		ErrInvalid:   http.StatusBadRequest,
		ErrBadToken:  http.StatusUnauthorized,
		ErrForbidden: http.StatusForbidden,
		ErrNotFound:  http.StatusNotFound,
		ErrConflict:  http.StatusConflict,
		ErrGone:      http.StatusGone,
		ErrNoProof:   http.StatusBadRequest,
		ErrQuota:     http.StatusTooManyRequests,
	}[refused.kind], ok
}
