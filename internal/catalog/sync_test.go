package catalog_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/catalog/upstream/upstreamtest"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/internal/wait"
)

type entry = upstreamtest.Entry

const notes = "com.example/notes"

func many(n int) []entry {
	entries := make([]entry, n)
	for i := range entries {
		entries[i].Name = fmt.Sprintf("com.example/server-%04d", i)
	}
	return entries
}

func TestSyncListsEntries(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{})
	mine := f.register("http://127.0.0.1:1/mcp")
	result := f.sync(
		entry{Name: "a.example/remote", Endpoint: "HTTP://127.0.0.1:1/x/../mcp", Title: "Two\nlines\x00", Repository: "javascript:alert(1)"},
		entry{Name: "a.example/local", Description: strings.Repeat("long ", 1000)},
		entry{Name: "a.example/template", Endpoint: "http://127.0.0.1:1/{tenant}/mcp", Status: "deprecated"},
		entry{Name: "a.example/never-seen", Status: "deleted"},
		entry{Name: mine}, entry{Name: "Uploads/x"}, entry{Name: "toolscore/registry"}, entry{Name: "a/.."}, entry{Name: "a/b/c"}, entry{Name: "a/\x00"},
	)
	if want := (catalog.SyncResult{Added: 3, Unchanged: 1, Skipped: 6}); result != want {
		t.Errorf("got %+v", result)
	}
	if remote := f.server("a.example/remote"); remote.Source.ID != f.server(mine).Source.ID || remote.Listing.Title != `Two lines\x00` || remote.Listing.RepositoryURL != "" {
		t.Errorf("got %+v", remote.Listing)
	}
	for _, name := range []string{"a.example/local", "a.example/template"} {
		if got := f.server(name).Source.Status; got != status.NoEndpoint {
			t.Errorf("%s is %s", name, got)
		}
	}
	f.wantState("a.example/template", db.StateDeprecated)
	f.wantRows("checks", 1)
	f.wantRows("listing_search where name like 'a.example/%'", 3)
	if again := f.sync(); again.Seen() != 0 {
		t.Errorf("with nothing changed, the next run read %+v", again)
	}
}

func TestSyncFollowsAnEntrysLife(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{})
	f.sync(entry{Name: notes})
	f.publish(notes, f.issue(notes), "Lists notes.")

	f.sync(entry{Name: notes, Endpoint: "http://127.0.0.1:1/a"})
	f.wantHistory(notes, 1)
	f.sync(entry{Name: notes, Endpoint: "http://127.0.0.1:1/b", Status: "deprecated"})
	f.wantRows("checks where not paused", 1)
	if result := f.sync(entry{Name: notes, Endpoint: "http://127.0.0.1:1/b", Status: "deleted"}); result.Deleted != 1 {
		t.Errorf("got %+v", result)
	}
	f.wantRows("checks where not paused", 0)
	f.wantRows("listing_search", 0)
	f.sync(entry{Name: notes, Endpoint: "http://127.0.0.1:1/b"})
	f.wantEvents(notes, event.Rescored, event.Moved, event.Moved, event.Deprecated, event.Deleted, event.Restored)
}

func TestSyncUndoesNoOnesChoice(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{})
	entries := many(4)
	hidden, erased, delisted, edited := entries[0].Name, entries[1].Name, entries[2].Name, entries[3].Name
	f.sync(entries...)
	f.hide(hidden, true)
	_, err := f.Erase(t.Context(), erased)
	f.ok(err)
	f.ok(f.Change(t.Context(), delisted, f.issue(delisted), catalog.Changes{Listed: new(false)}))
	token := f.issue(edited)
	f.ok(f.Change(t.Context(), edited, token, catalog.Changes{Title: new("Mine")}))

	for _, state := range []string{"deleted", "active"} {
		for i := range entries {
			entries[i].Title, entries[i].Description, entries[i].Status = "Theirs", "New", state
		}
		f.sync(entries...)
	}
	_, err = f.Sync(t.Context(), f.Upstream(f.upstream.URL), catalog.SyncOptions{Full: true})
	f.ok(err)
	f.wantState(hidden, db.StateHidden)
	f.wantState(erased, db.StateErased)
	f.wantState(delisted, db.StateDelisted)
	f.wantRows("listings where title = 'Mine' and description = 'New'", 1)
	f.wantRows("listings where state = 'erased' and title = ''", 1)

	f.ok(f.Change(t.Context(), edited, token, catalog.Changes{Title: new("")}))
	if got := f.server(edited).Listing.Title; got != "Theirs" {
		t.Errorf("a cleared title is %q", got)
	}
}

func TestSyncResumes(t *testing.T) {
	t.Parallel()
	interrupt := func(f fixture) {
		f.upstream.Put(many(250)...)
		ctx, cancel := context.WithCancel(f.t.Context())
		defer cancel()
		_, err := f.Sync(ctx, f.Upstream(f.upstream.URL), catalog.SyncOptions{Progress: func(catalog.SyncResult) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			f.t.Fatalf("got %v", err)
		}
	}
	t.Run("and later sees what changed behind its cursor", func(t *testing.T) {
		f := idle(t, catalog.Settings{})
		interrupt(f)
		if got, want := f.sync(entry{Name: many(1)[0].Name, Title: "Late"}), (catalog.SyncResult{Added: 150, Resumed: true}); got != want {
			t.Errorf("got %+v", got)
		}
		if got := f.sync(); got != (catalog.SyncResult{Updated: 1}) {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("from the top when its cursor has expired", func(t *testing.T) {
		f := idle(t, catalog.Settings{})
		interrupt(f)
		f.exec("update syncs set next_cursor = '?'")
		if got := f.sync(); got.Added != 150 || got.Unchanged != 100 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestSyncYieldsToAnotherRun(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{})
	f.upstream.Put(many(150)...)
	_, err := f.Sync(t.Context(), f.Upstream(f.upstream.URL), catalog.SyncOptions{Progress: func(catalog.SyncResult) { f.sync() }})
	if !errors.Is(err, catalog.ErrSyncBusy) {
		t.Errorf("got %v", err)
	}
	f.wantRows("listings", 150)
}

func TestSyncStopsAtACursorThatRepeats(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{})
	f.upstream.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		fmt.Fprint(w, `{"servers": [{"server": {"name": "a/b"}}, {"server": {"name": "a/b", "title": "Twice"}}], "metadata": {"nextCursor": "x"}}`)
		return true
	})
	_, err := f.Sync(t.Context(), f.Upstream(f.upstream.URL), catalog.SyncOptions{})
	if err == nil || !strings.Contains(err.Error(), "does not advance") {
		t.Errorf("got %v", err)
	}
	f.wantRows("listings where title = 'Twice'", 1)
}

func TestServeSyncsOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	upstream, server := upstreamtest.New(t), newSite(t)
	upstream.Put(entry{Name: notes, Endpoint: server.url})
	start := func(follow bool) fixture {
		return over(t, apptest.Start(t, func(c *app.Config) {
			c.Catalog.Follow, c.Catalog.SyncURL, c.Crawl.Every = follow, upstream.URL, time.Second
		}).App)
	}
	unasked, asked := start(false), start(true)
	wait.For(t, "the synced server's scorecard", func() bool {
		row, err := asked.DB.GetServer(t.Context(), notes)
		return err == nil && row.Score != nil
	})
	unasked.wantRows("syncs", 0)
}
