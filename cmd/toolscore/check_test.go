package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/chat/chattest"
	"github.com/toolscore/toolscore/internal/mcptest"
)

// TestCheckLiveServers runs the scripts that need a server, a registry or a model.
func TestCheckLiveServers(t *testing.T) {
	tools := []json.RawMessage{mcptest.Tool("list_notes", "List the notes, newest first."), mcptest.Tool("ping", "Check the link.")}
	notes := mcptest.NewRaw(tools...).SetName("notes").SetPageSize(1)
	registry := apptest.Start(t)
	registry.Import("notes", fmt.Sprintf("[%s,%s]", tools[0], tools[1]))
	addresses := map[string]string{
		"NOTES":   mcptest.Serve(t, notes),
		"SSE":     mcptest.Serve(t, mcptest.NewSDK(mcptest.LegacySSE, tools...)),
		"WEBPAGE": mcptest.Serve(t, mcptest.NewRaw().SetBehavior(mcptest.WebPage)),
		"PRIVATE": mcptest.Serve(t, behindToken(notes)),
		"PUBLIC": mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "" {
				t.Error("a token went to a server that it was not meant for")
			}
			notes.ServeHTTP(w, r)
		})),
		"REGISTRY": registry.URL,
		"MODEL":    chattest.New(t, chattest.Grader(4)).URL,
		"FLAKY": chattest.New(t, func(r chattest.Request) chattest.Response {
			if strings.Contains(r.Prompt(), `name: "ping"`) {
				return chattest.Text("I would rather not.")
			}
			return chattest.Grader(3)(r)
		}).URL,
		"KEY": chattest.APIKey,
	}
	params := scriptParams("testdata/live")
	params.Setup = func(env *testscript.Env) error {
		for name, address := range addresses {
			env.Setenv(name, address)
		}
		return nil
	}
	testscript.Run(t, params)
}

func behindToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer s3cret" {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// stdioServer is the script program "stdio-server [noisy|crash]". Its one
// tool's description is $GREETING and $TDQS_API_KEY.
func stdioServer() {
	if slices.Contains(os.Args, "crash") {
		fmt.Fprintln(os.Stderr, "fatal: \x1b[31mNOTES_DIR is not set")
		os.Exit(1)
	}
	if slices.Contains(os.Args, "noisy") {
		fmt.Println("Server started!")
	}
	tool := mcptest.Tool("greet", "Say "+os.Getenv("GREETING")+os.Getenv("TDQS_API_KEY")+".")
	for dec := json.NewDecoder(os.Stdin); ; {
		var request struct{ ID json.RawMessage }
		if dec.Decode(&request) != nil {
			return
		}
		if request.ID != nil {
			fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},`+
				`"serverInfo":{"name":"greeter","version":"1"},"tools":[%s]}}`+"\n", request.ID, tool)
		}
	}
}

func TestScoreRealServers(t *testing.T) {
	for tool, command := range map[string]string{
		"read_text_file": mcptest.CommandLine(mcptest.Filesystem(t, t.TempDir())),
		"browser_click":  mcptest.CommandLine(mcptest.Playwright(t)),
	} {
		t.Run(tool, func(t *testing.T) {
			out, err := exec.CommandContext(t.Context(), "toolscore", "score", "--command", command).CombinedOutput()
			if err != nil || !strings.Contains(string(out), "Overall") || !strings.Contains(string(out), "\n"+tool+" ") {
				t.Errorf("%v:\n%s", err, out)
			}
		})
	}
}

func TestActionScript(t *testing.T) {
	script, err := filepath.Abs("../../scripts/action")
	if err != nil {
		t.Fatal(err)
	}
	params := scriptParams("testdata/action")
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("ACTION", script)
		return nil
	}
	testscript.Run(t, params)
}

// BenchmarkScoreProcess times score on 25 tools, from the start of the process to its end.
func BenchmarkScoreProcess(b *testing.B) {
	program := filepath.Join(b.TempDir(), "toolscore")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	list := program + ".json"
	if err := exec.CommandContext(b.Context(), program, "capture", "--command", mcptest.CommandLine(mcptest.Playwright(b)), "--output", list).Run(); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if err := exec.CommandContext(b.Context(), program, "score", "--file", list).Run(); err != nil {
			b.Fatal(err)
		}
	}
}
