package mcptest

import (
	"compress/gzip"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// Behavior is a way for a [Raw] server to act.
type Behavior string

// Behaviors under which a check still succeeds.
const (
	Normal            Behavior = "normal"
	EventStream       Behavior = "event-stream"         // replies are event streams
	Gzip              Behavior = "gzip"                 // replies are compressed
	Redirect          Behavior = "redirect"             // 307 to the same path with ?moved
	SilentDiscover    Behavior = "silent-discover"      // server/discover gets no answer
	StuckCursor       Behavior = "stuck-cursor"         // every page is the whole list, with one cursor
	EmptyCursorEnds   Behavior = "empty-cursor-ends"    // the last page's cursor is ""
	EmptyCursorGoesOn Behavior = "empty-cursor-goes-on" // the cursor of page 2 is ""
	NoToolsCapability Behavior = "no-tools-capability"  // the list is empty, whatever the tools
)

// Behaviors under which a check fails.
const (
	AuthRequired   Behavior = "auth-required" // 401
	RateLimited    Behavior = "rate-limited"  // 429, with a Retry-After of [RetryAfter]
	ServerError    Behavior = "server-error"  // 502
	BotChallenge   Behavior = "bot-challenge"
	Reset          Behavior = "reset" // the connection is dropped
	Hang           Behavior = "hang"  // nothing is ever answered
	Drip           Behavior = "drip"  // the list comes a byte at a time, and never ends
	RedirectLoop   Behavior = "redirect-loop"
	WebPage        Behavior = "web-page"
	NotFound       Behavior = "not-found"
	PlainJSON      Behavior = "plain-json"       // an ordinary JSON API
	BrokenJSON     Behavior = "broken-json"      // the list is cut short
	ListError      Behavior = "list-error"       // tools/list gets a JSON-RPC error
	LaterPageFails Behavior = "later-page-fails" // page 2 gets a JSON-RPC error
	Endless        Behavior = "endless"          // the list pours out and never ends
	GzipBomb       Behavior = "gzip-bomb"        // a small body that expands past the limit
	EndlessPages   Behavior = "endless-pages"    // empty pages, each with a new cursor
)

// RetryAfter is the wait that a [RateLimited] server asks for.
const RetryAfter = 2 * time.Minute

// Behaviors maps every behavior to the status that a check of it ends in.
func Behaviors() map[Behavior]status.Status {
	all := map[Behavior]status.Status{}
	for s, behaviors := range map[status.Status][]Behavior{
		status.OK:           {Normal, EventStream, Gzip, Redirect, SilentDiscover, StuckCursor, EmptyCursorEnds, EmptyCursorGoesOn, NoToolsCapability},
		status.AuthRequired: {AuthRequired},
		status.RateLimited:  {RateLimited},
		status.Unreachable:  {ServerError, BotChallenge, Reset, Hang, Drip, RedirectLoop},
		status.NotMCP:       {WebPage, NotFound, PlainJSON},
		status.Invalid:      {BrokenJSON, ListError, LaterPageFails},
		status.TooLarge:     {Endless, GzipBomb, EndlessPages},
	} {
		for _, b := range behaviors {
			all[b] = s
		}
	}
	return all
}

// refuse acts out the behaviors that never get as far as JSON-RPC, and reports
// whether b is one.
func (b Behavior) refuse(w http.ResponseWriter, r *http.Request) bool {
	reply := func(code int, contentType, body string) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}
	switch b {
	case AuthRequired:
		w.Header().Set("WWW-Authenticate", `Bearer realm="mcp"`)
		reply(http.StatusUnauthorized, "application/json", `{"error":"invalid_token"}`)
	case RateLimited:
		w.Header().Set("Retry-After", strconv.Itoa(int(RetryAfter.Seconds())))
		reply(http.StatusTooManyRequests, "text/plain", "Slow down.")
	case ServerError:
		reply(http.StatusBadGateway, "text/html", "<html><h1>Bad Gateway</h1></html>")
	case BotChallenge:
		w.Header().Set("Cf-Mitigated", "challenge")
		reply(http.StatusForbidden, "text/html", "<html><title>Just a moment...</title></html>")
	case WebPage:
		reply(http.StatusOK, "text/html", "<!doctype html><title>Welcome</title><h1>Welcome</h1>")
	case NotFound:
		reply(http.StatusNotFound, "text/plain", "Not found.")
	case PlainJSON:
		reply(http.StatusOK, "application/json", `{"status":"ok"}`)
	case Reset:
		panic(http.ErrAbortHandler)
	case Hang:
		<-r.Context().Done()
	case RedirectLoop, Redirect:
		if b == Redirect && r.URL.Query().Has("moved") {
			return false
		}
		w.Header().Set("Location", "?moved")
		w.WriteHeader(http.StatusTemporaryRedirect)
	default:
		return false
	}
	return true
}

// spoil acts out the behaviors that ruin the body of a tool list, and reports
// whether b is one.
func (b Behavior) spoil(w http.ResponseWriter, r *http.Request, id string) bool {
	if b != BrokenJSON && b != Drip && b != Endless && b != GzipBomb {
		return false
	}
	w.Header().Set("Content-Type", "application/json")
	var out io.Writer = w
	if b == GzipBomb {
		w.Header().Set("Content-Encoding", "gzip")
		compressed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		defer compressed.Close()
		out = compressed
	}
	_, err := io.WriteString(out, `{"jsonrpc":"2.0","id":`+id+`,"result":{"tools":[`)

	switch b {
	case Drip:
		for {
			_, _ = io.WriteString(w, " ")
			_ = http.NewResponseController(w).Flush()
			if !sleep(r.Context(), 100*time.Millisecond) {
				break
			}
		}
	case Endless, GzipBomb:
		padding := strings.Repeat(" ", 64<<10)
		for sent := 0; err == nil && (b == Endless || sent < scorer.MaxListBytes+1<<20); sent += len(padding) {
			_, err = io.WriteString(out, padding)
		}
		_, _ = io.WriteString(out, "]}}")
	}
	return true
}
