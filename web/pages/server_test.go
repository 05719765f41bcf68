package pages_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/chat/chattest"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/internal/wait"
	"github.com/toolscore/toolscore/web/pages"
	"github.com/toolscore/toolscore/web/service"
)

const (
	terseNotes = `[{"name":"get_note","description":"Gets."},{"name":"drop_note"}]`
	fullNotes  = `[{"name":"get_note","description":"Get one note by its ID. Use this after list_notes. Fails if the note was deleted."},
		{"name":"list_notes","description":"List the user's notes, newest first. Returns at most 50."}]`
)

func TestHistoryAndChanges(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	other := registry.History(registry.Import("other", fullNotes))[0]
	registry.Import("notes", terseNotes)
	name := registry.Import("notes", fullNotes)
	history := registry.History(name)

	openPage(t, registry, link.History(name), http.StatusOK).says("1 tool added, 1 removed, 1 changed", "Breaking", "First seen with 2 tools")
	openPage(t, registry, link.Server(name)+"/changes", http.StatusOK).says("drop_note Removed Breaking", "list_notes Added Risky")
	openPage(t, registry, link.Changes(name, nil, history[1].CaptureID), http.StatusOK).says("2 tools added")
	openPage(t, registry, link.Changes(name, &history[0].CaptureID, history[0].CaptureID), http.StatusOK).says("No difference")
	openPage(t, registry, link.Changes(name, nil, other.CaptureID), http.StatusNotFound)
	openPage(t, registry, link.Server(name)+"/changes?to=latest", http.StatusBadRequest).says("number of a capture")
	openPage(t, registry, link.History(name)+"?cursor=x", http.StatusBadRequest)
	openPage(t, registry, link.Tool(name, "drop_note"), http.StatusOK).says("stopped listing this tool", "No Description")
	openPage(t, registry, link.Tool(name, "never"), http.StatusNotFound).says("See the tools that this server lists")

	if _, err := registry.Catalog.Hide(t.Context(), name, true); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{link.Server(name), link.History(name), link.Tool(name, "get_note"), link.Playground(name, "")} {
		openPage(t, registry, path, http.StatusGone).omits("Get one note")
	}
}

func TestScorecardStates(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t, func(c *app.Config) { c.Web.RateLimit = 1000 })
	page := func(t *testing.T, name string) shownPage {
		return openPage(t, registry, link.Server(name), http.StatusOK)
	}

	t.Run("a failed check keeps the score and gives the reason", func(t *testing.T) {
		server := mcptest.NewRaw(mcptest.Tools(3)...)
		name := registry.Register(mcptest.Serve(t, server))
		before := page(t, name)
		before.says("Online", "Streamable HTTP", "Up in 100% of 1 check", "Latency")
		registry.Recheck(name)
		openPage(t, registry, fmt.Sprintf("%s?rechecked=%d", link.Server(name), *registry.Server(name).Source.CaptureID), http.StatusOK).says("Nothing has changed")

		server.SetBehavior(mcptest.WebPage)
		detail := registry.Recheck(name).Source.StatusDetail
		after := page(t, name)
		after.says("Not an MCP server", detail, "Up in 66.6% of 3 checks", "as captured on")
		if after.score() != before.score() {
			t.Errorf("the score went from %s to %s", before.score(), after.score())
		}
	})
	t.Run("sign-in is unscored, and rechecks are limited", func(t *testing.T) {
		name := registry.Register(mcptest.Serve(t, mcptest.NewRaw().SetBehavior(mcptest.AuthRequired)))
		page(t, name).says("Needs sign-in", "not a bad grade", "toolscore publish")
		for _, path := range []string{link.History(name), link.Findings(name), link.Badges(name), "/compare?server=" + name} {
			openPage(t, registry, path, http.StatusOK)
		}
		for range 6 {
			postPage(t, registry, link.Server(name)+"/recheck", nil, http.StatusOK)
		}
		refused := postPage(t, registry, link.Server(name)+"/recheck", nil, http.StatusTooManyRequests)
		if refused.says("Not rechecked", "try again in"); refused.header.Get("Retry-After") == "" {
			t.Error("no Retry-After")
		}
	})
	t.Run("check notes and volatile text", func(t *testing.T) {
		server := mcptest.NewRaw(mcptest.Tools(3)...).SetPageSize(2).SetBehavior(mcptest.StuckCursor)
		name := registry.Register(mcptest.Serve(t, server))
		page(t, name).says(registry.Server(name).Source.Notes[0].Message)

		server = mcptest.NewRaw()
		name = registry.Register(mcptest.Serve(t, server))
		page(t, name).says("This server lists no tools")
		for i := range 7 {
			server.SetTools(mcptest.Tool("get_time", fmt.Sprintf("Get the time. Built at %d.", 1_700_000_000+i*7919)))
			registry.Recheck(name)
		}
		page(t, name).says("Volatile text", "Built at")
	})
	t.Run("an upload is unverified and has no rank", func(t *testing.T) {
		if _, err := registry.Catalog.Publish(t.Context(), "uploads/notes", "", func() (*input.Document, error) { return input.Parse([]byte(fullNotes)) }); err != nil {
			t.Fatal(err)
		}
		shown := page(t, "uploads/notes")
		shown.says("Uploaded on", "Unverified")
		shown.omits("Higher than")
		shown.omits("Recheck now")
	})
	t.Run("deprecated, with a link that is not a web address", func(t *testing.T) {
		name := registry.Import("old", fullNotes)
		const update = `update listings set state = 'deprecated', website_url = 'javascript:void(0)' where name = $1`
		if _, err := registry.DB.Pool().Exec(t.Context(), update, name); err != nil {
			t.Fatal(err)
		}
		shown := page(t, name)
		shown.says("Deprecated.")
		shown.omits("Website")
	})
	t.Run("low confidence and caveats", func(t *testing.T) {
		name := registry.Import("rough", `[{"name":"tenki","description":"指定した都市の現在の天気と気温を取得します。"},
			{"name":"get_note","description":"Get one note by its ID. To search by words, use search_notes instead."}]`)
		page(t, name).says("Low confidence", "Caveat")
		openPage(t, registry, link.Tool(name, "get_note"), http.StatusOK).says("naming search_notes", "Suggested annotations", "assumed")
	})
}

func TestWaitingForTheJudge(t *testing.T) {
	t.Parallel()
	model := chattest.New(t, func(r chattest.Request) chattest.Response {
		if r.ResponseFormat.JSONSchema.Name != "set_scores" && strings.Contains(r.Prompt(), "Gets.") {
			return chattest.Failure(http.StatusBadRequest, "context_length_exceeded", "Too long.")
		}
		return chattest.Grader(4)(r)
	})
	registry := apptest.Start(t, func(c *app.Config) {
		c.Judge = app.JudgeSettings{Name: "llm", BaseURL: model.URL, APIKey: chattest.APIKey, Model: chattest.Model}
	})
	name := registry.Import("notes", terseNotes)
	page := openPage(t, registry, link.Server(name), http.StatusOK)
	page.says("Waiting for the judge", "No score yet")
	if !slices.Contains(page.values("div", "data-poll"), link.Server(name)) {
		t.Error("the page does not update by itself")
	}

	name = registry.Import("most", string(jsonvalue.Encode(append(mcptest.Tools(4), mcptest.Tool("late", "Gets.")))))
	wait.For(t, "a partial scorecard", func() bool { return registry.Server(name).Score != nil })
	openPage(t, registry, link.Server(name), http.StatusOK).says("Partial score", "1 of 5 tools", "late Waiting for the judge")
	openPage(t, registry, link.Tool(name, "late"), http.StatusOK).says("This definition has no score yet")
	openPage(t, registry, link.Server(name)+"/changes", http.StatusOK).says("5 tools added")
}

func TestAddForm(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	openPage(t, registry, "/", http.StatusOK).says("This registry is new", "The whole URL becomes public")
	for typed, reason := range map[string]string{"ftp://127.0.0.1/mcp": "http", "http://user:secret@127.0.0.1/mcp": "public"} {
		page := postPage(t, registry, "/add", url.Values{"url": {typed}}, http.StatusBadRequest)
		if got := page.textWith("id", "url-error"); !strings.Contains(got, reason) || !slices.Contains(page.values("input", "value"), typed) {
			t.Errorf("%s: the reason is %q, and the fields have %q", typed, got, page.values("input", "value"))
		}
	}
	address := mcptest.Serve(t, mcptest.NewRaw(mcptest.Tools(1)...))
	added := postPage(t, registry, "/add", url.Values{"url": {" " + address + " "}}, http.StatusOK)
	if want := link.Server(registry.Register(address)); added.path != want {
		t.Errorf("the form led to %s, not %s", added.path, want)
	}

	gated := apptest.Start(t, func(c *app.Config) { c.Catalog.Submissions = catalog.WithToken })
	postPage(t, gated, "/add", url.Values{"url": {address}, "token": {"wrong"}}, http.StatusUnauthorized).says("Submission token")
	token, err := gated.Catalog.IssueSubmitter(t.Context(), "tester")
	if err != nil {
		t.Fatal(err)
	}
	postPage(t, gated, "/add", url.Values{"url": {address}, "token": {string(token)}}, http.StatusOK).says(address)
}

func TestALongListIsPagedAndFiltered(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	name := registry.Import("long", string(jsonvalue.Encode(append(mcptest.Tools(119), []byte(`{"name":"Needle"}`)))))
	var links []string
	for page := range 3 {
		links = append(links, openPage(t, registry, fmt.Sprintf("%s?sort=name&page=%d", link.Server(name), page+1), http.StatusOK).toolLinks()...)
	}
	if slices.Sort(links); len(slices.Compact(links)) != 120 {
		t.Errorf("three pages do not reach all 120 tools")
	}
	openPage(t, registry, link.Server(name)+"?page=999&sort=nonsense", http.StatusOK).says("101 to 120 of 120")
	for _, query := range []string{"?q=needle", "?flag=No+Description"} {
		if found := openPage(t, registry, link.Server(name)+query, http.StatusOK).toolLinks(); len(found) > 4 || !slices.Contains(found, link.Tool(name, "Needle")) {
			t.Errorf("%s leads to %v", query, found)
		}
	}
}

// BenchmarkScorecard times the handler with its queries, on a warm cache.
func BenchmarkScorecard(b *testing.B) {
	registry := apptest.Start(b)
	services := &service.Services{DB: registry.DB, Lookup: registry.Lookup, Catalog: registry.Catalog, Search: search.New(registry.DB), Logger: registry.Catalog.Logger}
	services.Start(b.Context(), 0)
	router := chi.NewRouter()
	pages.Mount(router, services)
	for _, tools := range []int{10, 250, 5000} {
		path := link.Server(registry.Import(fmt.Sprint("tools", tools), string(jsonvalue.Encode(mcptest.Tools(tools)))))
		get := func(b *testing.B) int {
			w := httptest.NewRecorder()
			if router.ServeHTTP(w, httptest.NewRequestWithContext(b.Context(), http.MethodGet, path, nil)); w.Code != http.StatusOK {
				b.Fatal(w.Code)
			}
			return w.Body.Len()
		}
		b.Run(fmt.Sprint(tools, "tools"), func(b *testing.B) {
			size := get(b)
			for b.Loop() {
				get(b)
			}
			b.ReportMetric(float64(size)/1000, "kB/page")
		})
	}
}
