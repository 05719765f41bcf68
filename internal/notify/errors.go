package notify

import (
	"errors"
	"fmt"
	"time"
)

// ErrNotFound stands for a wrong token as well as for a subscription that has
// expired or been deleted, so that no one can tell them apart.
var ErrNotFound = errors.New("there is no such subscription; the link may be incomplete, or the subscription expired or deleted")

// InvalidError is a request that cannot be met as it stands.
type InvalidError struct {
	// Field is the JSON name of the part that is at fault.
	Field   string
	Message string
}

func (e *InvalidError) Error() string { return e.Message }

func invalid(field, format string, args ...any) error {
	return &InvalidError{Field: field, Message: fmt.Sprintf(format, args...)}
}

// StateError is an action that a subscription's state does not allow.
type StateError struct{ Message string }

func (e *StateError) Error() string { return e.Message }

// LimitError is a request for one message too many.
type LimitError struct {
	Message    string
	RetryAfter time.Duration
}

func (e *LimitError) Error() string { return e.Message }
