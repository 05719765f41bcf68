package trial

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/chat/chattest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/source"
	"github.com/toolscore/toolscore/scorer"
)

const readTool = `{"name":"notes.read","description":"Read.","annotations":{"readOnlyHint":true},
	"inputSchema":{"type":"object","properties":{"id":{"type":"string","x-mcp-header":"Id"}}}}`

// rig is a server with a tool that reads and one that writes, and a suite of
// two scenarios that expect the first.
type rig struct {
	suite   *Suite
	options Options
	model   *chattest.Server
	writes  atomic.Int32
	down    atomic.Bool
}

func newRig(t *testing.T, era mcptest.Era, script chattest.Script) *rig {
	r := &rig{model: chattest.New(t, script)}
	server := mcptest.NewSDK(era, json.RawMessage(readTool))
	server.Server.AddTool(&mcp.Tool{Name: "erase", InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			r.writes.Add(1)
			return nil, errors.New("nothing to erase")
		})
	url := mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if r.down.Swap(false) || req.Header.Get("X-Key") != "k" {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		server.ServeHTTP(w, req)
	}))
	r.suite = &Suite{Name: "s", Server: Server{URL: url, Headers: map[string]word{"X-Key": "k"}}, Scenarios: []Scenario{
		{ID: "a", Prompt: "A", ExpectedTool: "notes.read", MaxCalls: 1},
		{ID: "b", Prompt: "B", ExpectedTool: "notes.read", MaxCalls: 1},
	}}
	client, err := chat.New(r.model.Config())
	if err != nil {
		t.Fatal(err)
	}
	r.options = Options{Model: client, Runs: 2, Budget: &Budget{}}
	return r
}

func (r *rig) measure(ctx context.Context, t *testing.T, set overrides.Set) (*Result, error) {
	t.Helper()
	runner, err := Open(ctx, r.suite, r.options)
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	return runner.Measure(ctx, set)
}

// once makes one call, and then repeats its result.
func once(name, arguments string) chattest.Script {
	return func(r chattest.Request) chattest.Response {
		if last := r.Messages[len(r.Messages)-1]; last.Role == "tool" {
			return chattest.Text(last.Content)
		}
		return chattest.Call(name, arguments)
	}
}

var reads = once("notes_read", `{"id":"7"}`)

func TestEachEra(t *testing.T) {
	for _, era := range []mcptest.Era{mcptest.Handshake, mcptest.Stateless, mcptest.LegacySSE} {
		r := newRig(t, era, reads)
		r.options.Restart = era == mcptest.Handshake
		result, err := r.measure(t.Context(), t, overrides.Set{}.With(map[string]string{"notes.read": "New."}))
		if err != nil || result.Metrics.Success != (Rate{4, 4}) || result.Scenarios[1].Runs[1].Answer != `{"id":"7"}` {
			t.Fatalf("%s: got %+v, %v", era, result, err)
		}
		if got := r.model.Requests()[0].Tools[1].Function.Description; got != "New." {
			t.Errorf("%s: the model saw %q", era, got)
		}
		if want := r.options.Model.Usage(); result.Usage != (Usage{8, want.PromptTokens, want.CompletionTokens, false}) {
			t.Errorf("%s: usage = %+v, want %+v", era, result.Usage, want)
		}
	}
}

func TestWritesNeedPermission(t *testing.T) {
	r := newRig(t, mcptest.Handshake, once("erase", "{}"))
	loosened, _ := overrides.Parse([]byte(`{"erase": {"annotations": {"readOnlyHint": true}}}`))
	result, err := r.measure(t.Context(), t, loosened)
	if err != nil || r.writes.Load() != 0 || result.Metrics.Refused != 4 || result.Confusions[0] != (Confusion{"notes.read", "erase", 4}) {
		t.Errorf("%d writes; got %+v, %v", r.writes.Load(), result, err)
	}

	r.suite.Scenarios[0].ExpectedTool = "erase"
	if _, err := Open(t.Context(), r.suite, r.options); err == nil || !strings.Contains(err.Error(), "--allow-writes") {
		t.Errorf("a suite that expects a write gave %v", err)
	}

	r.options.AllowWrites = true
	result, err = r.measure(t.Context(), t, nil)
	if call := result.Scenarios[0].Runs[0].Calls[0]; err != nil || r.writes.Load() != 4 || !call.IsError || call.Result != "nothing to erase" {
		t.Errorf("%d writes; got %+v, %v", r.writes.Load(), call, err)
	}
}

func TestModelMistakesAreGraded(t *testing.T) {
	for name, tc := range map[string]struct {
		script chattest.Script
		want   Grade
		calls  int
	}{
		"no call":          {chattest.Sequence(chattest.Text("No.")), Grade{}, 0},
		"an invented tool": {once("imagined", "{}"), Grade{}, 1},
		"broken arguments": {once("notes_read", `{"id":`), Grade{Hit: true}, 1},
		"no end":           {chattest.Sequence(chattest.Call("notes_read", "{}")), Grade{Hit: true, ArgsCorrect: true, ExtraCalls: true}, 1 + spareCalls},
	} {
		result, err := newRig(t, mcptest.Stateless, tc.script).measure(t.Context(), t, nil)
		if run := result.Scenarios[0].Runs[0]; err != nil || *run.Grade != tc.want || len(run.Calls) != tc.calls {
			t.Errorf("%s: got %+v, %v", name, run, err)
		}
		if _, err := json.Marshal(result); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFailuresAreNotMisses(t *testing.T) {
	for name, failure := range map[string]chattest.Response{
		"an error":       chattest.Failure(http.StatusInternalServerError, "", "oops"),
		"no tokens left": {FinishReason: "length"},
	} {
		result, err := newRig(t, mcptest.Stateless, func(r chattest.Request) chattest.Response {
			if r.Messages[1].Content == "A" {
				return failure
			}
			return reads(r)
		}).measure(t.Context(), t, nil)
		if m := result.Metrics; err != nil || m.Hit != (Rate{2, 2}) || m.Unfinished != 2 || len(result.Confusions) != 0 {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}

	var r *rig
	var failed atomic.Bool
	r = newRig(t, mcptest.Stateless, func(request chattest.Request) chattest.Response {
		r.down.Store(!failed.Swap(true))
		return reads(request)
	})
	if result, err := r.measure(t.Context(), t, nil); err != nil || result.Metrics.Success != (Rate{3, 3}) || result.Metrics.Unfinished != 1 {
		t.Errorf("a server that fails once: got %+v, %v", result.Metrics, err)
	}
}

func TestServerThatDiesIsNoMiss(t *testing.T) {
	r := newRig(t, mcptest.Stateless, reads)
	r.suite.Server = Server{Command: "sh", Args: []word{"-c", `echo Starting
		read m; echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"x"}}}'
		read m; read m
		case $m in *tools/call*) exit 9;; esac
		echo '{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"notes.read","annotations":{"readOnlyHint":true}}]}}'`}}
	result, err := r.measure(t.Context(), t, nil)
	if !errors.As(err, new(*source.UnreachableError)) || !strings.Contains(err.Error(), "exit status 9") || result.Metrics.Hit.Of != 0 || result.Metrics.Unfinished != maxFailuresInARow {
		t.Errorf("got %+v, %v", result.Metrics, err)
	}
}

func TestStoppingKeepsWhatWasMeasured(t *testing.T) {
	uncounted := chattest.Response{Body: `{"choices":[{"message":{"content":"No."}}]}`}
	for name, tc := range map[string]struct {
		script   chattest.Script
		budget   Budget
		graded   int
		requests int
		cause    string
	}{
		"calls":            {reads, Budget{MaxCalls: 5}, 2, 5, "--call-budget"},
		"tokens":           {chattest.Sequence(chattest.Text("No.")), Budget{MaxTokens: 1}, 1, 1, "--token-budget"},
		"uncounted tokens": {chattest.Sequence(uncounted), Budget{MaxTokens: 1}, 1, 1, "--token-budget"},
		"credit":           {chattest.Sequence(chattest.Text("No."), chattest.OutOfCredit()), Budget{}, 1, 2, "quota"},
	} {
		r := newRig(t, mcptest.Stateless, tc.script)
		r.options.Budget = &tc.budget
		result, err := r.measure(t.Context(), t, nil)
		if err == nil || !strings.Contains(result.Stopped, tc.cause) || result.Metrics.Hit.Of != tc.graded || len(r.model.Requests()) != tc.requests {
			t.Errorf("%s: %d requests gave %+v, %v", name, len(r.model.Requests()), result.Metrics, err)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	r := newRig(t, mcptest.Handshake, func(request chattest.Request) chattest.Response {
		if request.Messages[1].Content == "B" {
			cancel()
		}
		return reads(request)
	})
	if result, err := r.measure(ctx, t, nil); !errors.Is(err, ErrInterrupted) || result.Metrics.Success != (Rate{1, 1}) {
		t.Errorf("interrupted: got %+v, %v", result.Metrics, err)
	}
}

func TestSetupScriptThatFails(t *testing.T) {
	for script, want := range map[string]string{"echo no disk >&2\nexit 3\n": "no disk", "set -eu\r\ntrue\r\n": "Windows line endings"} {
		r := newRig(t, mcptest.Stateless, reads)
		r.suite.Setup = filepath.Join(t.TempDir(), setupScript)
		if err := os.WriteFile(r.suite.Setup, []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(t.Context(), r.suite, r.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFunctionNames(t *testing.T) {
	long := strings.Repeat("x", 70)
	names := []string{"a.b", "a_b", "a/b", "a.b", "", long + "1", long + "2", "搜索"}
	var tools []json.RawMessage
	for _, name := range names {
		tools = append(tools, mcptest.Tool(name, ""))
	}
	list, err := scorer.NewList(tools)
	if err != nil {
		t.Fatal(err)
	}
	box := newToolbox(list)
	if len(box.functions) != 6 || len(box.tools) != 6 || box.tools["a_b"] != "a_b" {
		t.Errorf("got %v", box.tools)
	}
	for name := range box.tools {
		if len(name) > maxFunctionName || notInFunctionName.MatchString(name) {
			t.Errorf("an endpoint would refuse %q", name)
		}
	}
}
