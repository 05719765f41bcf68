package introspect

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/status"
)

// legacy is the HTTP+SSE transport of 2024-11-05: requests are posted to an
// address that the stream names, and answered on the stream.
type legacy struct {
	endpoint *mcpwire.Endpoint
	messages *url.URL
	body     io.Closer
	stream   capped
	events   *mcpwire.Events
	cancel   context.CancelFunc
}

// dialLegacy opens a stream that lasts until ctx ends or it is closed.
func dialLegacy(ctx context.Context, endpoint *mcpwire.Endpoint, patience time.Duration) (*legacy, error) {
	ctx, cancel := context.WithCancel(ctx)
	c := &legacy{endpoint: endpoint, cancel: cancel}
	giveUp := time.AfterFunc(patience, cancel)
	err := c.open(ctx)
	if !giveUp.Stop() {
		err = context.DeadlineExceeded
	}
	if err != nil {
		c.close(ctx)
		return nil, err
	}
	return c, nil
}

func (c *legacy) open(ctx context.Context) error {
	resp, err := c.endpoint.Do(ctx, http.MethodGet, mcpwire.StreamHeader(), nil) //nolint:bodyclose // close does
	if err != nil {
		return err
	}
	c.body = resp.Body
	if !mcpwire.IsStream(resp) {
		failure := refusal("a request for its event stream", resp)
		if failure.Status == status.Invalid {
			// Streamable HTTP servers turn a GET away in JSON-RPC. That is no legacy server.
			failure.Status = status.NotMCP
		}
		return failure
	}
	c.stream = capped{resp.Body, maxReplyBytes}
	c.events = mcpwire.NewEvents(&c.stream, maxReplyBytes)
	c.messages, err = c.endpoint.MessageURL(c.events)
	if errors.Is(err, mcpwire.ErrNoEndpoint) {
		return fail(status.NotMCP, ReasonNotJSONRPC, "The address is an event stream, but not MCP's. Use the URL that MCP clients connect to.")
	}
	return err
}

func (c *legacy) send(ctx context.Context, out outgoing) error {
	if out.receive == nil {
		return c.post(ctx, out)
	}
	// Some servers hold the POST until the response has gone out on the
	// stream, which a long one cannot do unless the stream is being read.
	posted := make(chan error, 1)
	go func() {
		err := c.post(ctx, out)
		if posted <- err; err != nil {
			c.cancel()
		}
	}()
	c.stream.room = maxReplyBytes
	err := awaitEvent(c.events, out)
	if err != nil {
		c.cancel()
	}
	if refused := <-posted; err != nil && refused != nil && !errors.Is(refused, context.Canceled) {
		return refused
	}
	return endedEarly(err, out)
}

func (c *legacy) post(ctx context.Context, out outgoing) error {
	resp, err := c.endpoint.DoAt(ctx, c.messages, http.MethodPost, mcpwire.PostHeader(), out.data)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return refusal(out.method, resp)
	}
	mcpwire.Drain(resp.Body)
	return nil
}

func (c *legacy) close(context.Context) {
	c.cancel()
	if c.body != nil {
		_ = c.body.Close()
	}
}
