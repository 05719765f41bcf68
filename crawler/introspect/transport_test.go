package introspect_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/status"
)

// spy records what view makes of each request to its handler.
type spy struct {
	http.Handler
	view func(r *http.Request, body string) string

	mu   sync.Mutex
	seen []string
}

func (s *spy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(strings.NewReader(string(body)))
	s.mu.Lock()
	s.seen = append(s.seen, s.view(r, string(body)))
	s.mu.Unlock()
	s.Handler.ServeHTTP(w, r)
}

func (s *spy) take() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	seen := s.seen
	s.seen = nil
	return seen
}

func TestHintedCheckMakesNoSpareRequest(t *testing.T) {
	for era, want := range map[mcptest.Era][]string{
		mcptest.Handshake: {"POST initialize {}", "POST 2025-11-25 notifications/initialized", "POST 2025-11-25 tools/list", "DELETE 2025-11-25"},
		mcptest.Stateless: {"POST 2026-07-28 server/discover {}", "POST 2026-07-28 tools/list {}"},
		mcptest.LegacySSE: {"GET", "POST initialize {}", "POST notifications/initialized", "POST tools/list"},
	} {
		server := &spy{Handler: mcptest.NewSDK(era, mcptest.Tools(1)...), view: func(r *http.Request, body string) string {
			words := []string{r.Method, r.Header.Get(mcpwire.HeaderVersion)}
			for _, m := range mcpwire.Parse([]byte(body)) {
				words = append(words, m.Method, m.Params.Get("capabilities").Raw, m.Params.Get(`_meta.io\.modelcontextprotocol/clientCapabilities`).Raw)
			}
			return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
		}}
		target := introspect.Target{URL: mcptest.Serve(t, server)}
		for range 2 {
			server.take()
			result, err := introspect.HTTP(t.Context(), newClient(t), target)
			if err != nil {
				t.Fatal(err)
			}
			target.Hint = result.Hint
		}
		if got := server.take(); !slices.Equal(got, want) {
			t.Errorf("%s: requests = %q, want %q", era, got, want)
		}
	}
}

func TestStaleHandshakeHint(t *testing.T) {
	result, err := introspect.HTTP(t.Context(), newClient(t), introspect.Target{
		URL:  mcptest.Serve(t, mcptest.NewRaw(mcptest.Tools(2)...).SetStateless(true).SetInstructions("Be brief.")),
		Hint: introspect.Hint{Transport: introspect.TransportHTTP, Protocol: "2025-06-18"},
	})
	if wantTools(t, result, err, mcptest.Tools(2)); result.Hint.Protocol != "2026-07-28" || result.Instructions != "Be brief." {
		t.Errorf("got %+v", result)
	}
}

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	secrets := func(r *http.Request, _ string) string { return r.Header.Get("Authorization") + r.Header.Get("X-Key") }
	for _, code := range []int{http.StatusMovedPermanently, http.StatusFound, http.StatusTemporaryRedirect} {
		for _, era := range []mcptest.Era{mcptest.Handshake, mcptest.LegacySSE} {
			elsewhere := &spy{Handler: mcptest.NewSDK(era, mcptest.Tools(1)...), view: secrets}
			routes := http.NewServeMux()
			routes.Handle("/mcp", http.RedirectHandler("/next", code))
			routes.Handle("/next", http.RedirectHandler(mcptest.Serve(t, elsewhere), code))
			home := &spy{Handler: routes, view: secrets}

			result, err := introspect.HTTP(t.Context(), newClient(t), introspect.Target{
				URL: mcptest.Serve(t, home), Header: http.Header{"Authorization": {"a"}, "x-key": {"b"}},
			})
			if err != nil || len(result.Tools) != 1 {
				t.Fatalf("%d to %s: %v", code, era, err)
			}
			if got := slices.Compact(home.take()); !slices.Equal(got, []string{"ab"}) {
				t.Errorf("%d to %s: the origin saw %q", code, era, got)
			}
			if got := slices.Compact(elsewhere.take()); !slices.Equal(got, []string{""}) {
				t.Errorf("%d to %s: the other origin saw %q", code, era, got)
			}
		}
	}
}

func stream(w http.ResponseWriter, format string, args ...any) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, format, args...)
	_ = http.NewResponseController(w).Flush()
}

func TestLegacyEndpointOnAnotherOriginIsRefused(t *testing.T) {
	other := mcptest.NewRaw()
	otherURL := mcptest.Serve(t, other)
	_, err := check(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			w.WriteHeader(http.StatusMethodNotAllowed)
			return
		}
		stream(w, "event: endpoint\ndata: %s\n\n", otherURL)
	}))
	if wantFailure(t, err, status.Invalid, introspect.ReasonBadReply); other.Requests() != 0 {
		t.Error("the other origin was contacted")
	}
}

func TestStreamThatPingsAndStaysOpen(t *testing.T) {
	pong := make(chan string, 1)
	list := intercept("tools/list", func(w http.ResponseWriter, r *http.Request, m mcpwire.Message) {
		stream(w, "data: not JSON\n\ndata: %s\n\ndata: %s\n\n", mcpwire.Notification("notifications/message"), mcpwire.Request(2, "ping", []byte("{}")))
		stream(w, "data: %s\n\n", mcpwire.Response(m.ID.Raw, `{"tools":[`+<-pong+`]}`))
		<-r.Context().Done()
	})
	result, err := check(t, &spy{Handler: list, view: func(_ *http.Request, body string) string {
		if strings.Contains(body, `"result"`) {
			pong <- body
		}
		return ""
	}})
	if err != nil || string(result.Tools[0]) != `{"jsonrpc":"2.0","id":2,"result":{}}` {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestStreamIsResumed(t *testing.T) {
	posts := intercept("tools/list", func(w http.ResponseWriter, _ *http.Request, m mcpwire.Message) {
		stream(w, "id: %s\nretry: 1\ndata:\n\n", m.ID.Raw)
	})
	result, err := check(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			stream(w, "data: %s\n\n", mcpwire.Response(r.Header.Get("Last-Event-ID"), fmt.Sprintf(`{"tools":[%s]}`, mcptest.Tools(1)[0])))
			return
		}
		posts(w, r)
	}))
	wantTools(t, result, err, mcptest.Tools(1))
}

func TestOddOpenings(t *testing.T) {
	fail := func(code int) func(http.ResponseWriter, *http.Request, mcpwire.Message) {
		return func(w http.ResponseWriter, _ *http.Request, _ mcpwire.Message) { w.WriteHeader(code) }
	}
	for name, server := range map[string]http.Handler{
		"discover crashes it":     intercept("server/discover", fail(http.StatusInternalServerError)),
		"discover drops the line": intercept("server/discover", func(http.ResponseWriter, *http.Request, mcpwire.Message) { panic(http.ErrAbortHandler) }),
		"discover is forbidden":   intercept("server/discover", fail(http.StatusForbidden)),
		"no notifications":        intercept("notifications/initialized", fail(http.StatusBadRequest)),
		"one old version": intercept("initialize", func(w http.ResponseWriter, _ *http.Request, m mcpwire.Message) {
			if m.Params.Get("protocolVersion").Str != "2025-03-26" {
				fmt.Fprint(w, `{"jsonrpc":"2.0","id":null,"error":{"code":-32602,"message":"no","data":{"supported":["2024-11-05","2025-03-26"]}}}`)
				return
			}
			fmt.Fprintf(w, `{"id":"%s","result":{"protocolVersion":"2025-03-26","capabilities":{"tools":{}}}}`, m.ID.Raw)
		}),
	} {
		t.Run(name, func(t *testing.T) {
			result, err := check(t, server)
			wantTools(t, result, err, mcptest.Tools(1))
		})
	}
}

func TestConnectionClosedWhileIdleIsNoFailure(t *testing.T) {
	var requests atomic.Int32
	server := mcptest.NewRaw(mcptest.Tools(1)...).SetStateless(true)
	result, err := check(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 2 {
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	}))
	wantTools(t, result, err, mcptest.Tools(1))
}

func TestSlowStatelessServerGetsASecondChance(t *testing.T) {
	t.Parallel()
	var woken atomic.Bool
	server := mcptest.NewRaw(mcptest.Tools(1)...).SetStateless(true)
	result, err := check(t, &spy{view: func(*http.Request, string) string { return "" }, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !woken.Swap(true) {
			<-r.Context().Done()
		}
		server.ServeHTTP(w, r)
	})})
	wantTools(t, result, err, mcptest.Tools(1))
	wantNotes(t, result)
}

func TestProbeOrigin(t *testing.T) {
	for _, era := range []mcptest.Era{mcptest.Handshake, mcptest.Stateless, mcptest.LegacySSE} {
		for _, guarded := range []bool{true, false} {
			server := mcptest.NewSDK(era)
			url := mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if guarded && r.Header.Get("Origin") != "" {
					w.WriteHeader(http.StatusForbidden)
					return
				}
				r.Header.Del("Origin")
				server.ServeHTTP(w, r)
			}))
			if refused, err := introspect.ProbeOrigin(t.Context(), newClient(t), introspect.Target{URL: url}); refused != guarded || err != nil {
				t.Errorf("%s, guarded %t: got %t, %v", era, guarded, refused, err)
			}
		}
	}
	private := mcptest.Serve(t, mcptest.NewRaw().SetBehavior(mcptest.AuthRequired))
	_, err := introspect.ProbeOrigin(t.Context(), newClient(t), introspect.Target{URL: private})
	wantFailure(t, err, status.AuthRequired, introspect.ReasonSignIn)
}

func TestNoGoroutineIsLeft(t *testing.T) {
	before := runtime.NumGoroutine()
	t.Run("checks", func(t *testing.T) {
		for _, server := range []http.Handler{
			mcptest.NewSDK(mcptest.LegacySSE), mcptest.NewSDK(mcptest.Handshake),
			mcptest.NewRaw().SetBehavior(mcptest.Drip), mcptest.NewRaw().SetBehavior(mcptest.Hang),
		} {
			ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
			_, _ = introspect.HTTP(ctx, newClient(t), introspect.Target{URL: mcptest.Serve(t, server)})
			cancel()
		}
	})
	eventually(t, "the goroutines have ended", func() bool { return runtime.NumGoroutine() <= before })
}
