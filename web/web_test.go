package web_test

import (
	"bytes"
	"encoding/xml"
	"log/slog"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/wait"
)

const (
	self    = "/servers/toolscore/registry"
	poor    = `[{"name": "a/b%2F.c"}]`
	better  = `[{"name": "a/b%2F.c", "description": "Get the time in one city. Use it before booking. Returns RFC 3339 text."}]`
	apiSelf = "/api/v1" + self
)

func TestHeadersOfEveryKindOfAnswer(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	for path, open := range map[string]bool{
		"/": false, "/nothing": false, "/api/v1/docs": true, "/api/nothing": true, apiSelf: true, self + "/badge.svg": true, "/feed.atom": true,
	} {
		h := r.Request("GET", path, "").Header
		policy := h.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || h.Get("X-Content-Type-Options") != "nosniff" ||
			open != (h.Get("Access-Control-Allow-Origin") == "*") {
			t.Errorf("%s: %v", path, h)
		}
	}
	for method, want := range map[string]string{"GET": "*", "POST": ""} {
		preflight := r.Request("OPTIONS", "/api/v1/servers", "", "Origin", "https://other.example", "Access-Control-Request-Method", method)
		if got := preflight.Header.Get("Access-Control-Allow-Origin"); got != want {
			t.Errorf("preflight of %s allows %q", method, got)
		}
	}
	if reply := r.Request("POST", "/add", "url=x", "Sec-Fetch-Site", "cross-site"); reply.Status != 403 {
		t.Errorf("a form from another site got %d", reply.Status)
	}
	if reply := r.Request("GET", apiSelf, "", "Accept-Encoding", "gzip"); !strings.HasPrefix(reply.Body, "\x1f\x8b") {
		t.Errorf("not compressed: %v", reply.Header)
	}
}

func TestConditionalAndHeadRequests(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	server := "/servers/" + r.Import("clock", poor)
	tags := map[string]string{}
	for _, path := range []string{
		"/api/v1" + server, "/api/v1/servers/imported%2Fclock/history", "/api/v1" + server + "/capture", "/api/v1/servers",
		server + "/badge.svg", server + "/badge.json", server + "/feed.atom", "/feed.atom",
	} {
		head := r.Request("HEAD", path, "")
		tags[path] = head.Header.Get("ETag")
		if again := r.Request("GET", path, "", "If-None-Match", `"other", `+tags[path]); head.Status != 200 || again.Status != 304 || again.Body != "" {
			t.Errorf("%s: HEAD %d, then %d", path, head.Status, again.Status)
		}
	}
	r.Import("clock", better)
	r.Get("/api/v1" + server)
	for path, tag := range tags {
		if reply := r.Request("GET", path, "", "If-None-Match", tag); reply.Status != 200 {
			t.Errorf("%s: %d after a change", path, reply.Status)
		}
	}
}

// refusedAfter counts the requests that pass before the first 429.
func refusedAfter(t *testing.T, most int, send func(i int) apptest.Reply) int {
	t.Helper()
	for i := range most {
		if reply := send(i); reply.Status == 429 {
			if seconds, _ := strconv.Atoi(reply.Header.Get("Retry-After")); seconds < 1 {
				t.Errorf("Retry-After is %q", reply.Header.Get("Retry-After"))
			}
			return i
		}
	}
	return most
}

func TestForwardedForCountsOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	for proxy, want := range map[string]int{"127.0.0.0/8": 6, "192.0.2.0/24": 2} {
		r := apptest.Start(t, func(c *app.Config) {
			c.Web.RateLimit, c.Web.TrustedProxies = 2, []netip.Prefix{netip.MustParsePrefix(proxy)}
		})
		// Three callers, as the header has it, take turns on a page and the API.
		if got := refusedAfter(t, 20, func(i int) apptest.Reply {
			return r.Request("GET", []string{"/robots.txt", apiSelf}[i%2], "", "X-Forwarded-For", "198.51.100."+strconv.Itoa(i%3))
		}); got != want {
			t.Errorf("trusting %s, %d requests passed, want %d", proxy, got, want)
		}
		if got := refusedAfter(t, 5, func(int) apptest.Reply { return r.Request("GET", self+"/badge.svg", "") }); got != 5 {
			t.Error("badges are limited")
		}
	}
}

func TestRechecksOfOneServerAreLimitedUnlessLimitsAreOff(t *testing.T) {
	t.Parallel()
	for limit, limited := range map[int]bool{0: false, 1000: true} {
		r := apptest.Start(t, func(c *app.Config) { c.Web.RateLimit = limit })
		path := "/api/v1/servers/" + r.Register(mcptest.Serve(t, mcptest.NewRaw())) + "/recheck"
		if got := refusedAfter(t, 15, func(int) apptest.Reply { return r.Request("POST", path, "") }); got < 6 || (got < 15) != limited {
			t.Errorf("with --rate-limit %d, %d rechecks passed", limit, got)
		}
	}
}

type lockedBuffer struct {
	sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.buffer.String()
}

func TestLogsAndMetricsHaveNoPaths(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	r := apptest.Start(t, func(c *app.Config) {
		c.Logger = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	for _, path := range []string{"/hush", "/api/hush", "/servers/a/hush/badge.svg", "/api/v1/servers/a/hush?hush"} {
		r.Get(path)
	}
	r.Request("hush", "/", "")
	wait.For(t, "the log", func() bool { return strings.Count(log.String(), "msg=request ") == 5 })
	_, metrics := r.Get("/metrics")
	for _, text := range []string{log.String(), metrics} {
		if strings.Contains(text, "hush") || !strings.Contains(text, "/api/v1/servers/{namespace}/{name}") || !strings.Contains(text, "{name}/badge.svg") {
			t.Errorf("want patterns and no paths in:\n%s", text)
		}
	}
}

func TestAnOutageOfTheDatabase(t *testing.T) {
	t.Parallel()
	r, other := apptest.Start(t), dbtest.New(t)
	name := r.DB.Pool().Config().ConnConfig.Database
	admin := func(sql string) {
		if _, err := other.Pool().Exec(t.Context(), sql); err != nil {
			t.Fatal(err)
		}
	}
	_, before := r.Get(self + "/badge.svg")

	admin("alter database " + name + " allow_connections false")
	admin("select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '" + name + "'")
	for _, path := range []string{apiSelf, "/api/v1/servers?q=x", "/api/v1/stats", "/api/v1/export.jsonl", "/feed.atom"} {
		if reply := r.Request("GET", path, ""); reply.Status != 503 || reply.Header.Get("Retry-After") == "" {
			t.Errorf("%s: %d %s", path, reply.Status, reply.Body)
		}
	}
	wait.For(t, "a grey badge that no one keeps", func() bool {
		reply := r.Request("GET", self+"/badge.svg", "")
		return reply.Status == 200 && strings.Contains(reply.Body, "unavailable") && reply.Header.Get("Cache-Control") == "no-store"
	})

	admin("alter database " + name + " allow_connections true")
	wait.For(t, "the badge", func() bool { _, body := r.Get(self + "/badge.svg"); return body == before })
}

func TestSitemapLeadsToPages(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	_, robots := r.Get("/robots.txt")
	_, path, _ := strings.Cut(strings.TrimSpace(robots), "Sitemap: "+r.URL)
	_, body := r.Get(path)
	var sitemap struct {
		XMLName xml.Name `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		Pages   []string `xml:"url>loc"`
	}
	if err := xml.Unmarshal([]byte(body), &sitemap); err != nil || !strings.Contains(body, self) {
		t.Fatal(err, body)
	}
	for _, page := range sitemap.Pages {
		if status, _ := r.Get(strings.TrimPrefix(page, r.URL)); status != 200 {
			t.Errorf("%s: %d", page, status)
		}
	}
}
