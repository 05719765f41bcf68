package catalog_test

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/internal/status"
)

func TestUpload(t *testing.T) {
	t.Parallel()
	const name = "uploads/notes"
	f := idle(t, catalog.Settings{})
	token := f.publish(name, "", "Lists notes.").Token
	if again := f.publish(name, token, "Lists notes."); again.Outcome != record.Unchanged || again.Token != "" {
		t.Errorf("the same list again: %+v", again)
	}
	f.publish(name, token, "Lists notes, newest first.")

	f.refused(catalog.ErrBadToken, f.publishErr(name, "", "Other."))
	f.refused(catalog.ErrBadToken, f.publishErr(name, "wrong", "Other."))
	f.refused(catalog.ErrBadToken, f.publishErr("uploads/ntoes", token, "Other."))
	f.refused(catalog.ErrInvalid, f.publishErr("uploads/Notes", "", "Other."))
	f.refused(catalog.ErrNotFound, f.publishErr(notes, "", "Other."))
	f.wantHistory(name, 2)
	f.wantRows("listings", 1)

	f.issue(name)
	f.wantRows("listing_search where status = 'uploaded' and not ranked", 1)
	_, err := f.IssueToken(t.Context(), name, true)
	f.ok(err)
	f.wantRows("listing_search where ranked", 1)
}

func TestANewNameGoesToOneUploader(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{})
	var won atomic.Int32
	var racing sync.WaitGroup
	for i := range 6 {
		racing.Go(func() {
			if err := f.publishErr("uploads/notes", "", strings.Repeat("Lists. ", i)); err == nil {
				won.Add(1)
			} else if !errors.Is(err, catalog.ErrBadToken) {
				t.Error(err)
			}
		})
	}
	racing.Wait()
	if won.Load() != 1 {
		t.Errorf("%d got a token", won.Load())
	}
	f.wantRows("sources", 1)
}

func TestUploadStandsInForALockedEndpoint(t *testing.T) {
	t.Parallel()
	registry, server := apptest.Start(t), newSite(t)
	f := over(t, registry.App)
	name := registry.Register(server.url)
	token := f.claim(name, server)
	f.refused(catalog.ErrConflict, f.publishErr(name, token, "Lists notes."))

	server.SetBehavior(mcptest.AuthRequired)
	crawled := registry.Recheck(name).Source
	f.publish(name, token, "Lists notes.")
	if now := f.server(name).Source; now.Status != status.Uploaded || now.ID == crawled.ID {
		t.Fatalf("got %+v", now)
	}
	if source, err := f.DB.GetSource(t.Context(), crawled.ID); err != nil || *source.CaptureID != *crawled.CaptureID {
		t.Fatalf("the upload wrote to the crawled source: %v", err)
	}
	f.wantHistory(name, 2)
	if again := f.register(server.url); again != name {
		t.Errorf("its URL was listed again, as %s", again)
	}

	token = f.claim(name, server)
	f.ok(f.Change(t.Context(), name, token, catalog.Changes{Crawl: true}))
	if f.server(name).Source.ID != crawled.ID {
		t.Error("it did not go back to its endpoint")
	}
	f.wantHistory(name, 2)
	f.wantEvents(name, event.Rescored, event.Moved, event.Rescored, event.Moved)
}
