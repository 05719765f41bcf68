package main

import (
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/mcptest"
)

func TestRealServersGoFromTheFormToABadge(t *testing.T) {
	t.Parallel()
	peers := []struct {
		name, url string
		tools     int64
	}{
		{"server-everything over Streamable HTTP", mcptest.EverythingHTTP(t), 13},
		{"server-everything over SSE", mcptest.EverythingSSE(t), 13},
		{"the Go SDK at 2026-07-28", mcptest.Serve(t, mcptest.NewSDK(mcptest.Stateless, mcptest.Tools(3)...)), 3},
	}
	registry := startServe(t, "--database-url", dbtest.URL(t))
	for _, peer := range peers {
		form := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
		code, path, _ := registry.request(http.MethodPost, "/add", form, url.Values{"url": {peer.url}}.Encode())
		if code != http.StatusOK || !strings.HasPrefix(path, "/servers/url/") {
			t.Fatalf("%s: the form led to %d %s", peer.name, code, path)
		}
		registry.awaitHistory(path, 1)
		server := registry.api(path)
		score := server.Get("serverScore.overallScore").Raw
		if server.Get("status").Str != "ok" || server.Get("url").Str != peer.url || server.Get("tools.#").Int() != peer.tools || score == "" {
			t.Fatalf("%s: %s", peer.name, server.Raw)
		}
		tool := path + "/tools/" + url.PathEscape(server.Get("tools.0.name").Str)
		for page, want := range map[string]string{path: score, path + "/badge.svg": score, tool: server.Get("tools.0.tdqs").Raw} {
			if code, body := registry.get(page); code != http.StatusOK || !strings.Contains(body, want) {
				t.Errorf("%s: %s is %d and lacks %s", peer.name, page, code, want)
			}
		}
	}
	if _, metrics := registry.get("/metrics"); !strings.Contains(metrics, `toolscore_checks_total{status="ok"} 3`) {
		t.Errorf("metrics:\n%s", metrics)
	}
}

func TestThePrivateDatabaseOutlivesKillAndServesASecondCommand(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	registry := startServe(t, "--data-dir", dir)
	path := registry.register(mcptest.Serve(t, mcptest.NewRaw(mcptest.Tools(2)...)))
	registry.awaitHistory(path, 1)
	registry.signal(syscall.SIGKILL)

	registry = startServe(t, "--data-dir", dir)
	capture := filepath.Join(t.TempDir(), "shop.json")
	if err := os.WriteFile(capture, mcptest.Tool("list_books", "List the books."), 0o600); err != nil {
		t.Fatal(err)
	}
	importing := exec.CommandContext(t.Context(), "toolscore", "import", capture)
	importing.Env = append(os.Environ(), "DATABASE_URL=", "TOOLSCORE_DATA_DIR="+dir)
	if out, err := importing.CombinedOutput(); err != nil {
		t.Fatalf("import: %v\n%s", err, out)
	}
	for _, path := range []string{path, "/servers/imported/shop"} {
		if !registry.api(path).Get("serverScore.overallScore").Exists() {
			t.Errorf("%s has no score", path)
		}
	}

	if code := registry.signal(syscall.SIGTERM); code != 0 || !strings.Contains(registry.output(), "serving at "+registry.url) {
		t.Errorf("exit code %d", code)
	}
	if _, err := os.Stat(filepath.Join(dir, "postgres", "data", "postmaster.pid")); !os.IsNotExist(err) {
		t.Errorf("the last one out left PostgreSQL running (%v)", err)
	}
}

func TestMetricsStayOffThePublicSite(t *testing.T) {
	t.Parallel()
	registry := startServe(t, "--database-url", dbtest.URL(t), "--roles=web")
	proxied, _, _ := registry.request(http.MethodGet, "/metrics", http.Header{"X-Forwarded-For": {"203.0.113.7"}}, "")
	if direct, _ := registry.get("/metrics"); direct != http.StatusOK || proxied != http.StatusNotFound {
		t.Errorf("directly %d, through a proxy %d", direct, proxied)
	}
}

func TestEverySettingAndMetricIsDocumented(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/operations.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	serveCommand().Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	registry := startServe(t, "--database-url", dbtest.URL(t))
	registry.awaitHistory(registry.register(mcptest.Serve(t, mcptest.NewRaw())), 1)
	_, metrics := registry.get("/metrics")
	for _, match := range regexp.MustCompile(`# TYPE (toolscore_\w+)`).FindAllStringSubmatch(metrics, -1) {
		names = append(names, match[1])
	}
	for _, name := range names {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/operations.md lacks %s", name)
		}
	}
}
