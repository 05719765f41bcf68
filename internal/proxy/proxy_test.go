package proxy_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/proxy"
)

// upstream runs a proxy in front of some server.
type upstream func(context.Context, proxy.Config) error

func overStdio(command mcpwire.Command) upstream {
	return func(ctx context.Context, config proxy.Config) error { return proxy.Stdio(ctx, config, command) }
}

func overHTTP(t *testing.T, url string) upstream {
	client := &http.Client{Transport: &http.Transport{}}
	t.Cleanup(client.CloseIdleConnections)
	endpoint, err := mcpwire.NewEndpoint(client, url, nil)
	must(t, err)
	return func(ctx context.Context, config proxy.Config) error { return proxy.HTTP(ctx, config, endpoint) }
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type syncBuffer struct {
	mu sync.Mutex
	b  strings.Builder
}

func (s *syncBuffer) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.b.Write(p)
}

func (s *syncBuffer) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.b.String()
}

// connect joins a real client to a proxy.
func connect(t *testing.T, run upstream, file string, client *mcp.Client) (*mcp.ClientSession, *syncBuffer) {
	t.Helper()
	set, err := overrides.Parse([]byte(file))
	must(t, err)
	proxyIn, clientOut := io.Pipe()
	clientIn, proxyOut := io.Pipe()
	log, ended := new(syncBuffer), make(chan error, 1)
	go func() {
		ended <- run(context.WithoutCancel(t.Context()), proxy.Config{Overrides: set, In: proxyIn, Out: proxyOut, Log: log})
		_ = proxyOut.Close()
	}()
	session, err := client.Connect(t.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	t.Cleanup(func() {
		_ = session.Close()
		must(t, <-ended)
	})
	return session, log
}

func newClient(options *mcp.ClientOptions) *mcp.Client {
	if options == nil {
		options = &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}}
	}
	return mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options)
}

func receive[T any](t *testing.T, what string, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(30 * time.Second):
		t.Fatalf("timed out waiting for %s", what)
		panic("unreachable")
	}
}

func TestFilesystemDiffersOnlyByTheOverrides(t *testing.T) {
	dir := t.TempDir()
	command := mcptest.Filesystem(t, dir)
	process, err := mcpwire.Start(command, nil)
	must(t, err)
	direct, err := newClient(nil).Connect(t.Context(), &mcp.IOTransport{Reader: io.NopCloser(process), Writer: process}, nil)
	must(t, err)
	defer direct.Close()
	proxied, log := connect(t, overStdio(command),
		`{"read_text_file": "Read one file.", "write_file": {"title": "Save", "annotations": {"idempotentHint": false}}, "gone": "x"}`, newClient(nil))

	if !reflect.DeepEqual(direct.InitializeResult(), proxied.InitializeResult()) {
		t.Errorf("initialize gave %+v, want %+v", proxied.InitializeResult(), direct.InitializeResult())
	}
	want, err := direct.ListTools(t.Context(), nil)
	must(t, err)
	for _, tool := range want.Tools {
		switch tool.Name {
		case "read_text_file":
			tool.Description = "Read one file."
		case "write_file":
			tool.Title, tool.Annotations.IdempotentHint = "Save", false
		}
	}
	if got, err := proxied.ListTools(t.Context(), nil); err != nil || len(got.Tools) != 14 || !reflect.DeepEqual(got, want) {
		t.Errorf("the tools differ by more than the overrides (%v)", err)
	}
	if strings.Count(log.String(), "matches no tool") != 1 || !strings.Contains(log.String(), `"gone"`) {
		t.Errorf("want one warning, of the override that matches nothing:\n%s", log)
	}

	path, text := filepath.Join(dir, "notes.txt"), strings.Repeat("é \"line\"\r\n", 20_000)
	for _, params := range []*mcp.CallToolParams{
		{Name: "write_file", Arguments: map[string]string{"path": path, "content": text}},
		{Name: "read_text_file", Arguments: map[string]string{"path": path}},
		{Name: "list_directory", Arguments: map[string]string{"path": dir}},
		{Name: "read_text_file", Arguments: map[string]string{"path": filepath.Join(dir, "missing")}},
		{Name: "no_such_tool"},
	} {
		got, gotErr := proxied.CallTool(t.Context(), params)
		if saved, err := os.ReadFile(path); err != nil || string(saved) != text {
			t.Fatalf("the file was not written through the proxy (%v)", err)
		}
		want, wantErr := direct.CallTool(t.Context(), params)
		if !reflect.DeepEqual(got, want) || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
			t.Errorf("%s gave %+v, %v; want %+v, %v", params.Name, got, gotErr, want, wantErr)
		}
	}
}

func TestEverythingOnEachTransport(t *testing.T) {
	for name, start := range map[string]func(*testing.T) upstream{
		"stdio": func(t *testing.T) upstream { return overStdio(mcptest.Everything(t)) },
		"http":  func(t *testing.T) upstream { return overHTTP(t, mcptest.EverythingHTTP(t)) },
		"sse":   func(t *testing.T) upstream { return overHTTP(t, mcptest.EverythingSSE(t)) },
	} {
		t.Run(name, func(t *testing.T) {
			progress := make(chan float64, 10)
			session, _ := connect(t, start(t), `{"echo": "Say it back."}`, newClient(&mcp.ClientOptions{
				Capabilities:                &mcp.ClientCapabilities{},
				ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) { progress <- req.Params.Progress },
				ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
					return &mcp.ElicitResult{Action: "decline"}, nil
				},
			}))
			tools, err := session.ListTools(t.Context(), nil)
			if err != nil || tools.Tools[0].Description != "Say it back." {
				t.Fatalf("got %+v, %v", tools, err)
			}

			params := &mcp.CallToolParams{Name: "trigger-long-running-operation", Arguments: map[string]any{"duration": 0.1, "steps": 2}}
			params.SetProgressToken("p")
			_, err = session.CallTool(t.Context(), params)
			must(t, err)
			if first := receive(t, "progress", progress); first != 1 {
				t.Errorf("the first progress is %v", first)
			}

			// The server asks the client, and waits for the answer.
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "trigger-elicitation-request", Arguments: map[string]any{}})
			if text, _ := json.Marshal(result); err != nil || !strings.Contains(string(text), "decline") {
				t.Errorf("got %s, %v", text, err)
			}
		})
	}
}

func TestSDKServerOfEachEra(t *testing.T) {
	for era, protocol := range map[mcptest.Era]string{mcptest.Handshake: "2025-11-25", mcptest.Stateless: "2026-07-28", mcptest.LegacySSE: "2025-11-25"} {
		t.Run(string(era), func(t *testing.T) {
			server := mcptest.NewSDK(era, json.RawMessage(`{"name":"where","inputSchema":{"type":"object","properties":{
				"a.b":{"type":"object","properties":{"city":{"type":"string","x-mcp-header":"City"}}},"n":{"type":"integer","x-mcp-header":"N"}}}}`))
			began, canceled, changed := make(chan bool, 1), make(chan bool, 1), make(chan bool, 10)
			session, _ := connect(t, overHTTP(t, mcptest.Serve(t, server)), `{"where": "New.", "wait": "Later."}`, newClient(&mcp.ClientOptions{
				ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changed <- true },
			}))
			if got := session.InitializeResult().ProtocolVersion; got != protocol {
				t.Errorf("protocol = %s, want %s", got, protocol)
			}
			_, err := session.ListTools(t.Context(), nil)
			must(t, err)

			// A stateless server refuses a call whose headers do not mirror its arguments.
			const arguments = `{"a.b":{"city":"Zürich"},"n":7}`
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "where", Arguments: json.RawMessage(arguments)})
			if err != nil || result.Content[0].(*mcp.TextContent).Text != arguments {
				t.Fatalf("got %+v, %v", result, err)
			}

			server.Server.AddTool(&mcp.Tool{Name: "wait", InputSchema: json.RawMessage(`{"type":"object"}`)},
				func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
					began <- true
					<-ctx.Done()
					canceled <- true
					return nil, ctx.Err()
				})
			receive(t, "the notice of a changed list", changed)
			if tools, err := session.ListTools(t.Context(), nil); err != nil || tools.Tools[0].Description+tools.Tools[1].Description != "Later.New." {
				t.Errorf("got %+v, %v", tools, err)
			}

			ctx, cancel := context.WithCancel(t.Context())
			go func() { <-began; cancel() }()
			if _, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "wait"}); err == nil {
				t.Error("a canceled call succeeded")
			}
			receive(t, "the server to see the cancellation", canceled)
		})
	}
}

// pipe runs a proxy on fixed input.
func pipe(t *testing.T, run upstream, in ...string) (out, log string, err error) {
	t.Helper()
	set, err := overrides.Parse([]byte(`{"a": "New."}`))
	must(t, err)
	var stdout, stderr syncBuffer
	err = run(t.Context(), proxy.Config{Overrides: set, In: strings.NewReader(strings.Join(in, "\n")), Out: &stdout, Log: &stderr})
	return stdout.String(), stderr.String(), err
}

// With cat for a server, each line crosses the proxy in both directions.
func TestOnlyListResultsChange(t *testing.T) {
	const page = `"result":{"x":1e999,"tools":[null,{"name":"a","description":"%s","future":{"a": 1}}],"nextCursor":"c"}}`
	lines := func(listed string) []string {
		return []string{
			`{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"cursor":"b"},"unknown":true}`,
			`{"jsonrpc":"2.0","id":"1",` + fmt.Sprintf(page, "Old."),
			`{"jsonrpc":"2.0","id":1,` + fmt.Sprintf(page, listed),
			`not JSON`,
			`[{"jsonrpc":"2.0","id":2,"method":"tools/list"},{"jsonrpc":"2.0","id":3,"method":"future/method"}]`,
			`[ {"jsonrpc":"2.0","id":3,` + fmt.Sprintf(page, "Old.") + `, {"jsonrpc":"2.0","id":2,` + fmt.Sprintf(page, listed) + ` ]`,
			``,
		}
	}
	out, log, err := pipe(t, overStdio(mcpwire.Command{Args: []string{"cat"}}), lines("Old.")...)
	if want := strings.Join(lines("New."), "\n"); out != want || log != "" || err != nil {
		t.Errorf("got (%v, %q)\n%s\nwant\n%s", err, log, out, want)
	}
}

func TestServerThatFails(t *testing.T) {
	_, log, err := pipe(t, overStdio(mcpwire.Command{Args: []string{"sh", "-c", "echo no key >&2; exit 4"}}))
	if err == nil || !strings.Contains(err.Error(), "exit status 4") || log != "no key\n" {
		t.Errorf("got %v, with the log %q", err, log)
	}
}

func TestPagesOverHTTP(t *testing.T) {
	server := mcptest.NewRaw(mcptest.Tool("z", "Kept."), json.RawMessage("{\n\"name\": \"a\",\n\"inputSchema\": {\"type\": \"object\"}}")).SetPageSize(1)
	session, log := connect(t, overHTTP(t, mcptest.Serve(t, server)), `{"a": "New."}`, newClient(nil))
	var got []string
	for tool, err := range session.Tools(t.Context(), nil) {
		must(t, err)
		got = append(got, tool.Description)
	}
	if strings.Join(got, " ") != "Kept. New." || server.Lists() != 2 || log.String() != "" {
		t.Errorf("got %q in %d pages, with the log %q", got, server.Lists(), log)
	}
}

func TestHTTPFailuresBecomeResponses(t *testing.T) {
	for behavior, want := range map[mcptest.Behavior]string{
		mcptest.AuthRequired: "--header", mcptest.WebPage: "no MCP response", mcptest.Reset: "EOF", mcptest.NotFound: "404",
	} {
		url := mcptest.Serve(t, mcptest.NewRaw().SetBehavior(behavior)) + "?key=hunter2"
		out, log, err := pipe(t, overHTTP(t, url), `{"jsonrpc":"2.0","id":"x","method":"initialize"}`)
		if !strings.HasPrefix(out, `{"jsonrpc":"2.0","id":"x","error"`) || !strings.Contains(out, want) || strings.Contains(out+log, "hunter2") || err != nil {
			t.Errorf("%s: got %s, %v", behavior, out, err)
		}
	}
}

func TestSessionIsClosed(t *testing.T) {
	server := mcptest.NewSDK(mcptest.Handshake, mcptest.Tool("a", "Old."))
	out, _, err := pipe(t, overHTTP(t, mcptest.Serve(t, server)),
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`,
		`{"jsonrpc":"2.0","id":2,"method":"tools/list"}`)
	if !strings.Contains(out, `"New."`) || err != nil || server.Sessions() != 0 {
		t.Errorf("got %s, %v, with %d sessions open", out, err, server.Sessions())
	}
}

func TestLostSessionEndsTheProxy(t *testing.T) {
	server := mcptest.NewRaw()
	url := mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get(mcpwire.HeaderSession) != "" {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		w.Header().Set(mcpwire.HeaderSession, "s")
		server.ServeHTTP(w, r)
	}))
	in, client := io.Pipe()
	defer client.Close()
	go fmt.Fprintf(client, "%s\n%s\n", mcpwire.Request(1, "initialize", []byte("{}")), mcpwire.Request(2, "ping", []byte("{}")))
	var out syncBuffer
	err := overHTTP(t, url)(t.Context(), proxy.Config{In: in, Out: &out, Log: io.Discard})
	if err == nil || !strings.Contains(out.String(), `"id":2,"error"`) {
		t.Errorf("got %v, after\n%s", err, &out)
	}
}
