//go:build linux || darwin

package embedded

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// standInJar is laid out like the real download. Its programs are scripts that
// run the machine's PostgreSQL.
func standInJar(t *testing.T) []byte {
	t.Helper()
	machine := installationsIn(t.Context(), usualBinDirs())
	if _, err := exec.LookPath("xz"); err != nil || len(machine) == 0 {
		t.Skip("building the mirror needs xz and an installed PostgreSQL")
	}
	dir := t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, "bin"), 0o700))
	for _, program := range []string{"initdb", "pg_ctl", "postgres"} {
		script := fmt.Sprintf("#!/bin/sh\nexec '%s' \"$@\"\n", filepath.Join(machine[0].bin, program))
		check(t, os.WriteFile(filepath.Join(dir, "bin", program), []byte(script), 0o700))
	}
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	tar := exec.CommandContext(t.Context(), "tar", "-cJf", "-", "-C", dir, "bin")
	tar.Stdout = must(archive.Create("postgres.txz"))
	check(t, tar.Run())
	check(t, archive.Close())
	return jar.Bytes()
}

func TestDownload(t *testing.T) {
	t.Parallel()
	jar := standInJar(t)
	setUp := func(t *testing.T, checksum string) (Config, *httptest.Server) {
		mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case strings.HasSuffix(r.URL.Path, string(downloadVersion)+".jar"):
				_, _ = w.Write(jar)
			case strings.HasSuffix(r.URL.Path, ".jar.sha256") && checksum != "":
				fmt.Fprint(w, checksum)
			default:
				http.NotFound(w, r)
			}
		}))
		t.Cleanup(mirror.Close)
		config := quick(t.TempDir())
		config.BinDirs, config.Mirror, config.CacheDir = []string{}, mirror.URL, filepath.Join(openTempDir(t), "cache")
		return config, mirror
	}

	t.Run("happens once", func(t *testing.T) {
		config, mirror := setUp(t, fmt.Sprintf("%x  postgres.jar\n", sha256.Sum256(jar)))
		server := start(t, config)
		expect(t, server, write, "")
		check(t, server.Close())
		mirror.Close()
		expect(t, start(t, config), read, "kept")
	})
	for name, c := range map[string]struct{ checksum, want string }{
		"a wrong checksum": {strings.Repeat("0", 64), "checksums do not match"},
		"no checksum":      {"", ".sha256: 404"},
	} {
		t.Run("refuses "+name, func(t *testing.T) {
			config, _ := setUp(t, c.checksum)
			_, err := Start(t.Context(), config)
			wantError(t, err, c.want, "DATABASE_URL")
			if left := must(os.ReadDir(config.CacheDir)); len(left) > 0 {
				t.Errorf("the cache holds %v", left)
			}
		})
	}
	t.Run("names a mirror that is down", func(t *testing.T) {
		config, mirror := setUp(t, "")
		mirror.Close()
		_, err := Start(t.Context(), config)
		wantError(t, err, mirror.URL, "connection refused")
	})
}

func TestRootPassesOverProgramsThatOnlyItCanRun(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("a normal user runs the server as itself")
	}
	private, open := t.TempDir(), openTempDir(t)
	check(t, os.Chmod(private, 0o700))
	syscall.ForkLock.RLock() // or the scripts could be "text file busy"
	for dir, major := range map[string]int{private: 17, open: 16} {
		for _, program := range []string{"initdb", "postgres"} {
			script := fmt.Sprintf("#!/bin/sh\necho '(PostgreSQL) %d.1'\n", major)
			if err := os.WriteFile(filepath.Join(dir, program), []byte(script), 0o755); err != nil {
				t.Error(err)
			}
		}
	}
	syscall.ForkLock.RUnlock()
	found, err := findInstallation(t.Context(), Config{BinDirs: []string{private, open}, CacheDir: t.TempDir(), Mirror: "none", Logger: slog.New(slog.DiscardHandler)}, 0)
	if err != nil || found.major != 16 {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestLibraryStillHasADefaultMirror(t *testing.T) {
	if !strings.HasPrefix(defaultMirror(), "https://") {
		t.Errorf("got %q", defaultMirror())
	}
}
