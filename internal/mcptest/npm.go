package mcptest

import (
	"bufio"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/toolscore/toolscore/internal/mcpwire"
)

// peer is a server published on npm.
type peer struct{ name, version, script string }

const referenceVersion = "2026.8.31"

func reference(name string) peer {
	return peer{"@modelcontextprotocol/server-" + name, referenceVersion, "dist/index.js"}
}

// Memory returns the command for server-memory, with an empty graph of its own.
func Memory(tb testing.TB) mcpwire.Command {
	tb.Helper()
	command := reference("memory").command(tb)
	command.Env = []string{"MEMORY_FILE_PATH=" + filepath.Join(tb.TempDir(), "memory.jsonl")}
	return command
}

// Filesystem returns the command for server-filesystem, confined to dir.
func Filesystem(tb testing.TB, dir string) mcpwire.Command {
	tb.Helper()
	return reference("filesystem").command(tb, dir)
}

// Playwright returns the command for @playwright/mcp. Listing needs no browser.
func Playwright(tb testing.TB) mcpwire.Command {
	tb.Helper()
	return peer{"@playwright/mcp", "0.0.86", "cli.js"}.command(tb)
}

// Everything returns the command for server-everything on stdio.
func Everything(tb testing.TB) mcpwire.Command {
	tb.Helper()
	return reference("everything").command(tb, "stdio")
}

// EverythingHTTP runs server-everything over Streamable HTTP until the test
// ends, and returns its URL.
func EverythingHTTP(tb testing.TB) string {
	tb.Helper()
	return serveEverything(tb, "streamableHttp") + "/mcp"
}

// EverythingSSE is [EverythingHTTP] over legacy SSE.
func EverythingSSE(tb testing.TB) string {
	tb.Helper()
	return serveEverything(tb, "sse") + "/sse"
}

// CommandLine writes a command's arguments as one line, for --command.
func CommandLine(command mcpwire.Command) string {
	quoted := make([]string, len(command.Args))
	for i, arg := range command.Args {
		quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

// pinToLoopback is loaded ahead of a server that would bind every interface.
// It takes a free port and prints it, and ends the server with its stdin, so
// that a killed test leaves nothing running.
const pinToLoopback = `
import net from "node:net";
const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (...args) {
	this.once("listening", () => console.log("listening on http://127.0.0.1:" + this.address().port));
	return listen.call(this, 0, "127.0.0.1", args.find((arg) => typeof arg === "function"));
};
process.stdin.on("end", () => process.exit()).resume();
`

func serveEverything(tb testing.TB, mode string) string {
	tb.Helper()
	command := reference("everything").command(tb, mode)
	command.Args = slices.Insert(command.Args, 1, "--import", "data:text/javascript,"+url.PathEscape(pinToLoopback))
	process, err := mcpwire.Start(command, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = process.Close() })

	listening := make(chan string, 1)
	go func() {
		defer close(listening)
		for lines := bufio.NewScanner(process); lines.Scan(); {
			if address, ok := strings.CutPrefix(lines.Text(), "listening on "); ok {
				listening <- address
			}
		}
	}()
	select {
	case address, ok := <-listening:
		if ok {
			return address
		}
	case <-time.After(2 * time.Minute):
	}
	tb.Fatalf("server-everything did not start:\n%s", process.Stderr())
	return ""
}

func (p peer) command(tb testing.TB, args ...string) mcpwire.Command {
	tb.Helper()
	for _, program := range []string{"node", "npm"} {
		if _, err := exec.LookPath(program); err != nil {
			if os.Getenv("CI") == "true" {
				tb.Fatalf("CI must have %s to run %s: %v", program, p.name, err)
			}
			tb.Skipf("install Node.js and npm to test against %s", p.name)
		}
	}
	dir, err := p.install(tb.Context())
	if err != nil {
		tb.Fatalf("installing %s: %v", p.name, err)
	}
	node, _ := exec.LookPath("node")
	return mcpwire.Command{Args: append([]string{node, filepath.Join(dir, "node_modules", p.name, p.script)}, args...)}
}

// install puts p in the user's cache, once for all the test processes that
// may ask at the same time.
func (p peer) install(ctx context.Context) (dir string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	dir = filepath.Join(cache, "toolscore", "npm", filepath.Base(p.name)+"-"+p.version)
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}

	// The directory gets its name only when it is whole.
	partial := dir + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	npm := exec.CommandContext(ctx, "npm", "install", "--prefix", partial, "--ignore-scripts", "--no-audit", "--no-fund", p.name+"@"+p.version)
	if output, err := npm.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return dir, os.Rename(partial, dir)
}
