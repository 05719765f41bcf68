//go:build linux || darwin

package embedded

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
)

const (
	write = "CREATE TABLE note AS SELECT 'kept' AS body"
	read  = "SELECT body FROM note"
)

func TestAwkwardDirectory(t *testing.T) {
	t.Parallel()
	private := filepath.Join(t.TempDir(), "home")
	check(t, os.Mkdir(private, 0o700))
	dir := filepath.Join(private, strings.Repeat("long ", 40), "a,b+c's & 100% é")
	server := start(t, quick(dir))

	expect(t, server, "SHOW listen_addresses", "")
	for _, path := range []string{private, dir, filepath.Join(dir, "postgres", dataDir), filepath.Join(dir, "postgres", dataDir, socketFile)} {
		if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o700 {
			t.Errorf("%s has mode %o", path, mode)
		}
	}

	t.Run("search understands other scripts", func(t *testing.T) {
		expect(t, server, "SELECT to_tsvector('ПОГОДА für MÜNCHEN') @@ plainto_tsquery('погода münchen')", "t")
		expect(t, server, "CREATE EXTENSION pg_trgm; SELECT 'Погода' % 'погоды' AND '天气预报查询' % '天气预报'", "t")
	})
	t.Run("data and ALTER SYSTEM survive a restart", func(t *testing.T) {
		expect(t, server, write, "")
		expect(t, server, "ALTER SYSTEM SET work_mem = '7MB'", "")
		check(t, server.Close())
		again := start(t, quick(dir))
		expect(t, again, read, "kept")
		expect(t, again, "SHOW work_mem", "7MB")
	})
}

func TestLastOneOutStops(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	servers := make([]*Server, 4)
	errs := make([]error, len(servers))
	var starting sync.WaitGroup
	for i := range servers {
		starting.Go(func() { servers[i], errs[i] = Start(t.Context(), quick(dir)) })
	}
	starting.Wait()
	check(t, errors.Join(errs...))
	pid := serverPID(dir)
	other := startHolder(t, must(os.Executable()), dir, nil)
	for _, server := range servers {
		expect(t, server, "SELECT 1", "1")
		check(t, server.Close())
	}
	if serverPID(dir) != pid {
		t.Fatal("the server did not keep running for the other process")
	}
	other.interrupt(t)
	if serverPID(dir) != 0 {
		t.Fatal("the server was left running")
	}
}

func TestSurvivesSignals(t *testing.T) {
	t.Parallel()
	dir, self := t.TempDir(), must(os.Executable())
	first := start(t, quick(dir))
	expect(t, first, write, "")
	check(t, first.Close())

	for name, harm := range map[string]func(*testing.T){
		"Ctrl-C": func(t *testing.T) { startHolder(t, self, dir, nil).interrupt(t) },
		"toolscore killed": func(t *testing.T) {
			startHolder(t, self, dir, nil).kill(t)
		},
		"PostgreSQL killed under a running process": func(t *testing.T) {
			server := start(t, quick(dir))
			pid := serverPID(dir)
			killServer(t, dir)
			eventually(t, "the server is back", func() bool {
				body, _ := query(t.Context(), server, read)
				return body == "kept" && serverPID(dir) != pid
			})
			check(t, server.Close())
		},
		"both killed, and the process id reused": func(t *testing.T) {
			startHolder(t, self, dir, nil).kill(t)
			killServer(t, dir)
			// Another server of the same user stands for whatever got the id.
			otherDir := t.TempDir()
			start(t, quick(otherDir))
			_, rest, _ := strings.Cut(string(must(os.ReadFile(pidPath(dir)))), "\n")
			check(t, os.WriteFile(pidPath(dir), []byte(strconv.Itoa(serverPID(otherDir))+"\n"+rest), 0o600))
		},
	} {
		t.Run(name, func(t *testing.T) {
			harm(t)
			server := start(t, quick(dir))
			expect(t, server, read, "kept")
			check(t, server.Close())
			if serverPID(dir) != 0 {
				t.Error("the server was left running")
			}
		})
	}
}

func TestRootAttachesToAnotherUsersDirectory(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the other tests already run as a normal user")
	}
	t.Parallel()
	base := openTempDir(t)
	program, home := filepath.Join(base, "program"), filepath.Join(base, "home")
	// A fork while the copy is open for writing would make it "text file busy".
	syscall.ForkLock.RLock()
	err := os.WriteFile(program, must(os.ReadFile(must(os.Executable()))), 0o755)
	syscall.ForkLock.RUnlock()
	check(t, errors.Join(err, os.Mkdir(home, 0o700), os.Chown(home, overflowID, overflowID)))
	dir := filepath.Join(home, strings.Repeat("long", 30))
	user := &syscall.Credential{Uid: overflowID, Gid: overflowID}

	other := startHolder(t, program, dir, user)
	attached := start(t, quick(dir))
	other.interrupt(t)
	expect(t, attached, write, "")
	check(t, attached.Close())

	started := start(t, quick(dir))
	expect(t, started, read, "kept")
	check(t, started.Close())
	startHolder(t, program, dir, user).interrupt(t)
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ file, content, want string }{
		"an older major version": {"PG_VERSION", "12\n", "the data is from PostgreSQL 12"},
		"a newer major version":  {"PG_VERSION", "99\n", "Install PostgreSQL 99"},
		"a damaged version":      {"PG_VERSION", "", "holds no version number"},
		"someone else's files":   {"thesis.txt", "mine", "is not empty"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "postgres", dataDir, c.file)
			check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(c.content), 0o600)))
			_, err := Start(t.Context(), quick(dir))
			wantError(t, err, c.want, dir)
			if string(must(os.ReadFile(path))) != c.content {
				t.Error("the directory was changed")
			}
		})
	}
}

func TestFailedStartLeavesTheDirectoryUsable(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for sleep(ctx, pollEvery) == nil {
			if _, err := os.Stat(filepath.Join(dir, "postgres", newDataDir, "PG_VERSION")); err == nil {
				return
			}
		}
	}()
	if _, err := Start(ctx, quick(dir)); !errors.Is(err, context.Canceled) {
		t.Fatalf("interrupted while creating the data: %v", err)
	}

	config := quick(dir)
	config.Settings["work_mem"] = "plenty"
	_, err := Start(t.Context(), config)
	wantError(t, err, "did not start", `"plenty"`)

	expect(t, start(t, quick(dir)), "SELECT 1", "1")
}

func TestLogIsBounded(t *testing.T) {
	c := must(openCluster(Config{Dir: t.TempDir()}))
	defer c.close()
	check(t, errors.Join(os.WriteFile(c.path(logFile), nil, 0o600), os.Truncate(c.path(logFile), maxLogSize)))
	c.trimLog()
	if now, kept := must(os.Stat(c.path(logFile))).Size(), must(os.Stat(c.path(logFile+".1"))).Size(); now != 0 || kept != keptLogSize {
		t.Errorf("the log has %d bytes and its predecessor %d", now, kept)
	}
}
