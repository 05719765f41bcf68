package introspect

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

const (
	// maxRefusalBytes is enough of an error page to tell what it is.
	maxRefusalBytes = 64 << 10
	maxRetryAfter   = 24 * time.Hour
)

func signInNeeded() *Error {
	return fail(status.AuthRequired, ReasonSignIn, "The server is up, and asks for sign-in before it lists its tools. "+
		"Its owner can capture them with --header, and send them to a registry with toolscore publish.")
}

// refusal explains a reply to method that is an HTTP error or a web page.
func refusal(method string, resp *http.Response) *Error {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxRefusalBytes)) // the status says enough without it
	failure := classifyReply(method, resp, body)
	if resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode == http.StatusServiceUnavailable {
		failure.RetryAfter = retryAfter(resp.Header.Get("Retry-After"), time.Now())
	}
	return failure
}

func classifyReply(method string, resp *http.Response, body []byte) *Error {
	code, page := resp.StatusCode, isWebPage(resp, body)
	switch {
	case code == http.StatusTooManyRequests && !challengeHeader(resp):
		return fail(status.RateLimited, ReasonRateLimit, "The server answered HTTP 429: too many requests. Try again later, or raise its limit for listing tools.")
	case challengeHeader(resp) || page && code >= 400 && challengePage(body):
		return fail(status.Unreachable, ReasonBotChallenge, "A bot challenge stands in front of the server, and no MCP client can pass one. Exempt the MCP path from bot protection.")
	case code == http.StatusUnauthorized, code == http.StatusForbidden && resp.Header.Get("WWW-Authenticate") != "":
		return signInNeeded()
	case code == http.StatusForbidden && page:
		return fail(status.Unreachable, ReasonForbidden, "The address answered HTTP 403 with a web page, as a firewall does. Let MCP clients through, or answer 401 if they must sign in.")
	case code == http.StatusForbidden:
		return fail(status.AuthRequired, ReasonForbidden, "The server is up, but answered HTTP 403: it does not list its tools to this client. "+
			"Its owner can capture them with --header, and send them to a registry with toolscore publish.")
	case code == http.StatusPaymentRequired:
		return fail(status.AuthRequired, ReasonPayment, "The server answered HTTP 402: it asks for payment before it lists its tools. Its owner can send them to a registry with toolscore publish.")
	}
	if messages := mcpwire.Parse(body); len(messages) > 0 && messages[0].Error.IsObject() && code <= http.StatusInternalServerError {
		return rpcFailure(method, messages[0].Error)
	}
	switch {
	case code >= 500 && code != http.StatusNotImplemented, code == http.StatusRequestTimeout:
		return fail(status.Unreachable, ReasonServerError, "The server answered HTTP %d. Check its logs, and any proxy in front of it.", code)
	case code == http.StatusNotFound || code == http.StatusGone:
		return fail(status.NotMCP, ReasonNotFound, "The address answered HTTP %d: nothing is there. Check the path, which often ends in /mcp or /sse.", code)
	case page:
		return fail(status.NotMCP, ReasonWebPage, "The address is a web page, not an MCP endpoint. Use the URL that MCP clients connect to, which often ends in /mcp or /sse.")
	default:
		return fail(status.NotMCP, ReasonNotJSONRPC, "The address answered %s with HTTP %d and no MCP reply. Use the URL that MCP clients connect to.", method, code)
	}
}

// malformed explains data that sets out to be JSON-RPC and is not valid JSON.
// It returns nil for anything else.
func malformed(data []byte) *Error {
	data = bytes.TrimSpace(data)
	ends := string(data[:min(len(data), 100)]) + string(data[max(0, len(data)-100):])
	if !strings.HasPrefix(ends, "{") || !strings.Contains(ends, `"jsonrpc"`) && !strings.HasPrefix(ends, `{"result"`) {
		return nil
	}
	_, err := scorer.ParseList(data)
	if limit, ok := errors.AsType[*scorer.LimitError](err); ok {
		return overLimit(limit.Limit)
	}
	if syntax, ok := errors.AsType[*scorer.SyntaxError](err); ok {
		return badReply("The server's reply is not valid JSON, at line %d, column %d. Check how it is encoded: NaN and Infinity are common causes.", syntax.Line, syntax.Column)
	}
	return nil
}

// isWebPage goes by the body where it can, because some frameworks label
// everything as HTML.
func isWebPage(resp *http.Response, body []byte) bool {
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return false
	}
	return mcpwire.MediaType(resp) == "text/html" || strings.HasPrefix(http.DetectContentType(body), "text/html")
}

// challengeHeader knows the marks of Cloudflare, Vercel and AWS WAF.
func challengeHeader(resp *http.Response) bool {
	for _, name := range []string{"Cf-Mitigated", "X-Vercel-Mitigated", "X-Amzn-Waf-Action"} {
		if mentions(resp.Header.Get(name), "challenge", "captcha") {
			return true
		}
	}
	return false
}

func challengePage(body []byte) bool {
	return mentions(string(body), "just a moment", "cf-chl", "cf_chl", "captcha", "checking your browser", "security checkpoint", "verify you are human")
}

// retryAfter reads a Retry-After header, which holds seconds or a date.
func retryAfter(value string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(value, 10, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(min(seconds, uint64(maxRetryAfter/time.Second))) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(date.Sub(now), 0), maxRetryAfter)
	}
	return 0
}
