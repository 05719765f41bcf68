package mcptest

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
)

// Raw is a Streamable HTTP server that lists exactly the JSON it is given. It
// holds no goroutine and answers at any path, so thousands can share one
// listener. Its methods may be called while it serves.
type Raw struct {
	lists, requests atomic.Int64

	mu       sync.Mutex
	settings settings
}

type settings struct {
	tools              []json.RawMessage
	name, instructions string
	cacheScope         string
	behavior           Behavior
	pageSize           int
	delay              time.Duration
	stateless          bool
	onList             func(ctx context.Context, page int)
}

// NewRaw returns a well-behaved server of the handshake era, named "mcptest".
func NewRaw(tools ...json.RawMessage) *Raw {
	return &Raw{settings: settings{tools: tools, name: "mcptest", behavior: Normal}}
}

func (s *Raw) set(change func(*settings)) *Raw {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.settings)
	return s
}

// SetTools replaces the tools.
func (s *Raw) SetTools(tools ...json.RawMessage) *Raw {
	return s.set(func(c *settings) { c.tools = tools })
}

// SetName sets what the server calls itself.
func (s *Raw) SetName(name string) *Raw { return s.set(func(c *settings) { c.name = name }) }

// SetInstructions sets the server's instructions.
func (s *Raw) SetInstructions(text string) *Raw {
	return s.set(func(c *settings) { c.instructions = text })
}

// SetCacheScope marks the list "private" or "public".
func (s *Raw) SetCacheScope(scope string) *Raw {
	return s.set(func(c *settings) { c.cacheScope = scope })
}

// SetBehavior switches the server to b.
func (s *Raw) SetBehavior(b Behavior) *Raw { return s.set(func(c *settings) { c.behavior = b }) }

// SetPageSize sets how many tools a page holds. 0 means all of them.
func (s *Raw) SetPageSize(n int) *Raw { return s.set(func(c *settings) { c.pageSize = n }) }

// SetDelay makes each tools/list take d.
func (s *Raw) SetDelay(d time.Duration) *Raw { return s.set(func(c *settings) { c.delay = d }) }

// SetStateless makes the server speak 2026-07-28 only, or the handshake only.
func (s *Raw) SetStateless(stateless bool) *Raw {
	return s.set(func(c *settings) { c.stateless = stateless })
}

// OnList sets a hook that runs for each tools/list, after the page (counted
// from 1) has been chosen and before it is sent. It may block, to hold a stale
// reply, or change the server, to alter the list between pages.
func (s *Raw) OnList(hook func(ctx context.Context, page int)) *Raw {
	return s.set(func(c *settings) { c.onList = hook })
}

// Lists counts the tools/list requests so far, one for each page.
func (s *Raw) Lists() int { return int(s.lists.Load()) }

// Requests counts all HTTP requests so far.
func (s *Raw) Requests() int { return int(s.requests.Load()) }

func (s *Raw) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.requests.Add(1)
	s.mu.Lock()
	c := s.settings
	s.mu.Unlock()

	// A request's context ends with its connection only once its body is read.
	body, _ := io.ReadAll(r.Body)
	if c.behavior.refuse(w, r) {
		return
	}
	messages := mcpwire.Parse(body)
	if r.Method != http.MethodPost || len(messages) != 1 {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	switch m := messages[0]; {
	case !m.IsRequest():
		w.WriteHeader(http.StatusAccepted)
	case m.Method == "server/discover" && c.behavior == SilentDiscover:
		<-r.Context().Done()
	case m.Method == "server/discover" && c.stateless, m.Method == "initialize" && !c.stateless:
		c.write(w, mcpwire.Response(m.ID.Raw, c.greeting()))
	case m.Method == "tools/list":
		s.lists.Add(1)
		c.list(w, r, m)
	default:
		c.write(w, mcpwire.ErrorResponse(m.ID.Raw, mcpwire.CodeMethodNotFound, "Method not found"))
	}
}

func (c settings) greeting() string {
	capabilities := `{"tools":{}}`
	if c.behavior == NoToolsCapability {
		capabilities = `{"prompts":{}}`
	}
	info := fmt.Sprintf(`{"name":%s,"version":"1.0.0"}`, mcpwire.Quote(c.name))
	era := fmt.Sprintf(`"protocolVersion":%q,"serverInfo":%s`, mcpwire.HandshakeVersion, info)
	if c.stateless {
		era = fmt.Sprintf(`"resultType":"complete","supportedVersions":[%q],"_meta":{"io.modelcontextprotocol/serverInfo":%s}`, mcpwire.StatelessVersion, info)
	}
	return fmt.Sprintf(`{%s,"capabilities":%s,"instructions":%s}`, era, capabilities, mcpwire.Quote(c.instructions))
}

func (c settings) list(w http.ResponseWriter, r *http.Request, m mcpwire.Message) {
	cursor := m.Params.Get("cursor")
	number, _ := strconv.Atoi(cursor.Str)
	if number = max(number, 1); c.behavior == EmptyCursorGoesOn && cursor.Raw == `""` {
		number = 2
	}
	if c.onList != nil {
		c.onList(r.Context(), number)
	}
	switch {
	case !sleep(r.Context(), c.delay), c.behavior.spoil(w, r, m.ID.Raw):
	case c.behavior == NoToolsCapability:
		c.write(w, mcpwire.ErrorResponse(m.ID.Raw, mcpwire.CodeMethodNotFound, "Method not found"))
	case c.behavior == ListError, c.behavior == LaterPageFails && number > 1:
		c.write(w, mcpwire.ErrorResponse(m.ID.Raw, mcpwire.CodeInternal, "the database is away"))
	default:
		c.write(w, mcpwire.Response(m.ID.Raw, c.page(number)))
	}
}

func (c settings) page(number int) string {
	size := c.pageSize
	if size == 0 && c.behavior == EmptyCursorGoesOn {
		size = (len(c.tools) + 1) / 2
	} else if size == 0 {
		size = len(c.tools)
	}
	end := min(number*size, len(c.tools))
	tools, next := c.tools[min((number-1)*size, end):end], strconv.Itoa(number+1)
	more := end < len(c.tools)
	switch {
	case c.behavior == StuckCursor:
		tools, next, more = c.tools, "stuck", true
	case c.behavior == EndlessPages:
		tools, more = nil, true
	case c.behavior == LaterPageFails:
		more = true
	case c.behavior == EmptyCursorEnds && !more, c.behavior == EmptyCursorGoesOn && more && number == 1:
		next, more = "", true
	}

	var b strings.Builder
	b.WriteString(`{"tools":[`)
	for i, tool := range tools {
		if i > 0 {
			b.WriteByte(',')
		}
		b.Write(tool)
	}
	b.WriteByte(']')
	if more {
		fmt.Fprintf(&b, `,"nextCursor":%q`, next)
	}
	if c.cacheScope != "" {
		fmt.Fprintf(&b, `,"cacheScope":%q`, c.cacheScope)
	}
	b.WriteByte('}')
	return b.String()
}

func (c settings) write(w http.ResponseWriter, message []byte) {
	w.Header().Set("Content-Type", "application/json")
	switch c.behavior {
	case EventStream:
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, ": hello\n\nevent: message\ndata: %s\n\n", strings.ReplaceAll(string(message), "\n", "\ndata: "))
	case Gzip:
		w.Header().Set("Content-Encoding", "gzip")
		compressed := gzip.NewWriter(w)
		_, _ = compressed.Write(message)
		_ = compressed.Close()
	default:
		_, _ = w.Write(message)
	}
}

// sleep reports whether d passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	if d == 0 {
		return true
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
