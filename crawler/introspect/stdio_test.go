//go:build unix

package introspect_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/status"
)

func shell(script string) introspect.Command {
	return introspect.Command{Args: []string{"sh", "-c", script}}
}

const (
	greet = `read request; echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}}}}'; read notification; `
	list  = `read request; echo '{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"'$NAME'"}]}}'; `
)

func TestStdioOddServers(t *testing.T) {
	for name, tc := range map[string]struct {
		script string
		notes  []string
	}{
		"exits at once":          {greet + list, nil},
		"logs to stdout":         {`echo Starting; echo '{"level":"info"}'; ` + greet + list, []string{introspect.NoteStdoutNoise}},
		"prompts without an end": {`printf 'ready> '; ` + greet + list, []string{introspect.NoteStdoutNoise}},
		"answers a notification": {greet + `echo '{"jsonrpc":"2.0","id":null,"error":{"code":-32601}}'; ` + list, nil},
		"is stateless only": {`read request; echo '{"jsonrpc":"2.0","id":1,"error":{"code":-32601}}'
			read request; echo '{"jsonrpc":"2.0","id":2,"result":{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}}'
			` + strings.Replace(list, `"id":2`, `"id":3`, 1), nil},
	} {
		t.Run(name, func(t *testing.T) {
			command := shell(tc.script)
			command.Env = []string{"NAME=from_env"}
			result, err := introspect.Stdio(t.Context(), command)
			if err != nil || fmt.Sprintf("%s", result.Tools) != `[{"name":"from_env"}]` {
				t.Fatalf("got %+v, %v", result, err)
			}
			wantNotes(t, result, tc.notes...)
		})
	}
}

func TestStdioCrash(t *testing.T) {
	_, err := introspect.Stdio(t.Context(), shell(`echo usage; seq 100000 >&2; printf '\033[31mAPI_KEY is not set\n' >&2; exit 7`))
	message := wantFailure(t, err, status.Unreachable, introspect.ReasonExited).Message
	for _, want := range []string{"exit status 7", `"usage"`, "100000\n" + `\x1b[31mAPI_KEY is not set`} {
		if !strings.Contains(message, want) || len(message) > 1000 {
			t.Errorf("want a short message with %q, got:\n%s", want, message)
		}
	}
}

func TestStdioCannotStart(t *testing.T) {
	for _, command := range []introspect.Command{{}, {Args: []string{filepath.Join(t.TempDir(), "missing")}}} {
		_, err := introspect.Stdio(t.Context(), command)
		wantFailure(t, err, status.Unreachable, introspect.ReasonStart)
	}
}

func TestStdioHang(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err := introspect.Stdio(ctx, shell(`sleep 600`))
	wantFailure(t, err, status.Unreachable, introspect.ReasonTimeout)
}

// The server and its child hold a pipe open, which ends only when both have.
func TestStdioLeavesNoProcess(t *testing.T) {
	for name, ending := range map[string]string{"the server exits": "", "the server will not": "wait"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command := shell(`trap '' TERM; exec 3>alive; sleep 600 & ` + greet + list + ending)
			command.Dir = t.TempDir()
			path := filepath.Join(command.Dir, "alive")
			if err := syscall.Mkfifo(path, 0o600); err != nil {
				t.Fatal(err)
			}
			ended := make(chan error, 1)
			go func() {
				pipe, err := os.Open(path)
				if err == nil {
					defer pipe.Close()
					_, err = io.ReadAll(pipe)
				}
				ended <- err
			}()

			if _, err := introspect.Stdio(t.Context(), command); err != nil {
				t.Fatal(err)
			}
			select {
			case err := <-ended:
				if err != nil {
					t.Fatal(err)
				}
			case <-time.After(30 * time.Second):
				t.Error("a process is still running")
			}
		})
	}
}
