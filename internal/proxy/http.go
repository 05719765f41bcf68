package proxy

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
)

// errSessionOver ends the proxy. A stdio client knows how to restart a server,
// but has no way to hear that it should start a new session.
var errSessionOver = errors.New("the server ended the session")

// orderWait is how long one message may hold up the next, and with it the news
// that the client has gone.
const orderWait = 30 * time.Second

// remote relays to a server over Streamable HTTP or legacy SSE.
type remote struct {
	*relay
	endpoint *mcpwire.Endpoint
	stop     context.CancelCauseFunc

	state    sync.Mutex
	session  string
	protocol string
	// legacy is where to post, if the server speaks HTTP+SSE.
	legacy *url.URL
	// calls has the requests that await a response, by id.
	calls map[string]*call
	// mirrored has the arguments that go into headers, by tool name.
	mirrored map[string][]mirroredArgument
}

// HTTP relays to endpoint until the client, the session or ctx ends.
func HTTP(parent context.Context, config Config, endpoint *mcpwire.Endpoint) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	r := &remote{relay: newRelay(config), endpoint: endpoint, stop: stop, calls: map[string]*call{}, mirrored: map[string][]mirroredArgument{}}
	r.onTool = r.noteMirrored
	defer r.endSession(ctx)

	select {
	case err := <-r.readClient(ctx, func(line []byte, messages []mcpwire.Message) { r.forward(ctx, line, messages) }):
		r.awaitCalls()
		return err
	case <-ctx.Done():
		if parent.Err() != nil {
			return nil // being asked to stop is no failure
		}
		return context.Cause(ctx)
	}
}

// forward sends one line of the client's, and returns when the next may follow.
func (r *remote) forward(ctx context.Context, line []byte, messages []mcpwire.Message) {
	switch {
	case len(bytes.TrimSpace(line)) == 0:
		return
	case len(messages) == 0:
		r.toClient(mcpwire.ErrorResponse("null", mcpwire.CodeInvalidRequest, "Not a JSON-RPC message"))
		return
	}
	m := messages[0]
	if m.Method == "notifications/cancelled" && r.cancelCall(ctx, line, m) {
		return
	}
	calls := r.track(ctx, messages)

	// Requests run side by side, but set off in the order that they came. What
	// follows any other message, or initialize, may depend on its having arrived.
	next, proceed := context.WithTimeout(ctx, orderWait)
	defer proceed()
	go func() {
		defer proceed()
		posting := ctx
		if len(calls) > 0 && m.Method != "initialize" {
			posting = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteRequest: func(httptrace.WroteRequestInfo) { proceed() }})
		}
		r.exchange(posting, line, m, calls)
		if m.Method == "notifications/initialized" {
			r.listen(ctx)
		}
	}()
	if <-next.Done(); m.Method == "initialize" {
		// Over legacy SSE the response comes after the exchange.
		await(calls, orderWait)
	}
}

// exchange posts line, whose first message is m, and relays what comes back.
// Each of calls gets a response, from the proxy if not from the server.
func (r *remote) exchange(ctx context.Context, line []byte, m mcpwire.Message, calls []*call) {
	posting, hangUp := context.WithCancel(ctx)
	defer hangUp()
	go func() {
		for _, c := range calls {
			<-c.done
		}
		if len(calls) > 0 {
			// A stream that ends by itself in this time keeps its connection.
			time.AfterFunc(50*time.Millisecond, hangUp)
		}
	}()

	err := r.post(posting, line, m, calls)
	if refused, ok := errors.AsType[*refusal](err); ok && m.Method == "initialize" && refused.suggestsLegacy() && r.dialLegacy(ctx) {
		err = r.post(posting, line, m, calls)
	}
	if err == nil || posting.Err() != nil {
		return
	}
	if len(calls) == 0 || m.Method != "server/discover" && !errors.Is(err, errSessionOver) {
		r.warn("%s failed: %v", cmp.Or(m.Method, "a response"), err)
	}
	for _, c := range calls {
		if r.settle(idKey(c.request.ID)) != nil {
			r.toClient(errorResponse(c.request, err))
		}
		c.cancel()
	}
	if errors.Is(err, errSessionOver) {
		r.stop(err)
	}
}

func (r *remote) post(ctx context.Context, line []byte, m mcpwire.Message, calls []*call) error {
	header, legacy := r.headerFor(m)
	resp, err := r.endpoint.DoAt(ctx, legacy, http.MethodPost, header, line)
	if err != nil {
		return withoutURL(err)
	}
	defer resp.Body.Close()
	if m.Method == "initialize" && resp.StatusCode/100 == 2 {
		r.state.Lock()
		r.session = resp.Header.Get(mcpwire.HeaderSession)
		r.state.Unlock()
	}
	switch {
	case resp.StatusCode == http.StatusNotFound && header.Get(mcpwire.HeaderSession) != "":
		return errSessionOver
	case resp.StatusCode/100 != 2:
		body, _ := io.ReadAll(io.LimitReader(resp.Body, 1<<20))
		return &refusal{resp.StatusCode, body}
	case len(calls) == 0 || legacy != nil:
		mcpwire.Drain(resp.Body)
		return nil
	case mcpwire.IsStream(resp):
		r.follow(ctx, resp.Body, calls)
	default:
		body, err := mcpwire.ReadBody(resp.Body, maxMessageBytes)
		if err != nil {
			return err
		}
		if messages := mcpwire.Parse(body); len(messages) == 1 && messages[0].ID.Raw == "null" {
			return &refusal{resp.StatusCode, body}
		}
		r.receive(body)
	}
	if !answered(calls) {
		return errors.New("the server's reply held no MCP response")
	}
	return nil
}

// receive passes on what the server said, if it is JSON-RPC.
func (r *remote) receive(data []byte) {
	messages := mcpwire.Parse(data)
	if len(messages) == 0 {
		return
	}
	for _, m := range messages {
		if !m.IsResponse() {
			continue
		}
		if c := r.settle(idKey(m.ID)); c != nil {
			defer c.cancel()
			if c.request.Method == "initialize" {
				r.state.Lock()
				r.protocol = m.Result.Get("protocolVersion").Str
				r.state.Unlock()
			}
		}
	}
	r.toClient(data)
}

func (r *remote) endSession(ctx context.Context) {
	header := r.sessionHeader(http.Header{})
	if header.Get(mcpwire.HeaderSession) == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if resp, err := r.endpoint.Do(ctx, http.MethodDelete, header, nil); err == nil {
		_ = resp.Body.Close()
	}
}
