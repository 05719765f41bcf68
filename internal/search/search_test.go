package search_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/scorer"
)

const thorough = "Create an issue in one repository and return its number and URL. Use it to report a new bug; " +
	"to add to a known one, use add_comment instead. Notifies the watchers. Fails with 403 without write access."

// list makes a tool list of names and descriptions, in turn.
func list(texts ...string) string {
	tools := []map[string]any{}
	for pair := range slices.Chunk(texts, 2) {
		tools = append(tools, map[string]any{"name": pair[0], "description": pair[1], "inputSchema": map[string]any{"type": "object"}})
	}
	text, _ := json.Marshal(tools)
	return string(text)
}

func start(t *testing.T) (*apptest.Registry, *search.Index) {
	t.Helper()
	r := apptest.Start(t)
	exec(t, r, "delete from listing_search") // the registry's own entry
	return r, search.New(r.DB)
}

func exec(tb testing.TB, r *apptest.Registry, sql string, args ...any) {
	tb.Helper()
	if _, err := r.DB.Pool().Exec(tb.Context(), sql, args...); err != nil {
		tb.Fatal(err)
	}
}

// all reads every page.
func all[T any](t *testing.T, q search.Query, find func(search.Query) (search.Page[T], error), name func(T) string) (names []string) {
	t.Helper()
	for {
		page, err := find(q)
		if err != nil {
			t.Fatalf("%+v: %v", q, err)
		}
		for _, item := range page.Items {
			names = append(names, strings.TrimPrefix(name(item), "imported/"))
		}
		if q.Cursor = page.NextCursor; q.Cursor == "" {
			return names
		}
	}
}

func tools(t *testing.T, x *search.Index, q search.Query) []string {
	t.Helper()
	return all(t, q, func(q search.Query) (search.Page[search.Tool], error) { return x.Tools(t.Context(), q) },
		func(tool search.Tool) string { return tool.Server + " " + tool.Name })
}

func servers(t *testing.T, x *search.Index, q search.Query) []string {
	t.Helper()
	return all(t, q, func(q search.Query) (search.Page[search.Server], error) { return x.Servers(t.Context(), q) },
		func(s search.Server) string { return s.Name })
}

func TestFindingTools(t *testing.T) {
	r, x := start(t)
	r.Import("terse", list("createIssue", "Makes one.", "close_ticket", "Closes what someone created as an issue."))
	r.Import("tracker", list("create_issue", thorough, "create_issue_label", thorough))
	r.Import("world", list("tq", "查询城市的天气预报", "pogoda", "Возвращает прогноз погоды", "cafe", "Réserve une table au café",
		"run_sql", "Runs a query on PostgreSQL at GitHub", "odd", "it's 100% \x00 <b>\\"))

	issues := []string{"tracker create_issue", "terse createIssue", "tracker create_issue_label", "terse close_ticket"}
	for text, want := range map[string][]string{
		"create issue": issues, "create_issue": issues, "createIssue": issues, "CREATE-ISSUE": issues,
		"craete isue": issues, "create isssue": issues,
		"createissue":   issues[:2],
		"closing issue": {"terse close_ticket"},
		"posgresqll":    {"world run_sql"}, "clsoeTicket": {"terse close_ticket"},
		"天气": {"world tq"}, "天气预报": {"world tq"}, "气": {"world tq"}, "气天": nil,
		"ПРОГНОЗ": {"world pogoda"}, "прагноз": {"world pogoda"},
		"reserve": {"world cafe"}, "postg": {"world run_sql"}, "github": {"world run_sql"}, "the query": {"world run_sql"},
		"' & ! | \\ :* (": nil, "\x00\xff": nil, "zebra": nil, strings.Repeat("長", 5000): nil,
	} {
		got := tools(t, x, search.Query{Text: text, Limit: 1})
		if !slices.Equal(got, want) {
			t.Errorf("%.40q finds %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{"craete isue": "create issue", "create issue": "", "postg": ""} {
		if page, err := x.Tools(t.Context(), search.Query{Text: text}); err != nil || page.Corrected != want {
			t.Errorf("%q is corrected to %q, %v; want %q", text, page.Corrected, err, want)
		}
	}
}

func TestFindingServers(t *testing.T) {
	r, x := start(t)
	r.Import("weather", list("lookup", ""))
	r.Import("weather-pro", list("create_issue", thorough))
	r.Import("almanac", list("get_weather", "Gets it.", "get_tide", "Gets it."))
	r.Import("diary", list("note", "Writes down the weather."))
	r.Import("empty", list())

	for q, want := range map[search.Query][]string{
		{Text: "weather", Limit: 1}:               {"weather", "weather-pro", "almanac", "diary"},
		{Text: "waether", Sort: "name", Limit: 3}: {"almanac", "diary", "weather", "weather-pro"},
		{Text: "imported/diary"}:                  {"diary"},
		{Flag: "no-description"}:                  {"weather"},
		{Rule: "no-description", Text: "weather"}: {"weather"},
		{Status: "ok"}:                            nil,
		{Ready: "openai"}:                         nil,
		{Sort: "changed", Limit: 2}:               {"empty", "diary", "almanac", "weather-pro", "weather"},
		{Sort: "tools", Status: "ok,uploaded"}:    {"almanac", "diary", "weather", "weather-pro", "empty"},
		{Sort: "name", Tier: "a,b,c,d,f"}:         {"almanac", "diary", "weather", "weather-pro"},
	} {
		if got := servers(t, x, q); !slices.Equal(got, want) {
			t.Errorf("%+v finds %q, want %q", q, got, want)
		}
	}
	best, lowest := servers(t, x, search.Query{Limit: 2}), servers(t, x, search.Query{Sort: "lowest", Limit: 2})
	if best[0] != "weather-pro" || lowest[0] != "weather" || best[4] != "empty" || lowest[4] != "empty" {
		t.Errorf("best first: %q; lowest first: %q", best, lowest)
	}

	for q, want := range map[search.Query]error{
		{Tier: "Z"}: search.ErrBadQuery, {Sort: "size"}: search.ErrBadQuery, {Rule: "'"}: search.ErrBadQuery, {Cursor: "x"}: lookup.ErrBadCursor,
	} {
		if _, err := x.Servers(t.Context(), q); !errors.Is(err, want) {
			t.Errorf("%+v: %v, want %v", q, err, want)
		}
	}
}

func TestRankingsAndFiguresFollowEachChange(t *testing.T) {
	r, x := start(t)
	check := func(wantBest, wantImproved string, wantServers, wantTools int) {
		t.Helper()
		names := func(servers []search.Server, err error) (text string) {
			if err != nil {
				t.Fatal(err)
			}
			for _, s := range servers {
				text += strings.TrimPrefix(s.Name, "imported/")
			}
			return text
		}
		if best, improved := names(x.BestGraded(t.Context(), 5)), names(x.MostImproved(t.Context(), 5)); best != wantBest || improved != wantImproved {
			t.Errorf("best %q, improved %q; want %q, %q", best, improved, wantBest, wantImproved)
		}
		f, err := x.Figures(t.Context())
		d, dErr := x.Distributions(t.Context())
		if err != nil || dErr != nil {
			t.Fatal(err, dErr)
		}
		if f.Servers != wantServers || f.Ranked != len(wantBest) || d.Coherence.Total() != f.Ranked || d.TDQS.Total() != wantTools {
			t.Errorf("%d servers, %d ranked, %d tools; want %d, %d, %d", f.Servers, f.Ranked, d.TDQS.Total(), wantServers, len(wantBest), wantTools)
		}
		if listed := tools(t, x, search.Query{}); len(listed) != wantTools {
			t.Errorf("the tools are %q, want %d", listed, wantTools)
		}
	}
	change := func(name, set string) {
		t.Helper()
		source := r.Server(name).Source.ID
		exec(t, r, "update listings set "+set+" where name = $1", name)
		if err := r.DB.IndexListings(t.Context(), source); err != nil {
			t.Fatal(err)
		}
	}

	check("", "", 0, 0)
	a, b := r.Import("a", list("create_issue", "")), r.Import("b", list("create_issue", "Makes one."))
	check("ba", "", 2, 2)
	r.Import("a", list("create_issue", thorough))
	check("ab", "a", 2, 2)
	f, _ := x.Figures(t.Context())
	if percent, ok := f.Percentile(*r.Server(a).Score); percent != 100 || !ok {
		t.Errorf("the better of two is at percentile %d, %t", percent, ok)
	}

	change(a, "origin = 'upload'")
	check("b", "", 2, 1)
	if got := servers(t, x, search.Query{}); !slices.Equal(got, []string{"b", "a"}) {
		t.Errorf("an unverified upload is not last: %q", got)
	}
	change(b, "state = 'hidden'")
	check("", "", 1, 0)
	if got := tools(t, x, search.Query{Text: "issue"}); !slices.Equal(got, []string{"a create_issue"}) {
		t.Errorf("search finds %q", got)
	}
}

// With this many matches, the searches take their other plans.
func TestPagingThroughCommonWords(t *testing.T) {
	r, x := start(t)
	fill(t, r, 2200, 2)
	// This flag is common, and yet on none of the best tools.
	exec(t, r, "update tool_search set document = document || array_to_tsvector('{flag:Shadowing Risk}') where tdqs < 33 and name like 'made%'")
	if page, err := x.Tools(t.Context(), search.Query{Flag: "shadowing-risk"}); err != nil || len(page.Items) != search.DefaultLimit || page.Items[0].TDQS != 32 {
		t.Errorf("flagged tools: %+v, %v", page, err)
	}
	for _, q := range []search.Query{{Text: "data", Sort: "score"}, {Text: "data", Sort: "lowest"}, {Smell: "usage_guidelines"}, {Tier: "B"}} {
		want := 4400
		if q.Tier != "" {
			if err := r.DB.Pool().QueryRow(t.Context(), "select count(*) from tool_search where tdqs between 30 and 34 and name like 'made%'").Scan(&want); err != nil {
				t.Fatal(err)
			}
		}
		var scores []scorer.Score
		q.Limit = search.MaxLimit
		got := all(t, q, func(q search.Query) (search.Page[search.Tool], error) { return x.Tools(t.Context(), q) }, func(tool search.Tool) string {
			scores = append(scores, tool.TDQS)
			return fmt.Sprint(tool.Server, tool.Address)
		})
		if q.Sort != "lowest" {
			slices.Reverse(scores)
		}
		if slices.Sort(got); len(got) != want || len(slices.Compact(got)) != want || !slices.IsSorted(scores) {
			t.Errorf("%+v: %d tools, want %d, each once and in order", q, len(got), want)
		}
	}
	for _, sort := range search.ServerSorts() {
		got := servers(t, x, search.Query{Text: "data", Sort: string(sort), Limit: search.MaxLimit})
		if slices.Sort(got); len(got) != 2200 || len(slices.Compact(got)) != 2200 {
			t.Errorf("by %s: %d servers, want 2200, each once", sort, len(got))
		}
	}
}
