package chat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/toolscore/toolscore/internal/version"
)

const (
	maxAttempts = 4
	// maxWait is the longest Retry-After that a call sits out. A longer one is
	// returned, for the caller to come back later.
	maxWait       = time.Minute
	maxReplyBytes = 8 << 20
)

// Complete asks the model for its next message. It retries what may pass, and
// drops the request options that the endpoint turns out not to support.
//
// An endpoint that gives no usable answer yields an [*Error].
func (c *Client) Complete(ctx context.Context, request Request) (Reply, error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return Reply{}, ctx.Err()
	}
	c.mu.Lock()
	spoken := c.dialect
	c.mu.Unlock()

	for attempt := 1; ; {
		reply, err := c.call(ctx, request, spoken)
		if err == nil {
			c.record(spoken, reply.Usage)
			return reply, nil
		}
		failure, ok := errors.AsType[*Error](err)
		if !ok {
			return Reply{}, err
		}
		if simpler, ok := spoken.simplify(request, failure); ok {
			spoken = simpler
			continue
		}
		c.holdOff(failure.RetryAfter)
		if !failure.Temporary || attempt == maxAttempts || failure.RetryAfter > maxWait {
			return Reply{}, failure
		}
		if failure.RetryAfter == 0 {
			wait := c.config.Backoff << (attempt - 1)
			if err := sleep(ctx, wait+rand.N(wait/2+1)); err != nil {
				return Reply{}, err
			}
		}
		attempt++
	}
}

// record keeps a dialect only once it has worked, so that one bad request
// does not cost the others their options.
func (c *Client) record(spoken dialect, usage Usage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dialect = dialect{max(c.dialect.format, spoken.format), c.dialect.fixedTemperature || spoken.fixedTemperature}
	c.usage = c.usage.Add(usage)
}

// holdOff applies one call's Retry-After to every call.
func (c *Client) holdOff(wait time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if until := time.Now().Add(wait); wait > 0 && until.After(c.notBefore) {
		c.notBefore = until
	}
}

func (c *Client) awaitTurn(ctx context.Context) error {
	for {
		c.mu.Lock()
		wait := time.Until(c.notBefore)
		c.mu.Unlock()
		if wait > maxWait {
			return &Error{Status: http.StatusTooManyRequests, Message: "its last Retry-After has not passed", RetryAfter: wait, Temporary: true}
		}
		if err := sleep(ctx, wait); err != nil || wait <= 0 {
			return err
		}
	}
}

func sleep(ctx context.Context, wait time.Duration) error {
	if wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (c *Client) call(ctx context.Context, request Request, spoken dialect) (Reply, error) {
	body, err := encode(c.config.Model, request, spoken)
	if err != nil {
		return Reply{}, fmt.Errorf("encode the request: %w", err)
	}
	if err := c.awaitTurn(ctx); err != nil {
		return Reply{}, err
	}
	if c.config.Spend != nil {
		if err := c.config.Spend(ctx); err != nil {
			return Reply{}, fmt.Errorf("the model was not called: %w", err)
		}
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return Reply{}, c.networkError(ctx, err)
	}
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("User-Agent", version.UserAgent(""))
	if c.config.APIKey != "" {
		post.Header.Set("Authorization", "Bearer "+c.config.APIKey)
	}
	response, err := c.http.Do(post)
	if err != nil {
		return Reply{}, c.networkError(ctx, err)
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1)); err != nil {
		return Reply{}, c.networkError(ctx, err)
	}
	if len(body) > maxReplyBytes {
		return Reply{}, &Error{Status: response.StatusCode, Message: fmt.Sprintf("the reply is over %d MiB", maxReplyBytes>>20)}
	}
	// An endpoint that echoes the key must not get it into a report either.
	reply, failure := decode(response.StatusCode, []byte(c.redact(string(body), shortestRealKey)))
	if failure != nil {
		failure.RetryAfter = retryAfter(response.Header)
		failure.Message = c.redact(failure.Message, shortestKey)
		return Reply{}, failure
	}
	return reply, nil
}
