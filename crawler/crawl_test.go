package crawler_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/internal/wait"
)

// watched is one test server, registered and checked once.
type watched struct {
	*apptest.Registry
	server *mcptest.Raw
	name   string
}

func watch(t *testing.T, server *mcptest.Raw, changes ...func(*app.Config)) watched {
	t.Helper()
	registry := apptest.Start(t, changes...)
	return watched{registry, server, registry.Register(mcptest.Serve(t, server))}
}

// serve changes the server's tools and has them checked.
func (w watched) serve(tools ...json.RawMessage) {
	w.server.SetTools(tools...)
	w.Recheck(w.name)
}

func (w watched) causes() (causes []scorecard.Cause) {
	for _, entry := range w.History(w.name) {
		causes = append(causes, entry.Cause)
	}
	return causes
}

func (w watched) news() (types []event.Type) {
	for _, e := range w.EventsOf(w.name) {
		types = append(types, e.Type)
	}
	return types
}

func everySecond(c *app.Config) { c.Crawl.Every = time.Second }

func edited(tools []json.RawMessage, i int, description string) []json.RawMessage {
	tools = slices.Clone(tools)
	tools[i] = mcptest.Tool(fmt.Sprintf("get_item_%04d", i), description)
	return tools
}

func TestTheScheduleRescoresOnlyTheEditedTool(t *testing.T) {
	t.Parallel()
	tools := mcptest.Tools(5)
	w := watch(t, mcptest.NewRaw(tools...), everySecond)
	before := w.Scored()

	w.server.SetTools(edited(tools, 2, "Fetch one item by its number. Use it once you know which item you want.")...)
	wait.For(t, "the change", func() bool { return len(w.History(w.name)) > 1 })
	lists := w.server.Lists()
	wait.For(t, "two more checks", func() bool { return w.server.Lists() > lists+2 })

	history := w.History(w.name)
	changes := history[len(history)-1].Changes
	if len(history) != 2 || history[1].Cause != scorecard.DefinitionsChanged || w.Scored() != before+1 {
		t.Fatalf("%d entries and %d definitions scored, want 2 and 1", len(history), w.Scored()-before)
	}
	if len(changes.Added)+len(changes.Removed) != 0 || len(changes.Changed) != 1 || changes.Changed[0].Name != "get_item_0002" {
		t.Errorf("changes: %+v", changes)
	}
}

func TestOrderIsNoChange(t *testing.T) {
	t.Parallel()
	w := watch(t, mcptest.NewRaw(
		json.RawMessage(`{"name":"a","description":"List shelves.","inputSchema":{"type":"object","properties":{"x":{},"y":{}}}}`),
		mcptest.Tool("b", "Count books."),
	))
	before := w.Scored()
	w.serve(
		mcptest.Tool("b", "Count books."),
		json.RawMessage(`{"inputSchema": {"properties":{"y":{},"x":{}}, "type":"object"}, "description":"List shelves\u002e", "name":"a"}`),
	)
	if len(w.causes()) != 1 || len(w.news()) != 1 || w.Scored() != before {
		t.Errorf("history %v, events %v, %d scored", w.causes(), w.news(), w.Scored()-before)
	}
}

func TestGoingBackIsHistoryButNoNewJudging(t *testing.T) {
	t.Parallel()
	a := mcptest.Tools(3)
	w := watch(t, mcptest.NewRaw(a...))
	w.serve(append(edited(a, 0, "Something else.")[:2], mcptest.Tool("new_tool", "Do a new thing."))...)
	before := w.Scored()
	w.serve(a...)

	history := w.History(w.name)
	if len(history) != 3 || w.Scored() != before || *history[2].Score() != *history[0].Score() {
		t.Fatalf("%d entries, %d definitions scored again", len(history), w.Scored()-before)
	}
	if c := history[2].Changes; c.Added[0].Name != "get_item_0002" || c.Removed[0].Name != "new_tool" || c.Changed[0].Name != "get_item_0000" {
		t.Errorf("changes: %+v", c)
	}
}

func TestChangesOutsideTheHashAreAnnouncedWithoutRescoring(t *testing.T) {
	t.Parallel()
	w := watch(t, mcptest.NewRaw(json.RawMessage(`{"name":"a","description":"List shelves."}`)))
	before := w.Scored()
	w.serve(json.RawMessage(`{"name":"a","description":"List shelves.","_meta":{"v":2}}`))
	w.server.SetInstructions("Always call a first.")
	w.Recheck(w.name)

	if want := []scorecard.Cause{scorecard.FirstSeen, scorecard.MetadataChanged, scorecard.MetadataChanged}; !slices.Equal(w.causes(), want) {
		t.Errorf("history: %v", w.causes())
	}
	if want := []event.Type{event.Rescored, event.Changed, event.Changed}; !slices.Equal(w.news(), want) || w.Scored() != before {
		t.Errorf("events %v, %d scored", w.news(), w.Scored()-before)
	}
}

func TestAnOvertakenCheckChangesNothing(t *testing.T) {
	t.Parallel()
	first := mcptest.Tools(2)
	w := watch(t, mcptest.NewRaw(first...))

	held, release := make(chan struct{}), make(chan struct{})
	w.server.SetTools(edited(first, 0, "The stale text.")...).OnList(func(context.Context, int) { close(held); <-release })
	if err := w.Catalog.Recheck(t.Context(), w.Server(w.name).Source.ID); err != nil {
		t.Fatal(err)
	}
	<-held
	w.server.OnList(nil)
	w.serve(edited(first, 0, "The fresh text.")...)
	fresh := w.Server(w.name)

	close(release)
	wait.For(t, "the slow check", func() bool { return w.Counter("toolscore_checks_total") == 3 })
	if now := w.Server(w.name); len(w.causes()) != 2 || *now.Source.CaptureID != *fresh.Source.CaptureID || !now.CheckedAt.Equal(*fresh.CheckedAt) {
		t.Errorf("the slow check left a trace: history %v", w.causes())
	}
}

func TestAFailedCheckKeepsTheScorecard(t *testing.T) {
	t.Parallel()
	w := watch(t, mcptest.NewRaw(mcptest.Tools(6)...).SetPageSize(2))
	good := w.Server(w.name)
	w.server.SetTools(mcptest.Tools(4)...)
	for _, behavior := range []mcptest.Behavior{mcptest.LaterPageFails, mcptest.WebPage, mcptest.ServerError} {
		w.server.SetBehavior(behavior)
		now := w.Recheck(w.name)
		if now.Source.Status != mcptest.Behaviors()[behavior] || now.Source.StatusDetail == "" {
			t.Errorf("%s: status %s, %q", behavior, now.Source.Status, now.Source.StatusDetail)
		}
		if *now.Source.CaptureID != *good.Source.CaptureID || *now.Score != *good.Score {
			t.Errorf("%s changed the scorecard", behavior)
		}
	}
	days, err := w.DB.Uptime(t.Context(), good.Source.ID, 2)
	up, down := 0, 0
	for _, day := range days {
		up, down = up+day.Up, down+day.Down
	}
	if err != nil || up != 1 || down != 3 {
		t.Errorf("uptime %d up, %d down (%v)", up, down, err)
	}
}

func TestTroubleIsNewsAfterThreeChecksAndRecoveryAfterTwo(t *testing.T) {
	t.Parallel()
	w := watch(t, mcptest.NewRaw(mcptest.Tools(1)...))
	want := []event.Type{event.Rescored}
	for i, step := range []struct {
		behavior mcptest.Behavior
		news     event.Type
	}{
		{mcptest.ServerError, ""}, {mcptest.ServerError, ""}, {mcptest.Normal, ""},
		{mcptest.ServerError, ""}, {mcptest.NotFound, ""}, {mcptest.ServerError, event.Down}, {mcptest.ServerError, ""},
		{mcptest.Normal, ""}, {mcptest.Normal, event.Up},
		{mcptest.AuthRequired, ""}, {mcptest.AuthRequired, ""}, {mcptest.AuthRequired, event.AuthRequired},
	} {
		w.server.SetBehavior(step.behavior)
		w.Recheck(w.name)
		if step.news != "" {
			want = append(want, step.news)
		}
		if !slices.Equal(w.news(), want) {
			t.Fatalf("after step %d: events %v, want %v", i, w.news(), want)
		}
	}
}

func TestRetryAfterReschedules(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t, everySecond)
	var agent atomic.Value
	server := registry.Server(registry.Register(mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		agent.Store(r.UserAgent())
		w.Header().Set("Retry-After", "7200")
		w.WriteHeader(http.StatusTooManyRequests)
	}))))
	if pause := server.NextCheckAt.Sub(*server.CheckedAt); server.Source.Status != status.RateLimited || pause != 2*time.Hour {
		t.Errorf("status %s, next check in %s", server.Source.Status, pause)
	}
	if got := agent.Load().(string); !strings.HasPrefix(got, "toolscore/") || !strings.Contains(got, registry.URL) {
		t.Errorf("User-Agent: %s", got)
	}
}

func TestAListThatChangesBetweenPagesIsNeverStoredTorn(t *testing.T) {
	t.Parallel()
	before := mcptest.Tools(4)
	after := edited(edited(before, 0, "New first page."), 3, "New second page.")
	server := mcptest.NewRaw(before...).SetPageSize(2)
	var once sync.Once
	server.OnList(func(context.Context, int) { once.Do(func() { server.SetTools(after...) }) })
	w := watch(t, server)

	card, err := w.Lookup.Current(t.Context(), w.Server(w.name))
	if err != nil {
		t.Fatal(err)
	}
	if first, last := card.Tools[0].Definition.Description, card.Tools[3].Definition.Description; first != "New first page." || last != "New second page." {
		t.Errorf("stored %q with %q", first, last)
	}
	lists := server.Lists()
	if w.Recheck(w.name); server.Lists() != lists+2 {
		t.Errorf("an unchanged list took %d page requests, want 2", server.Lists()-lists)
	}
}

func TestAListThatNeverHoldsStillIsInvalid(t *testing.T) {
	t.Parallel()
	server := mcptest.NewRaw(mcptest.Tools(3)...).SetPageSize(2)
	server.OnList(func(context.Context, int) {
		server.SetTools(append(mcptest.Tools(2), mcptest.Tool(fmt.Sprint("tool_", server.Lists()), "Do it."))...)
	})
	w := watch(t, server)
	if now := w.Server(w.name); now.Source.Status != status.Invalid || now.Source.CaptureID != nil {
		t.Errorf("status %s, capture %v", now.Source.Status, now.Source.CaptureID)
	}
}

func TestAnEmptyListIsUnscoredNotFailed(t *testing.T) {
	t.Parallel()
	w := watch(t, mcptest.NewRaw(mcptest.Tools(2)...))
	w.serve()
	now, history := w.Server(w.name), w.History(w.name)
	if now.Source.Status != status.OK || now.Score != nil || len(history) != 2 || len(history[1].Changes.Removed) != 2 {
		t.Errorf("status %s, score %v, history %+v", now.Source.Status, now.Score, history)
	}
}

func TestOddToolsAreStoredAsSent(t *testing.T) {
	t.Parallel()
	sent := []json.RawMessage{
		json.RawMessage(`{"name":"nul\u0000","description":"Has \u0000 and \ud800 in it.","inputSchema":{"properties":{"\u0000":{}},"maximum":1e999}}`),
		json.RawMessage(`{"name":"boolean","description":"Read a flag.","inputSchema":true,"annotations":{"readOnlyHint":"yes"}}`),
		mcptest.Tool("twin", "The first."), mcptest.Tool("twin", "The second."), mcptest.Tool("twin", "The second."),
		mcptest.Tool("a/b c", "Slashes and spaces."), mcptest.Tool("查询", "查询天气。"), json.RawMessage(`{}`),
	}
	server := mcptest.NewRaw(append(slices.Clone(sent), json.RawMessage(`null`))...).SetName("odd\x00").SetInstructions("nul \x00")
	w := watch(t, server)
	card, err := w.Lookup.Current(t.Context(), w.Server(w.name))
	if err != nil || card == nil || len(card.Tools) != len(sent) || card.Capture.List.Skipped != 1 {
		t.Fatalf("card %+v, %v", card, err)
	}
	for i, tool := range card.Tools {
		found, err := w.Lookup.Tool(t.Context(), w.Server(w.name), tool.Address)
		if err != nil || string(found.Definition.Raw) != string(sent[i]) || found.Report == nil {
			t.Errorf("%s came back as %+v (%v)", sent[i], found, err)
		}
	}
	// Changing every one of them takes their text through the diff as well.
	w.serve(json.RawMessage(strings.ReplaceAll(string(sent[0]), `"\u0000":{}`, `"\u0000x":{}`)))
	if len(w.causes()) != 2 {
		t.Errorf("history: %v", w.causes())
	}
}

func TestDeepNestingIsTooLarge(t *testing.T) {
	t.Parallel()
	w := watch(t, mcptest.NewRaw(json.RawMessage(`{"name":"deep","inputSchema":`+strings.Repeat("[", 300)+strings.Repeat("]", 300)+`}`)))
	if source := w.Server(w.name).Source; source.Status != status.TooLarge || !strings.Contains(source.StatusDetail, "200") {
		t.Errorf("status %s, %q", source.Status, source.StatusDetail)
	}
}

func TestARedirectOutOfTheAllowedRangeIsNotFollowed(t *testing.T) {
	t.Parallel()
	inner := mcptest.NewRaw(mcptest.Tools(1)...)
	innerURL := serveAt(t, "127.0.0.2", inner)
	var reached atomic.Bool
	registry := apptest.Start(t, func(c *app.Config) { c.Policy.AllowCIDRs = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")} })
	source := registry.Server(registry.Register(mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reached.Store(true)
		http.Redirect(w, r, innerURL, http.StatusTemporaryRedirect)
	})))).Source
	if !reached.Load() || inner.Requests() != 0 || source.StatusReason != "blocked" {
		t.Errorf("first hop reached: %t; second got %d requests; %s", reached.Load(), inner.Requests(), source.StatusDetail)
	}
}
