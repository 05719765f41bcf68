package introspect

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/status"
)

const (
	closeTimeout = 2 * time.Second
	// resumeWait is the least pause before a broken stream is resumed.
	resumeWait = 100 * time.Millisecond
)

// streamable is the Streamable HTTP transport.
type streamable struct {
	endpoint *mcpwire.Endpoint
	session  string
	protocol string
}

func (c *streamable) send(ctx context.Context, out outgoing) error {
	c.protocol = out.protocol
	header := c.identify(mcpwire.PostHeader())
	if out.protocol >= mcpwire.StatelessVersion && out.method != "" {
		header.Set(mcpwire.HeaderMethod, out.method)
	}
	// This is not sent. It lets net/http try again when the server has just
	// closed an idle connection, which is safe as a check changes nothing.
	header["Idempotency-Key"] = nil
	resp, err := c.endpoint.Do(ctx, http.MethodPost, header, out.data)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	accepted := resp.StatusCode/100 == 2
	// Some servers open a session even to refuse the probe, and keep it until told.
	if accepted || out.method == "server/discover" {
		c.session = cmp.Or(c.session, resp.Header.Get(mcpwire.HeaderSession))
	}

	switch {
	case !accepted:
		return refusal(out.method, resp)
	case out.receive == nil:
		mcpwire.Drain(resp.Body)
		return nil
	case mcpwire.IsStream(resp):
		return c.await(ctx, resp.Body, out)
	default:
		return readJSON(resp, out)
	}
}

func (c *streamable) identify(header http.Header) http.Header {
	if c.session != "" {
		header.Set(mcpwire.HeaderSession, c.session)
	}
	if c.protocol != "" {
		header.Set(mcpwire.HeaderVersion, c.protocol)
	}
	return header
}

func readJSON(resp *http.Response, out outgoing) error {
	body, err := mcpwire.ReadBody(resp.Body, maxReplyBytes)
	if errors.Is(err, mcpwire.ErrTooLarge) && out.method != "tools/list" && mcpwire.MediaType(resp) != "application/json" {
		return classifyReply(out.method, resp, nil) // a download, not a long reply
	}
	if err != nil {
		return err
	}
	messages := mcpwire.Parse(body)
	if out.deliver(messages) {
		return nil
	}
	if len(messages) > 0 {
		return badReply("The server's reply to %s does not carry the request's id, as JSON-RPC requires.", out.method)
	}
	if failure := malformed(body); failure != nil {
		return failure
	}
	return classifyReply(out.method, resp, body[:min(len(body), maxRefusalBytes)])
}

// await reads the response from an event stream. A server may end the stream
// early and expect the client to resume it.
func (c *streamable) await(ctx context.Context, body io.Reader, out outgoing) error {
	events := newEvents(body)
	err := awaitEvent(events, out)
	if err == nil {
		mcpwire.Drain(body)
	}
	for resumed := ""; errors.Is(err, io.EOF) && events.LastID != "" && events.LastID != resumed; {
		resumed = events.LastID
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(max(events.Retry, resumeWait)):
		}
		events, err = c.resume(ctx, resumed, out)
	}
	return endedEarly(err, out)
}

func (c *streamable) resume(ctx context.Context, lastID string, out outgoing) (*mcpwire.Events, error) {
	header := c.identify(mcpwire.StreamHeader())
	header.Set("Last-Event-ID", lastID)
	resp, err := c.endpoint.Do(ctx, http.MethodGet, header, nil)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if !mcpwire.IsStream(resp) {
		return nil, endedEarly(io.EOF, out)
	}
	events := newEvents(resp.Body)
	return events, awaitEvent(events, out)
}

// close ends the session, even after the check's own time is up.
func (c *streamable) close(ctx context.Context) {
	if c.session == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	if resp, err := c.endpoint.Do(ctx, http.MethodDelete, c.identify(http.Header{}), nil); err == nil {
		mcpwire.Drain(resp.Body)
		_ = resp.Body.Close()
	}
}

// newEvents reads a stream that may bring one reply of the largest size, and
// little else.
func newEvents(body io.Reader) *mcpwire.Events {
	return mcpwire.NewEvents(&capped{body, maxReplyBytes}, maxReplyBytes)
}

// capped fails with [mcpwire.ErrTooLarge] once room is used up.
type capped struct {
	r    io.Reader
	room int
}

func (c *capped) Read(b []byte) (int, error) {
	if c.room <= 0 {
		return 0, mcpwire.ErrTooLarge
	}
	n, err := c.r.Read(b)
	c.room -= n
	return n, err
}

func awaitEvent(events *mcpwire.Events, out outgoing) error {
	for {
		event, err := events.Next()
		if err != nil {
			return err
		}
		if event.Name == "endpoint" {
			return fail(status.NotMCP, ReasonNotJSONRPC, "The address answered %s by opening a new legacy event stream. Use the URL that MCP clients connect to.", out.method)
		}
		messages := mcpwire.Parse(event.Data)
		if out.deliver(messages) {
			return nil
		}
		if len(messages) == 0 {
			if failure := malformed(event.Data); failure != nil {
				return failure
			}
		}
	}
}

func endedEarly(err error, out outgoing) error {
	if errors.Is(err, io.EOF) {
		return badReply("The server ended its event stream without answering %s. Its logs should say why.", out.method)
	}
	return err
}
