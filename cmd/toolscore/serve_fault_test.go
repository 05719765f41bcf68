package main

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/wait"
)

// fleet is a number of test servers, and their paths in a registry.
type fleet struct {
	servers []*mcptest.Raw
	paths   []string
}

func registerFleet(t *testing.T, registry *served, n int) fleet {
	t.Helper()
	var f fleet
	for range n {
		server := mcptest.NewRaw(mcptest.Tools(1)...)
		f.servers, f.paths = append(f.servers, server), append(f.paths, registry.register(mcptest.Serve(t, server)))
	}
	f.expectEntries(t, registry, 1)
	return f
}

// grow changes every server's list to n tools.
func (f fleet) grow(n int) {
	for _, server := range f.servers {
		server.SetTools(mcptest.Tools(n)...)
	}
}

// expectEntries waits until every history has n entries, and fails on more.
func (f fleet) expectEntries(t *testing.T, registry *served, n int) {
	t.Helper()
	for _, path := range f.paths {
		if got := registry.awaitHistory(path, n); got != n {
			t.Errorf("%s has %d history entries, want %d", path, got, n)
		}
	}
}

func makeAllDue(t *testing.T, database *db.DB) {
	t.Helper()
	if _, err := database.Pool().Exec(t.Context(), `update checks set next_check_at = now() - interval '1 hour'`); err != nil {
		t.Fatal(err)
	}
}

func TestKillingWorkersAndTheLeaderLosesAndDoublesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("waits out the lease of a killed worker's checks")
	}
	t.Parallel()
	url := dbtest.URL(t)
	database := dbtest.Open(t, url)
	start := func(role string) *served {
		return startServe(t, "--database-url", url, "--roles", role, "--crawl-every=1h")
	}
	webs, workers := []*served{start("web"), start("web")}, []*served{start("worker")}
	// With one worker so far, the first to lead is that one.
	wait.For(t, "a leader", func() bool {
		var led bool
		return database.Pool().QueryRow(t.Context(), `select exists (select from river_leader)`).Scan(&led) == nil && led
	})
	workers = append(workers, start("worker"), start("worker"))
	f := registerFleet(t, webs[0], 130) // two batches

	f.grow(2)
	makeAllDue(t, database)
	f.expectEntries(t, webs[1], 2)
	for i, server := range f.servers {
		if server.Lists() != 2 {
			t.Errorf("%s was checked %d times, want 2", f.paths[i], server.Lists())
		}
	}

	// Kill every worker with checks in its hands, the leader among them, and one web.
	var held atomic.Int64
	for _, server := range f.servers {
		server.OnList(func(ctx context.Context, _ int) { held.Add(1); <-ctx.Done() })
	}
	f.grow(3)
	makeAllDue(t, database)
	wait.For(t, "checks to be under way", func() bool { return held.Load() >= 130 })
	for _, victim := range append(workers, webs[0]) {
		victim.signal(syscall.SIGKILL)
	}
	killed := time.Now()
	for _, server := range f.servers {
		server.OnList(nil)
	}
	start("worker")
	start("worker")
	f.expectEntries(t, webs[1], 3)
	t.Logf("the work was taken over and published after %s", time.Since(killed).Round(time.Second))
}

func TestTheRegistryRidesOutARestartOfPostgreSQL(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	registry := startServe(t, "--data-dir", dir, "--crawl-every=1s")
	f := registerFleet(t, registry, 10)

	pidFile, err := os.ReadFile(filepath.Join(dir, "postgres", "data", "postmaster.pid"))
	if err != nil {
		t.Fatal(err)
	}
	line, _, _ := strings.Cut(string(pidFile), "\n")
	pid, err := strconv.Atoi(line)
	if err != nil {
		t.Fatal(err)
	}
	postgres, err := os.FindProcess(pid)
	if err != nil {
		t.Fatal(err)
	}
	// While this file is there, the server cannot be started again.
	blocker := filepath.Join(dir, "postgres", "data", "postgresql.auto.conf")
	if err := errors.Join(os.WriteFile(blocker, []byte("not a setting\n"), 0o600), postgres.Signal(syscall.SIGQUIT)); err != nil {
		t.Fatal(err)
	}
	wait.For(t, "/readyz to say so", func() bool { code, _ := registry.get("/readyz"); return code == http.StatusServiceUnavailable })
	for path, want := range map[string]int{"/healthz": 200, f.paths[0]: 503, "/api/v1" + f.paths[0]: 503, f.paths[0] + "/badge.svg": 200} {
		if code, body := registry.get(path); code != want || strings.Contains(body, dir) {
			t.Errorf("%s is %d, want %d: %s", path, code, want, body)
		}
	}

	f.grow(2)
	if err := os.WriteFile(blocker, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	wait.For(t, "/readyz to recover", func() bool { code, _ := registry.get("/readyz"); return code == http.StatusOK })
	f.expectEntries(t, registry, 2)
}
