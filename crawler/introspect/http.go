package introspect

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/status"
)

// way is one way to open a session over HTTP.
type way int

const (
	viaDiscover way = iota
	viaHandshake
	viaLegacySSE
)

// maxProbeWait is how long a guess at server/discover may stay silent.
const maxProbeWait = 5 * time.Second

// HTTP lists the tools of the server at target, over Streamable HTTP of either
// era or over legacy SSE. It takes at most [Timeout], and a moment more to end
// the session. It follows up to [MaxRedirects] redirects itself, each through
// client's transport.
func HTTP(ctx context.Context, client *http.Client, target Target) (*Result, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	s, failure := connect(ctx, client, target)
	if failure != nil {
		return nil, failure
	}
	defer s.close(ctx)

	result, failure := s.list(ctx)
	if failure != nil {
		return nil, failure
	}
	if u, moved := s.endpoint.URL(); moved {
		// The query may hold a secret.
		shown := url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}
		result.note(NoteRedirected, "The address redirects to "+quote(shown.String())+", which not every client follows.")
	}
	return result, nil
}

// httpSession is a session that must be closed.
type httpSession struct {
	session
	endpoint *mcpwire.Endpoint
	close    func(context.Context)
}

// connect tries each way in turn, until one works or a failure shows that no
// other would.
func connect(ctx context.Context, client *http.Client, target Target) (*httpSession, *Error) {
	endpoint, err := mcpwire.NewEndpoint(client, target.URL, target.Header)
	if err != nil {
		return nil, fail(status.NotMCP, ReasonBadURL, "The address is not an http or https URL. Write it in full, as in https://example.com/mcp.")
	}
	ways := target.Hint.ways()
	var failures [viaLegacySSE + 1]*Error
	silent := false
	for i := 0; i < len(ways); i++ {
		w, patience := ways[i], Timeout
		if i == 0 {
			patience = target.Hint.patience(ctx)
		}
		s, failure := open(ctx, endpoint, w, patience)
		if failure == nil {
			if silent && ways[0] == viaDiscover && w != viaDiscover {
				s.result.note(NoteSilentDiscover, "The server does not answer server/discover, which keeps new clients waiting. Answer unknown methods with error -32601.")
			}
			return s, nil
		}
		failures[w] = failure
		switch {
		case failure.Reason == ReasonTimeout && patience < Timeout && ctx.Err() == nil:
			// It may only be slow, so it gets the rest of the time if all else fails.
			silent, ways = true, append(ways, w)
		case !worthAnotherWay(failure, w):
			return nil, failure
		}
	}
	return nil, mostTelling(failures[viaDiscover], failures[viaHandshake], failures[viaLegacySSE])
}

func (h Hint) ways() []way {
	switch {
	case h.Transport == TransportSSE:
		return []way{viaLegacySSE, viaDiscover, viaHandshake}
	case h.Protocol != "" && h.Protocol < mcpwire.StatelessVersion:
		return []way{viaHandshake, viaDiscover, viaLegacySSE}
	default:
		return []way{viaDiscover, viaHandshake, viaLegacySSE}
	}
}

// patience is how long the first way may stay silent. Servers that do not know
// server/discover, or that hold a GET open, may never answer.
func (h Hint) patience(ctx context.Context) time.Duration {
	deadline, _ := ctx.Deadline()
	switch {
	case h.ways()[0] == viaHandshake:
		return Timeout
	case h.Protocol == "":
		return min(maxProbeWait, time.Until(deadline)/3)
	default:
		return time.Until(deadline) / 2
	}
}

func open(ctx context.Context, endpoint *mcpwire.Endpoint, w way, patience time.Duration) (*httpSession, *Error) {
	s := &httpSession{endpoint: endpoint}
	var failure *Error
	if w == viaLegacySSE {
		legacy, err := dialLegacy(ctx, endpoint, patience)
		if err != nil {
			return nil, explain(err)
		}
		s.conn, s.close, s.result.Hint.Transport = legacy, legacy.close, TransportSSE
		s.result.note(NoteLegacySSE, "The server uses the deprecated HTTP+SSE transport, which some clients no longer speak. Move it to Streamable HTTP.")
		failure = s.handshake(ctx)
	} else {
		c := &streamable{endpoint: endpoint}
		s.conn, s.close, s.result.Hint.Transport = c, c.close, TransportHTTP
		opening, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if w == viaDiscover {
			failure = s.discover(opening)
		} else {
			failure = s.handshake(opening)
		}
	}
	if failure != nil {
		s.close(ctx)
		return nil, failure
	}
	return s, nil
}

// worthAnotherWay reports whether the failure may come from having guessed the
// protocol wrong.
func worthAnotherWay(failure *Error, w way) bool {
	switch {
	case failure.Status == status.NotMCP || failure.Status == status.Invalid:
		return true
	case failure.RetryAfter > 0:
		return false
	case failure.Reason == ReasonForbidden:
		// A gateway may let through only the methods that it knows.
		return w == viaDiscover
	default:
		// Old servers crash on a method that they do not know.
		return w != viaHandshake && (failure.Reason == ReasonServerError || failure.Reason == ReasonConnection)
	}
}

// mostTelling chooses the failure that says most about the server.
func mostTelling(discover, handshake, get *Error) *Error {
	switch {
	case unknownMethod(handshake) && unknownMethod(discover):
		return otherJSONRPC()
	case unknownMethod(handshake):
		return discover
	case handshake.Status == status.NotMCP && (get.Status == status.Invalid || get.Reason == ReasonWebPage):
		// The GET reached a legacy server, or a page that turned the POST away.
		return get
	default:
		return handshake
	}
}
