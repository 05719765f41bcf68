package introspect

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/internal/version"
)

// conn is one transport to a server.
type conn interface {
	// send delivers a message. For a request, it then passes what the server
	// says to the message's receive until that is done.
	send(ctx context.Context, out outgoing) error
}

type outgoing struct {
	data []byte
	// method is empty for a response.
	method string
	// protocol is empty until a version is agreed.
	protocol string
	// receive is nil unless a response is due.
	receive func(mcpwire.Message) (done bool)
}

// deliver reports whether messages held the response to out.
func (out outgoing) deliver(messages []mcpwire.Message) bool {
	return slices.ContainsFunc(messages, out.receive)
}

// session is a conversation with a server, one request at a time.
type session struct {
	conn     conn
	lastID   int
	protocol string
	// stateless sessions repeat in each request what a handshake says once.
	stateless     bool
	declaresTools bool
	result        Result
}

// params has the fields of every request that a check makes.
type params struct {
	Meta            *meta           `json:"_meta,omitempty"`
	ProtocolVersion string          `json:"protocolVersion,omitempty"`
	Capabilities    *struct{}       `json:"capabilities,omitempty"`
	ClientInfo      *clientInfo     `json:"clientInfo,omitempty"`
	Cursor          json.RawMessage `json:"cursor,omitempty"`
}

// meta, like the handshake, offers no capabilities: some servers list other
// tools to a client that has them.
type meta struct {
	ProtocolVersion string      `json:"io.modelcontextprotocol/protocolVersion"`
	ClientInfo      *clientInfo `json:"io.modelcontextprotocol/clientInfo"`
	Capabilities    struct{}    `json:"io.modelcontextprotocol/clientCapabilities"`
}

type clientInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// self is worked out once, as reading the build's version is slow.
var self = &clientInfo{"toolscore", version.String()}

func (s *session) call(ctx context.Context, method string, p params) (gjson.Result, *Error) {
	if s.stateless {
		p.Meta = &meta{ProtocolVersion: s.protocol, ClientInfo: self}
	}
	encoded, err := json.Marshal(p)
	if err != nil {
		return gjson.Result{}, explain(err)
	}
	s.lastID++
	id := strconv.Itoa(s.lastID)

	var response mcpwire.Message
	err = s.conn.send(ctx, outgoing{
		data: mcpwire.Request(s.lastID, method, encoded), method: method, protocol: s.protocol,
		receive: func(m mcpwire.Message) bool {
			if m.IsRequest() {
				s.answer(ctx, m)
			}
			response = m
			// A response with no id is this request's only if it came back on
			// this request's POST. On a shared stream it may answer a notification.
			return m.IsResponse() && (m.ID.String() == id || m.ID.Type == gjson.Null && s.result.Hint.Transport == TransportHTTP)
		},
	})
	switch {
	case err != nil:
		return gjson.Result{}, explain(err)
	case response.Error.Type != gjson.Null:
		return gjson.Result{}, rpcFailure(method, response.Error)
	case !response.Result.IsObject():
		return gjson.Result{}, badReply("The server's result for %s is not a JSON object, as MCP requires.", method)
	default:
		return response.Result, nil
	}
}

// answer replies to a server's own request, which it may be waiting on.
func (s *session) answer(ctx context.Context, request mcpwire.Message) {
	data := mcpwire.ErrorResponse(request.ID.Raw, mcpwire.CodeMethodNotFound, "Method not found")
	if request.Method == "ping" {
		data = mcpwire.Response(request.ID.Raw, "{}")
	}
	_ = s.conn.send(ctx, outgoing{data: data, protocol: s.protocol}) // the call in hand fails if this mattered
}

// discover opens a session of 2026-07-28.
func (s *session) discover(ctx context.Context) *Error {
	s.protocol, s.stateless = mcpwire.StatelessVersion, true
	result, failure := s.call(ctx, "server/discover", params{})
	if failure != nil {
		return failure
	}
	if !strings.Contains(result.Get("supportedVersions").Raw, `"`+mcpwire.StatelessVersion+`"`) {
		return badReply("The server offers no protocol version that toolscore speaks, the newest being %s.", mcpwire.StatelessVersion)
	}
	s.describe(result, result.Get(`_meta.io\.modelcontextprotocol/serverInfo`))
	return nil
}

// handshake opens a session of 2025-11-25 or earlier.
func (s *session) handshake(ctx context.Context) *Error {
	s.protocol, s.stateless = "", false
	offer := params{ProtocolVersion: mcpwire.HandshakeVersion, Capabilities: &struct{}{}, ClientInfo: self}
	result, failure := s.call(ctx, "initialize", offer)
	if older := olderVersion(failure); older != "" {
		offer.ProtocolVersion = older
		result, failure = s.call(ctx, "initialize", offer)
	}
	if failure != nil {
		return failure
	}
	agreed := result.Get("protocolVersion").Str
	if agreed == "" && !result.Get("capabilities").Exists() && !result.Get("serverInfo").Exists() {
		return otherJSONRPC()
	}
	// The version goes into headers and rows, so only a plausible one is taken.
	s.protocol = offer.ProtocolVersion
	if isVersion(agreed) {
		s.protocol = agreed
	}
	s.describe(result, result.Get("serverInfo"))

	const initialized = "notifications/initialized"
	err := s.conn.send(ctx, outgoing{data: mcpwire.Notification(initialized), method: initialized, protocol: s.protocol})
	// Many small servers reject a notification and list their tools all the same.
	if err != nil && explain(err).Status == status.RateLimited {
		return explain(err)
	}
	return nil
}

// olderVersion returns the newest version that a server named when it refused
// ours, instead of answering with that version as it should.
func olderVersion(failure *Error) string {
	if failure == nil {
		return ""
	}
	var best string
	if cause, ok := errors.AsType[*rpcError](failure); ok {
		for _, offered := range cause.supported {
			if isVersion(offered.Str) && offered.Str < mcpwire.HandshakeVersion {
				best = max(best, offered.Str)
			}
		}
	}
	return best
}

func isVersion(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	return err == nil
}

func (s *session) describe(result, info gjson.Result) {
	if !info.Exists() {
		info = result.Get("serverInfo")
	}
	// A clone lets go of the reply, of which the text is a slice.
	short := func(field string) string { return strings.Clone(plain.Cut(info.Get(field).Str, 500)) }
	s.result.ServerName, s.result.ServerTitle, s.result.ServerVersion = short("name"), short("title"), short("version")
	s.result.Instructions = strings.Clone(result.Get("instructions").Str)
	s.result.Hint.Protocol = strings.Clone(s.protocol)
	s.declaresTools = result.Get("capabilities.tools").Type != gjson.Null
}
