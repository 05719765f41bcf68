package chat

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Error is a call that gave no usable answer. It never holds the API key.
type Error struct {
	// Status is the HTTP status, or 0 if there was no reply.
	Status  int
	Message string
	// RetryAfter is how long the endpoint asked to be left alone, up to a day.
	RetryAfter time.Duration
	// Temporary is true when the same call may work later.
	Temporary bool
}

func (e *Error) Error() string {
	switch e.Status {
	case 0:
		return "could not reach the model: " + e.Message
	case http.StatusOK:
		return "the model gave no usable reply: " + e.Message
	}
	text := strings.TrimSpace(fmt.Sprintf("the model's endpoint answered %d %s", e.Status, http.StatusText(e.Status)))
	if e.Message != "" {
		text += ": " + e.Message
	}
	switch {
	case e.RetryAfter > 0:
		return fmt.Sprintf("%s (try again in %s)", text, max(time.Second, e.RetryAfter.Round(time.Second)))
	case e.Status == http.StatusUnauthorized:
		return text + " (check the API key)"
	case e.Status == http.StatusNotFound || e.Status/100 == 3:
		return text + " (check the base URL and the model's name)"
	default:
		return text
	}
}

// AffectsAll reports whether other requests would fail in the same way.
func (e *Error) AffectsAll() bool {
	switch e.Status {
	case 0, http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusTooManyRequests:
		return true
	default:
		return e.Status/100 == 3
	}
}

func (c *Client) networkError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	timeout, ok := errors.AsType[net.Error](err)
	if ok && timeout.Timeout() {
		return &Error{Message: c.endpoint.Host + " did not answer in time", Temporary: true}
	}
	// A url.Error repeats the address, whose query may hold a key.
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return &Error{Message: c.endpoint.Host + ": " + c.redact(err.Error(), shortestKey), Temporary: true}
}

// Local servers take placeholder keys such as "x" or "ollama", which are also
// parts of ordinary words, so only errors are cleared of keys that short.
const (
	shortestKey     = 3
	shortestRealKey = 12
)

func (c *Client) redact(text string, shortest int) string {
	secrets := []string{c.config.APIKey}
	for name, values := range c.endpoint.Query() {
		if name = strings.ToLower(name); strings.Contains(name, "key") || strings.Contains(name, "token") {
			secrets = append(secrets, values...)
		}
	}
	for _, secret := range secrets {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "[key]")
		}
	}
	return text
}

func retryAfter(header http.Header) time.Duration {
	seconds := 0.0
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = ms / 1000
	} else if s, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil {
		seconds = s
	} else if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = time.Until(at).Seconds()
	}
	if seconds > 0 {
		return time.Duration(min(seconds, 24*60*60) * float64(time.Second))
	}
	return 0
}
