package catalog_test

import (
	"slices"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/notify/notice"
)

func TestUnansweredURLsExpire(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{Limits: catalog.Limits{Unanswered: time.Hour}})
	for _, path := range []string{"dead", "shared", "answered", "unchecked", "recent"} {
		f.register("http://127.0.0.1:1/" + path)
	}
	f.issue(f.register("http://127.0.0.1:1/owned"))
	f.hide(f.register("http://127.0.0.1:1/hidden"), true)
	f.sync(entry{Name: notes, Endpoint: "http://127.0.0.1:1/shared"})
	f.exec(`
		update listings set created_at = now() - interval '2 hours' where name not like '%recent';
		update sources set answered = true where url like '%/answered';
		update checks set checked_at = now() where source_id in (select id from sources where url not like '%/unchecked')`)

	f.ok(f.Prune(t.Context()))
	f.wantRows("listings where name ~ '(dead|shared)$'", 0)
	f.wantRows("listings", 6)
	f.wantRows("sources", 6)
}

func TestSubscribersHearOfAnExpiry(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{Limits: catalog.Limits{Unanswered: time.Hour}})
	name := f.register("http://127.0.0.1:1/dead")
	_, _, err := f.app.Notify.Subscribe(t.Context(), f.app.Lookup, notify.Request{Target: notice.Target{Server: name}, WebhookURL: "http://127.0.0.1:1/hook"})
	f.ok(err)
	f.exec(`
		update subscriptions set state = 'active';
		update listings set created_at = now() - interval '2 hours';
		update checks set checked_at = now()`)
	for range 2 {
		f.ok(f.Prune(t.Context()))
		f.wantEvents(name, event.Deleted)
		f.wantRows("deliveries where type = 'server.deleted'", 1)
	}
	f.exec("update events set at = now() - interval '5 days'")
	f.ok(f.Prune(t.Context()))
	f.wantRows("sources", 0)
}

func TestRetention(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{})
	f.publish("uploads/still", "", "Never changes.")
	token := f.publish("uploads/notes", "", "One.").Token
	f.publish("uploads/notes", token, "Two.")
	f.publish("uploads/notes", token, "Three.")
	f.exec(`
		update captures set at = at - interval '2 days';
		update scorecards set at = at - interval '2 days';
		update events set at = at - interval '2 days'`)
	f.publish("uploads/notes", token, "Four.")

	f.ok(f.Prune(t.Context()))
	f.wantHistory("uploads/notes", 4)

	f.Limits.Retention = 24 * time.Hour
	f.ok(f.Prune(t.Context()))
	f.wantHistory("uploads/still", 1)
	f.wantHistory("uploads/notes", 2) // the recent entry, and what it is a change from
	f.wantEvents("uploads/notes", event.Rescored)
	for _, table := range []string{"tools", "judgements", "uploads"} {
		f.wantRows(table, 3)
	}
}

func TestErase(t *testing.T) {
	t.Parallel()
	const url = "http://127.0.0.1:1/mcp"
	f := idle(t, catalog.Settings{})
	f.publish("uploads/other", "", "Shared.")
	f.sync(entry{Name: notes, Title: "Secret"})
	token := f.issue(notes)
	f.publish(notes, token, "Shared.", "Secret.")
	f.sync(entry{Name: notes, Title: "Secret", Endpoint: url}, entry{Name: "a/twin", Endpoint: url})

	sharers, err := f.Erase(t.Context(), notes)
	if err != nil || !slices.Equal(sharers, []string{"a/twin"}) {
		t.Fatalf("got %v, %v", sharers, err)
	}
	f.wantEvents(notes, event.Deleted)
	for _, table := range []string{"tools", "judgements", "captures", "scorecards", "owners", "tool_search", "synced_entries"} {
		f.wantRows(table, 1)
	}
	f.wantHistory("uploads/other", 1)
	f.refused(catalog.ErrBadToken, f.publishErr(notes, token, "Back."))
	_, err = f.Hide(t.Context(), notes, false)
	f.refused(catalog.ErrGone, err)

	_, err = f.Erase(t.Context(), "a/twin")
	f.ok(err)
	f.wantRows("sources where url is not null", 0)
	f.refused(catalog.ErrGone, f.registerErr(url, ""))
}
