// Package upstreamtest is a stand-in for the official MCP registry's read API.
package upstreamtest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

// Entry is the latest version of a server.
type Entry struct {
	Name, Title, Description, Repository string
	// Endpoint is a Streamable HTTP address. Without one, the entry has a package.
	Endpoint string
	// Status is "active" if empty.
	Status string

	updated time.Time
}

// Registry serves entries on loopback. Its clock moves only with [Registry.Put].
type Registry struct {
	URL string

	mu        sync.Mutex
	now       time.Time
	entries   map[string]Entry
	names     []string // sorted, or nil when stale
	served    int
	intercept func(http.ResponseWriter, *http.Request) bool
}

// New starts an empty registry, which stops with the test.
func New(tb testing.TB) *Registry {
	r := &Registry{entries: map[string]Entry{}, now: time.Date(2026, 9, 1, 0, 0, 0, 0, time.UTC)}
	server := httptest.NewServer(r)
	tb.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

// Put adds or replaces entries, and lets an hour pass.
func (r *Registry) Put(entries ...Entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, entry := range entries {
		entry.updated = r.now
		r.entries[entry.Name] = entry
	}
	r.names, r.now = nil, r.now.Add(time.Hour)
}

// Intercept calls f before each request. f returns true if it has answered.
func (r *Registry) Intercept(f func(http.ResponseWriter, *http.Request) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.intercept = f
}

// Served counts the entries sent so far.
func (r *Registry) Served() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.served
}

func (r *Registry) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	intercept := r.intercept
	r.mu.Unlock()
	if intercept != nil && intercept(w, request) {
		return
	}
	if request.URL.Path != "/v0.1/servers" {
		http.NotFound(w, request)
		return
	}
	query := request.URL.Query()
	incremental := query.Has("updated_since")
	limit, limitErr := strconv.Atoi(cmp.Or(query.Get("limit"), "30"))
	after, cursorErr := base64.StdEncoding.DecodeString(query.Get("cursor"))
	since, sinceErr := time.Parse(time.RFC3339, query.Get("updated_since"))
	if limitErr != nil || limit < 1 || limit > 100 || cursorErr != nil ||
		incremental && (sinceErr != nil || query.Get("include_deleted") == "false") {
		http.Error(w, "bad query", http.StatusBadRequest)
		return
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.names == nil {
		r.names = slices.Sorted(maps.Keys(r.entries))
	}
	first, _ := slices.BinarySearch(r.names, string(after)+"\x00")
	servers, metadata := []object{}, object{}
	for _, name := range r.names[first:] {
		entry := r.entries[name]
		if !entry.updated.After(since) || entry.Status == "deleted" && !incremental {
			continue
		}
		if servers = append(servers, entry.wire()); len(servers) == limit {
			metadata["nextCursor"] = base64.StdEncoding.EncodeToString([]byte(name))
			break
		}
	}
	metadata["count"] = len(servers)
	r.served += len(servers)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Date", r.now.Format(http.TimeFormat))
	_ = json.NewEncoder(w).Encode(object{"servers": servers, "metadata": metadata})
}

type object = map[string]any

func (e Entry) wire() object {
	server := object{
		"name": e.Name, "title": e.Title, "description": e.Description, "version": "1.0.0",
		"repository": object{"url": e.Repository},
	}
	if e.Endpoint != "" {
		server["remotes"] = []object{{"type": "streamable-http", "url": e.Endpoint}}
	} else {
		server["packages"] = []object{{"registryType": "npm", "identifier": "@" + e.Name}}
	}
	return object{"server": server, "_meta": object{"io.modelcontextprotocol.registry/official": object{
		"status": cmp.Or(e.Status, "active"), "isLatest": true, "updatedAt": e.updated,
	}}}
}
