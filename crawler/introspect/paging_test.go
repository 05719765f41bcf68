package introspect_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// intercept is a well-behaved server, but for what handle does with method.
func intercept(method string, handle func(http.ResponseWriter, *http.Request, mcpwire.Message)) http.HandlerFunc {
	rest := mcptest.NewRaw(mcptest.Tools(1)...)
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if messages := mcpwire.Parse(body); len(messages) == 1 && messages[0].Method == method {
			handle(w, r, messages[0])
			return
		}
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		rest.ServeHTTP(w, r)
	}
}

// script answers the nth tools/list with the nth reply, which is the "result"
// or "error" member, and from then on with the last. It writes n for each #.
func script(replies ...string) http.HandlerFunc {
	var served atomic.Int64
	return intercept("tools/list", func(w http.ResponseWriter, _ *http.Request, m mcpwire.Message) {
		n := int(served.Add(1))
		fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,%s}`, m.ID.Raw, strings.ReplaceAll(replies[min(n, len(replies))-1], "#", fmt.Sprint(n)))
	})
}

func listing(tools, cursor string) string {
	return `"result":{"tools":[` + tools + `],"nextCursor":` + cursor + `}`
}

func TestPaging(t *testing.T) {
	const a, b, c, otherA = `{"name":"a"}`, `{"name":"b"}`, `{"name":"c"}`, `{"name":"a","title":"A"}`
	for name, tc := range map[string]struct {
		replies []string
		tools   string
		pages   int
		notes   []string
	}{
		"an empty list":               {[]string{listing("", "null")}, "", 1, nil},
		"a null list":                 {[]string{`"result":{"tools":null},"error":null`}, "", 1, nil},
		"an empty page midway":        {[]string{listing(a, `"1"`), listing("", `"2"`), listing(b, "null")}, a + b, 2, nil},
		"a number for a cursor":       {[]string{listing(a, "1"), listing(b, "false")}, a + b, 2, nil},
		"one cursor for new pages":    {[]string{listing(a, `""`), listing(b, `""`), listing(c, "null")}, a + b + c, 3, nil},
		"one name on two pages":       {[]string{listing(a, `"1"`), listing(otherA, `"2"`), listing(b, "null")}, a + otherA + b, 3, nil},
		"twins on one page":           {[]string{listing(a+","+a, `"1"`), listing(b, "null")}, a + a + b, 2, nil},
		"pages that overlap":          {[]string{listing(a+","+b, `"1"`), listing(b+","+c, "null")}, a + b + c, 2, []string{introspect.NotePagesOverlap}},
		"a cycle of cursors":          {[]string{listing(a, `"1"`), listing(b, `"2"`), listing(a, `"1"`)}, a + b, 2, []string{introspect.NoteCursorStuck}},
		"a new cursor for one page":   {[]string{listing(a, `"#"`)}, a, 1, []string{introspect.NotePagesOverlap, introspect.NoteCursorStuck}},
		"a stuck page that varies":    {[]string{listing(`{"name":"a","at":#}`, `"x"`)}, `{"name":"a","at":1}`, 1, []string{introspect.NoteCursorStuck}},
		"an empty cursor, then none":  {[]string{listing(a, `""`), listing("", `""`)}, a, 1, []string{introspect.NoteEmptyCursor}},
		"an empty cursor, then error": {[]string{listing(a, `""`), `"error":{"code":-32602,"message":"Invalid params"}`}, a, 1, []string{introspect.NoteEmptyCursor}},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := check(t, script(tc.replies...))
			if err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			for _, tool := range result.Tools {
				got.Write(tool)
			}
			if got.String() != tc.tools || result.Pages != tc.pages || result.Tools == nil {
				t.Errorf("got %s on %d pages, want %s on %d", got.String(), result.Pages, tc.tools, tc.pages)
			}
			wantNotes(t, result, tc.notes...)
		})
	}
}

func TestBadLists(t *testing.T) {
	for name, tc := range map[string]struct {
		replies []string
		reason  string
		says    string
	}{
		"no tools":        {[]string{`"result":{}`}, introspect.ReasonBadReply, `no "tools" array`},
		"tools by name":   {[]string{`"result":{"tools":{"a":{}}}`}, introspect.ReasonBadReply, `no "tools" array`},
		"a bare array":    {[]string{`"result":[]`}, introspect.ReasonBadReply, "not a JSON object"},
		"NaN":             {[]string{listing(`{"default":NaN}`, "null")}, introspect.ReasonBadReply, "line 1, column 55"},
		"hostile words":   {[]string{`"error":{"code":1,"message":"a\u0000\u001b[2J\nb"}`}, introspect.ReasonRPCError, `"a\x00\x1b[2J b"`},
		"declared, unmet": {[]string{`"error":{"code":-32601,"message":"Method not found"}`}, introspect.ReasonRPCError, "-32601"},
		"a failure after an empty cursor": {
			[]string{listing(`{"name":"a"}`, `""`), `"error":{"code":-32603,"message":"boom"}`}, introspect.ReasonRPCError, "Page 2",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := check(t, script(tc.replies...))
			if failure := wantFailure(t, err, status.Invalid, tc.reason); !strings.Contains(failure.Message, tc.says) {
				t.Errorf("%q does not say %q", failure.Message, tc.says)
			}
		})
	}
}

func TestOddToolsArriveByteForByte(t *testing.T) {
	var tools []json.RawMessage
	for _, tool := range []string{
		`{"name":"boolean schema","inputSchema":true}`,
		`{"name":"a/b","inputSchema":"object"}`,
		`{"name":"搜索","annotations":{"readOnlyHint":"yes"}}`,
		`null`, `7`, `"text"`,
		`{"name":"twin"}`, `{"name":"twin"}`,
		`{"name":"nul\u0000","description":"\ud800 ] } \\"}`,
		"{ \"z\" : 1e999,\n\"z\": 2, \"annotations\": {} }",
	} {
		tools = append(tools, json.RawMessage(tool))
	}
	for _, behavior := range []mcptest.Behavior{mcptest.Normal, mcptest.EventStream} {
		result, err := check(t, mcptest.NewRaw(tools...).SetBehavior(behavior))
		wantTools(t, result, err, tools)
	}
}

func TestListThatChangesBetweenPagesShowsItsPages(t *testing.T) {
	tools := mcptest.Tools(5)
	server := mcptest.NewRaw(tools[1:]...).SetPageSize(2).SetCacheScope("private")
	server.OnList(func(context.Context, int) { server.SetTools(tools...) })
	result, err := check(t, server)
	// The new first tool is missed, which only fetching again can show.
	wantTools(t, result, err, tools[1:])
	if wantNotes(t, result, introspect.NotePagesOverlap); result.Pages != 3 || result.CacheScope != "private" {
		t.Errorf("pages = %d, cacheScope = %q", result.Pages, result.CacheScope)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) json.RawMessage {
		return json.RawMessage(`{"a":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}")
	}
	half := strings.Repeat("x", scorer.MaxListBytes/2)
	for name, tc := range map[string]struct {
		server *mcptest.Raw
		limit  string
	}{
		"most tools":       {mcptest.NewRaw(mcptest.Tools(scorer.MaxTools)...), ""},
		"too many tools":   {mcptest.NewRaw(mcptest.Tools(scorer.MaxTools + 1)...), "5,000 tools"},
		"too many, paged":  {mcptest.NewRaw(mcptest.Tools(scorer.MaxTools + 1)...).SetPageSize(2000), "5,000 tools"},
		"most pages":       {mcptest.NewRaw(mcptest.Tools(introspect.MaxPages)...).SetPageSize(1), ""},
		"too many pages":   {mcptest.NewRaw(mcptest.Tools(introspect.MaxPages + 1)...).SetPageSize(1), "1,000 pages"},
		"deepest":          {mcptest.NewRaw(nested(scorer.MaxDepth)), ""},
		"too deep":         {mcptest.NewRaw(nested(scorer.MaxDepth + 1)), "200 levels"},
		"far too deep":     {mcptest.NewRaw(nested(100_000)), "200 levels"},
		"too large, paged": {mcptest.NewRaw(mcptest.Tool("a", half), mcptest.Tool("b", half)).SetPageSize(1), "16 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := check(t, tc.server)
			if tc.limit == "" {
				if err != nil {
					t.Fatal(err)
				}
			} else if failure := wantFailure(t, err, status.TooLarge, introspect.ReasonLimit); !strings.Contains(failure.Message, tc.limit) {
				t.Errorf("%q does not name %q", failure.Message, tc.limit)
			}
		})
	}
}

func TestCorpusArrivesByteForByte(t *testing.T) {
	server := mcptest.NewRaw()
	client, target := newClient(t), introspect.Target{URL: mcptest.Serve(t, server)}
	for _, file := range corpus.Servers(t) {
		var capture struct{ Tools []json.RawMessage }
		if err := json.Unmarshal(file.Data, &capture); err != nil {
			t.Fatal(err)
		}
		server.SetTools(capture.Tools...)
		result, err := introspect.HTTP(t.Context(), client, target)
		wantTools(t, result, err, capture.Tools)
		target.Hint = result.Hint
	}
}
