package proxy

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
)

// call is a request of the client's that awaits its response.
type call struct {
	request mcpwire.Message
	cancel  context.CancelFunc
	// done is closed when the client has its response, or wants it no more.
	done <-chan struct{}
}

func (r *remote) track(ctx context.Context, messages []mcpwire.Message) []*call {
	r.state.Lock()
	defer r.state.Unlock()
	var calls []*call
	for _, m := range messages {
		if m.IsRequest() {
			ctx, cancel := context.WithCancel(ctx)
			c := &call{request: m, cancel: cancel, done: ctx.Done()}
			r.calls[idKey(m.ID)], calls = c, append(calls, c)
		}
	}
	return calls
}

func (r *remote) settle(id string) *call {
	r.state.Lock()
	defer r.state.Unlock()
	c := r.calls[id]
	delete(r.calls, id)
	return c
}

// cancelCall hangs up on the request that a notification names, and reports
// whether there was one. Without a handshake, hanging up is the whole signal.
func (r *remote) cancelCall(ctx context.Context, line []byte, notification mcpwire.Message) bool {
	c := r.settle(idKey(notification.Params.Get("requestId")))
	if c == nil {
		return r.sessionProtocol() == ""
	}
	defer c.cancel()
	if statedProtocol(c.request) == "" {
		r.exchange(ctx, line, notification, nil)
	}
	return true
}

func answered(calls []*call) bool {
	for _, c := range calls {
		select {
		case <-c.done:
		default:
			return false
		}
	}
	return true
}

// awaitCalls lets the requests in flight finish, but for subscriptions, which
// never do.
func (r *remote) awaitCalls() {
	r.state.Lock()
	calls := slices.Collect(maps.Values(r.calls))
	r.state.Unlock()
	await(slices.DeleteFunc(calls, func(c *call) bool { return c.request.Method == "subscriptions/listen" }), farewell)
}

func await(calls []*call, limit time.Duration) {
	deadline := time.After(limit)
	for _, c := range calls {
		select {
		case <-c.done:
		case <-deadline:
			return
		}
	}
}
