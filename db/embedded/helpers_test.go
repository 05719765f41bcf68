//go:build linux || darwin

package embedded

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// holderDir turns the test binary into another process that uses a directory.
const holderDir = "EMBEDDED_TEST_HOLD"

func TestMain(m *testing.M) {
	dir := os.Getenv(holderDir)
	if dir == "" {
		os.Exit(m.Run())
	}
	if err := hold(dir); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// hold shuts down as serve does: after Ctrl-C, it still needs its connection.
func hold(dir string) error {
	ctx := context.Background()
	done, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	server, err := Start(ctx, quick(dir))
	if err != nil {
		return err
	}
	defer server.Close()
	conn, err := pgx.Connect(ctx, server.URL())
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	fmt.Println("ready")
	<-done.Done()
	_, err = conn.Exec(ctx, "SELECT pg_sleep(0.2)")
	return err
}

type holder struct {
	*exec.Cmd
	output *bufio.Reader
}

// startHolder runs hold in a process group of its own, as a shell would.
func startHolder(t *testing.T, program, dir string, as *syscall.Credential) holder {
	t.Helper()
	command := exec.CommandContext(t.Context(), program)
	command.Dir = "/"
	command.Env = append(os.Environ(), holderDir+"="+dir)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: as}
	input := must(command.StdinPipe())
	command.Cancel = input.Close
	h := holder{command, bufio.NewReader(must(command.StdoutPipe()))}
	check(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	if line, _ := h.output.ReadString('\n'); line != "ready\n" {
		t.Fatalf("the other process said: %s%s", line, must(io.ReadAll(h.output)))
	}
	return h
}

// interrupt presses Ctrl-C, and expects a clean exit.
func (h holder) interrupt(t *testing.T) {
	t.Helper()
	check(t, syscall.Kill(-h.Process.Pid, syscall.SIGINT))
	said := must(io.ReadAll(h.output))
	if err := h.Wait(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
}

func (h holder) kill(t *testing.T) {
	t.Helper()
	check(t, h.Process.Kill())
	_ = h.Wait()
}

// quick skips fsync, which matters when the machine dies, not when a process does.
func quick(dir string) Config {
	return Config{Dir: dir, Settings: map[string]string{"fsync": "off", "shared_buffers": "16MB"}}
}

func start(t *testing.T, config Config) *Server {
	t.Helper()
	server, err := Start(t.Context(), config)
	check(t, err)
	t.Cleanup(func() { check(t, server.Close()) })
	return server
}

// query runs statements and returns the text of the last one's first value, if any.
func query(ctx context.Context, server *Server, sql string) (string, error) {
	conn, err := pgx.Connect(ctx, server.URL())
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err != nil || len(results[len(results)-1].Rows) == 0 {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func expect(t *testing.T, server *Server, sql, want string) {
	t.Helper()
	if got, err := query(t.Context(), server, sql); got != want || err != nil {
		t.Fatalf("%s: got %q, %v; want %q", sql, got, err, want)
	}
}

func pidPath(dir string) string { return filepath.Join(dir, "postgres", dataDir, pidFile) }

// serverPID is 0 after a clean shutdown.
func serverPID(dir string) int {
	content, _ := os.ReadFile(pidPath(dir))
	first, _, _ := strings.Cut(string(content), "\n")
	pid, _ := strconv.Atoi(first)
	return pid
}

func killServer(t *testing.T, dir string) {
	t.Helper()
	pid := serverPID(dir)
	if pid <= 0 {
		t.Fatal("no server to kill")
	}
	check(t, syscall.Kill(pid, syscall.SIGKILL))
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// openTempDir is a directory that, unlike t.TempDir, any user can enter.
func openTempDir(t *testing.T) string {
	t.Helper()
	dir := must(os.MkdirTemp("", "embedded-test-")) //nolint:usetesting // The parent of t.TempDir is private.
	t.Cleanup(func() { os.RemoveAll(dir) })
	check(t, os.Chmod(dir, 0o755))
	return dir
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one that says %q", err, part)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
