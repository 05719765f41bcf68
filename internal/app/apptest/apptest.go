// Package apptest runs a whole registry inside a test: real PostgreSQL, the
// workers, and the site on a loopback port.
package apptest

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/wait"
)

// Registry is a running registry.
type Registry struct {
	*app.App
	// URL is the site's address.
	URL string
	// Stop shuts the registry down before the test ends.
	Stop func()

	tb testing.TB
}

// Start runs a registry until the test ends. It may reach loopback addresses
// only, and checks each server once unless told to crawl more often. Each
// change is applied to its settings first.
func Start(tb testing.TB, changes ...func(*app.Config)) *Registry {
	tb.Helper()
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	url := "http://" + listener.Addr().String()
	config := app.Config{
		BaseURL: url,
		Policy:  netguard.Policy{AllowCIDRs: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}},
		Logger:  slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	config.Crawl.Every = time.Hour
	for _, change := range changes {
		change(&config)
	}
	if config.DatabaseURL == "" && config.DataDir == "" {
		config.DatabaseURL = dbtest.URL(tb)
	}
	opened, err := app.Open(tb.Context(), config)
	if err != nil {
		tb.Fatal(err)
	}

	ctx, cancel := context.WithCancel(tb.Context())
	ready, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		defer opened.Close()
		if err := opened.Serve(ctx, app.Roles{Web: true, Worker: true, Listener: listener, Ready: func() { close(ready) }}); err != nil {
			tb.Errorf("serve: %v", err)
		}
	}()
	r := &Registry{App: opened, URL: url, tb: tb, Stop: func() { cancel(); <-done }}
	tb.Cleanup(r.Stop)
	select {
	case <-ready:
	case <-done:
		tb.FailNow()
	}
	return r
}

// Import loads a tool list as imported/base, and returns that name. Importing
// another list under the same base adds to its history.
func (r *Registry) Import(base, toolList string) string {
	r.tb.Helper()
	doc, err := input.Parse([]byte(toolList))
	if err != nil {
		r.tb.Fatal(err)
	}
	name := catalog.ImportedName(base)
	if _, err := r.Catalog.Import(r.tb.Context(), catalog.Import{Name: name, List: doc.List, At: doc.CapturedAt}); err != nil {
		r.tb.Fatal(err)
	}
	return name
}

// Register lists the MCP server at url, waits for its first check, and returns
// its name.
func (r *Registry) Register(url string) string {
	r.tb.Helper()
	listing, _, err := r.Catalog.Register(r.tb.Context(), url)
	if err != nil {
		r.tb.Fatal(err)
	}
	wait.For(r.tb, "the first check of "+listing.Name, func() bool { return r.Server(listing.Name).CheckedAt != nil })
	return listing.Name
}

// Recheck checks a server again, and returns it once that is done.
func (r *Registry) Recheck(name string) *lookup.Server {
	r.tb.Helper()
	server := r.Server(name)
	if err := r.Catalog.Recheck(r.tb.Context(), server.Source.ID); err != nil {
		r.tb.Fatal(err)
	}
	wait.For(r.tb, "a check of "+name, func() bool {
		server = r.Server(name)
		return !server.Checking
	})
	return server
}

// Server returns a listing as it is now.
func (r *Registry) Server(name string) *lookup.Server {
	r.tb.Helper()
	server, err := r.Lookup.Server(r.tb.Context(), name)
	if err != nil {
		r.tb.Fatal(err)
	}
	return server
}
