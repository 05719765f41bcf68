package service

import (
	"context"
	"errors"
	"net/http"

	"github.com/toolscore/toolscore/internal/notify"
)

// Subscribe adds a subscription, within the limits on its caller and its destination.
func (s *Services) Subscribe(ctx context.Context, r notify.Request) (sub *notify.Subscription, secret string, err error) {
	if err := s.Limits.Submit(ctx); err != nil {
		return nil, "", err
	}
	r.Unlimited = s.LimitedCaller(ctx) == ""
	sub, secret, err = s.Notify.Subscribe(ctx, s.Lookup, r)
	return sub, secret, SubscriptionError(err)
}

// LimitedCaller names the caller of the request that ctx belongs to, or is empty
// when limits are off.
func (s *Services) LimitedCaller(ctx context.Context) string {
	if s.Limits.general == nil {
		return ""
	}
	return caller(ctx)
}

// SubscriptionError gives the refusals of package notify their status, and
// returns any other error as it is.
func SubscriptionError(err error) error {
	refuse := func(status int) *Error { return &Error{Status: status, Detail: err.Error(), Cause: err} }
	if limit, ok := errors.AsType[*notify.LimitError](err); ok {
		e := refuse(http.StatusTooManyRequests)
		e.RetryAfter = limit.RetryAfter
		return e
	}
	switch {
	case errors.Is(err, notify.ErrNotFound):
		return refuse(http.StatusNotFound)
	case errors.As(err, new(*notify.InvalidError)):
		return refuse(http.StatusBadRequest)
	case errors.As(err, new(*notify.StateError)):
		return refuse(http.StatusConflict)
	default:
		return err
	}
}
