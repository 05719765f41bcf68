package introspect

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// Error is a check that gave no tool list. Every error from [HTTP] and [Stdio]
// is one.
type Error struct {
	Status status.Status
	// Reason tells apart the causes of one status.
	Reason string
	// Message says what happened and what the owner can do. For an HTTP server
	// it is safe to publish: it has no credential and no internal address.
	Message string
	// RetryAfter is how long the server asked to be left alone, up to a day.
	RetryAfter time.Duration
	// Err is the cause, for logs. It may be nil.
	Err error
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.Err }

// The values of [Error.Reason].
const (
	ReasonDNS          = "dns"
	ReasonTLS          = "tls"
	ReasonTimeout      = "timeout"
	ReasonCanceled     = "canceled"
	ReasonRefused      = "refused"
	ReasonBlocked      = "blocked"
	ReasonConnection   = "connection"
	ReasonRedirects    = "redirects"
	ReasonBotChallenge = "bot_challenge"
	ReasonServerError  = "server_error"
	ReasonSignIn       = "sign_in"
	ReasonForbidden    = "forbidden"
	ReasonPayment      = "payment"
	ReasonRateLimit    = "rate_limit"
	ReasonBadURL       = "bad_url"
	ReasonWebPage      = "web_page"
	ReasonNotFound     = "not_found"
	ReasonNotJSONRPC   = "not_jsonrpc"
	ReasonRPCError     = "rpc_error"
	ReasonBadReply     = "bad_reply"
	ReasonLimit        = "limit"
	ReasonStart        = "start"
	ReasonExited       = "exited"
)

func fail(s status.Status, reason, format string, args ...any) *Error {
	return &Error{Status: s, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func badReply(format string, args ...any) *Error {
	return fail(status.Invalid, ReasonBadReply, format, args...)
}

func otherJSONRPC() *Error {
	return fail(status.NotMCP, ReasonNotJSONRPC, "The server speaks JSON-RPC, but does not answer initialize as MCP does. Check that it is the one that MCP clients connect to.")
}

func overLimit(limit string) *Error {
	return fail(status.TooLarge, ReasonLimit, "The tool list is over the limit of %s. Make it smaller, or split the server.", limit)
}

func tooManyBytes() *Error { return overLimit(fmt.Sprintf("%d MiB", scorer.MaxListBytes>>20)) }

// quote makes a server's own words fit for a message.
func quote(s string) string { return `"` + plain.Cut(plain.Line(plain.Cut(s, 1000)), 200) + `"` }

// rpcError is a JSON-RPC error that a server answered with.
type rpcError struct {
	code    int
	message string
	// supported lists the protocol versions that the server offered instead.
	supported []gjson.Result
}

func (e *rpcError) Error() string {
	return fmt.Sprintf("JSON-RPC error %d: %s", e.code, quote(e.message))
}

func rpcFailure(method string, value gjson.Result) *Error {
	cause := &rpcError{code: int(value.Get("code").Int()), message: value.Get("message").Str}
	if value.Type == gjson.String {
		cause.message = value.Str
	}
	if supported := value.Get("data.supported"); len(supported.Raw) < 1<<10 {
		cause.supported = supported.Array()
	}
	failure := fail(status.Invalid, ReasonRPCError, "The server answered %s with error %d, %s. Its logs should say why.",
		method, cause.code, quote(cause.message))
	// Some servers ask for sign-in in JSON-RPC, under HTTP 200.
	if mentions(cause.message, "unauthorized", "unauthenticated", "authentication required", "authorization required",
		"not authenticated", "missing api key", "invalid api key", "api key required", "api key is required") {
		failure = signInNeeded()
	}
	failure.Err = cause
	return failure
}

func unknownMethod(err error) bool {
	cause, ok := errors.AsType[*rpcError](err)
	return ok && cause.code == mcpwire.CodeMethodNotFound
}

func mentions(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}

// explain words a failure to talk to the server. It never quotes err, whose
// text can hold the URL's secrets and the addresses of our own network.
func explain(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	failure := classify(err)
	failure.Err = err
	return failure
}

func classify(err error) *Error {
	down := func(reason, message string) *Error { return fail(status.Unreachable, reason, "%s", message) }
	if refused, ok := errors.AsType[*netguard.RefusedError](err); ok {
		return down(ReasonBlocked, "The server was not contacted, because "+plain.Line(refused.Error())+
			". Give it a public address, or send its tools with toolscore publish.")
	}
	if problem := tlsProblem(err); problem != "" {
		return down(ReasonTLS, "No secure connection could be made: "+problem)
	}
	dns, isDNS := errors.AsType[*net.DNSError](err)
	netErr, isNet := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, mcpwire.ErrTooLarge):
		return tooManyBytes()
	case errors.Is(err, mcpwire.ErrTooManyRedirects):
		return down(ReasonRedirects, fmt.Sprintf("The address redirects more than the limit of %d times. Use the endpoint's final URL.", MaxRedirects))
	case errors.Is(err, mcpwire.ErrBadRedirect):
		return down(ReasonRedirects, "The address redirects to something that is not an HTTP URL. Use the endpoint's final URL.")
	case errors.Is(err, mcpwire.ErrForeignEndpoint):
		return badReply("The server's event stream asks for messages to be sent to another origin, which clients refuse. Have it name a path on its own origin.")
	case errors.Is(err, context.Canceled):
		return down(ReasonCanceled, "The check was stopped before the server answered.")
	case isDNS && dns.IsNotFound:
		return down(ReasonDNS, "The host name has no address in DNS. Check its spelling and its DNS records.")
	case isDNS:
		return down(ReasonDNS, "The DNS lookup of the host name failed. Check that its name servers answer.")
	case errors.Is(err, context.DeadlineExceeded), isNet && netErr.Timeout():
		return down(ReasonTimeout, "The check timed out before the server finished answering. Check that it is running, and that it replies to initialize and tools/list promptly.")
	case errors.Is(err, syscall.ECONNREFUSED):
		return down(ReasonRefused, "The host refused the connection. Check that the server is running, and that the URL has the right port.")
	default:
		return down(ReasonConnection, "The connection failed before a whole reply arrived. Check the server's logs, and any proxy in front of it.")
	}
}

func tlsProblem(err error) string {
	invalid, isInvalid := errors.AsType[x509.CertificateInvalidError](err)
	op, isOp := errors.AsType[*net.OpError](err)
	switch {
	case isInvalid && invalid.Reason == x509.Expired:
		return "the TLS certificate has expired or is not valid yet. Renew it."
	case errors.As(err, new(x509.HostnameError)):
		return "the TLS certificate is for another host name. Get one that covers this name."
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "the TLS certificate is not trusted. Use one from a public authority, and send its whole chain."
	case errors.Is(err, http.ErrSchemeMismatch), errors.As(err, new(tls.RecordHeaderError)):
		return "the port does not speak TLS. Check the URL's scheme and port."
	case isOp && op.Op == "remote error":
		return "the server ended the TLS handshake. Check that it has a certificate for this name and offers TLS 1.2 or later."
	default:
		return ""
	}
}
