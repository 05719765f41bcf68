package upstream

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/catalog/upstream/upstreamtest"
)

const oddPage = `{"servers": [
	null, 7, {"server": {"title": "no name"}},
	{"server": {"name": "a/old"}, "_meta": {"io.modelcontextprotocol.registry/official": {"isLatest": false}}},
	{"server": {"name": "a/odd", "title": 5, "repository": "text", "description": "kept", "remotes": [
		{"type": "streamable-http", "url": "https://key.example/mcp", "headers": [{"isRequired": true}]},
		{"type": "sse", "url": "https://sse.example/sse"},
		{"type": "websocket", "url": "wss://socket.example"},
		{"type": "streamable-http", "url": "https://{tenant}.example/mcp"},
		{"type": "streamable-http", "url": "https://a.example/{key}", "variables": {"key": {"default": "x", "isSecret": true}}},
		{"type": "streamable-http", "url": "https://{region}.example/mcp", "variables": {"region": {"default": "eu"}}}
	]}, "_meta": {"io.modelcontextprotocol.registry/official": {"status": "brand-new"}}}
]}`

func TestOddEntriesDoNotCostTheOthers(t *testing.T) {
	page, err := parsePage([]byte(oddPage))
	if err != nil || len(page.Entries) != 1 || len(page.Skipped) != 3 {
		t.Fatalf("got %+v, %v", page, err)
	}
	entry := page.Entries[0]
	want := []string{"https://eu.example/mcp", "https://sse.example/sse", "https://key.example/mcp"}
	if entry.Description != "kept" || entry.Status != Active || !slices.Equal(entry.Endpoints, want) {
		t.Errorf("got %+v", entry)
	}
}

func FuzzParsePage(f *testing.F) {
	f.Add([]byte(oddPage))
	f.Fuzz(func(t *testing.T, body []byte) {
		page, err := parsePage(body)
		if err != nil {
			return
		}
		for _, entry := range page.Entries {
			if entry.Name == "" || strings.ContainsAny(strings.Join(entry.Endpoints, ""), "{}") {
				t.Errorf("got %+v", entry)
			}
		}
	})
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		failures, code   int
		retryAfter, body string
		requests         int
		want             string
	}{
		"a passing outage":     {failures: 2, code: 503, requests: 3},
		"a lasting outage":     {failures: 99, code: 500, requests: attempts, want: "HTTP 500"},
		"a long Retry-After":   {failures: 99, code: 429, retryAfter: "7200", requests: 1, want: "HTTP 429"},
		"another kind of site": {failures: 99, code: 404, requests: 1, want: "is this an MCP registry?"},
		"a web page":           {failures: 99, code: 200, body: "<html>", requests: 1, want: "not a list of servers"},
		"other JSON":           {failures: 99, code: 200, body: "{}", requests: 1, want: `no "servers"`},
		"a huge page":          {failures: 99, code: 200, body: strings.Repeat(" ", maxPageSize+1), requests: 1, want: "larger than 16 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			registry := upstreamtest.New(t)
			var requests atomic.Int64
			registry.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
				if int(requests.Add(1)) > c.failures {
					return false
				}
				w.Header().Set("Retry-After", c.retryAfter)
				w.WriteHeader(c.code)
				fmt.Fprint(w, c.body)
				return true
			})
			client := Client{URL: registry.URL, HTTP: http.DefaultClient, Pause: time.Millisecond}
			_, err := client.List(t.Context(), time.Time{}, "")
			if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) || int(requests.Load()) != c.requests {
				t.Errorf("got %v after %d requests", err, requests.Load())
			}
			if c.retryAfter != "" && RetryAfter(err) != 2*time.Hour {
				t.Errorf("RetryAfter = %v", RetryAfter(err))
			}
		})
	}
	t.Run("an unknown cursor", func(t *testing.T) {
		client := Client{URL: upstreamtest.New(t).URL, HTTP: http.DefaultClient}
		if _, err := client.List(t.Context(), time.Time{}, "?"); !errors.Is(err, ErrBadRequest) {
			t.Errorf("got %v", err)
		}
	})
}

func TestParseURL(t *testing.T) {
	for raw, want := range map[string]string{
		"https://Registry.example/":                 "https://registry.example",
		"https://registry.example/sub/v0.1/servers": "https://registry.example/sub",
		"http://registry.example:81/v0.1/":          "http://registry.example:81",
		"registry.example":                          "",
		"https://me:secret@registry.example":        "",
	} {
		if got, err := ParseURL(raw); got != want || (err == nil) != (want != "") {
			t.Errorf("ParseURL(%q) = %q, %v", raw, got, err)
		}
	}
}
