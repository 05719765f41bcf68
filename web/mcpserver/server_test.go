package mcpserver_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

const notes = `[{"name": "list_notes", "description": "List the notes, newest first."}, {"name": "add_note"}]`

func TestToolsInBothEras(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	score := r.Server(r.Import("notes", notes)).Score.Float()
	for _, era := range []string{"2025-06-18", "2026-07-28"} {
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(),
			&mcp.StreamableClientTransport{Endpoint: r.URL + "/mcp"}, &mcp.ClientSessionOptions{ProtocolVersion: era})
		if err != nil || session.InitializeResult().ProtocolVersion != era {
			t.Fatal(era, err)
		}
		for _, test := range []struct {
			tool, arguments, path string
			want                  any
		}{
			{"search_servers", `{"query": "ntoes"}`, "servers.0.score", score},
			{"search_servers", `{"query": "zebra"}`, "servers.#", 0.0},
			{"search_tools", `{"query": "add note"}`, "tools.0.server", "imported/notes"},
			{"search_tools", `{"tier": "A", "limit": 2}`, "tools.#", 2.0},
			{"get_scorecard", `{"server": "imported/notes"}`, "score", score},
			{"get_scorecard", `{"server": "imported/notes", "limit": 1}`, "tools.0.flags.0", "No Description"},
			{"get_scorecard", `{"server": "imported/notes", "tool": "list_notes"}`, "tools.0.name", "list_notes"},
			{"score_tools", `{"tools": ` + notes + `}`, "score", score},
			{"get_scorecard", `{"server": "no/one"}`, "", "search_servers"},
			{"get_scorecard", `{"server": "imported/notes", "tool": "x"}`, "", "no tool"},
			{"search_tools", `{"cursor": "x"}`, "", "cursor"},
			{"score_tools", `{"tools": []}`, "", "tools"},
		} {
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: test.tool, Arguments: json.RawMessage(test.arguments)})
			if err != nil {
				t.Fatal(era, test.tool, err)
			}
			text := result.Content[0].(*mcp.TextContent).Text
			if test.path == "" {
				if !result.IsError || !strings.Contains(text, test.want.(string)) {
					t.Errorf("%s %s: %s is no error about %s", test.tool, test.arguments, text, test.want)
				}
			} else if gjson.Get(text, test.path).Value() != test.want || !reflect.DeepEqual(gjson.Parse(text).Value(), result.StructuredContent) {
				t.Errorf("%s %s: %s, want %s = %v in both forms", test.tool, test.arguments, text, test.path, test.want)
			}
		}
		session.Close()
	}
}

func TestOnlyTheRegistrysOwnOriginIsServed(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	for origin, want := range map[string]int{r.URL: 200, "": 200, "https://other.example": 403, "null": 403} {
		// After DNS rebinding, a browser takes the request for one of the same origin.
		reply := r.Request("POST", "/mcp", `{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}`, "Origin", origin, "Sec-Fetch-Site", "same-origin",
			"Content-Type", "application/json", "Accept", "application/json, text/event-stream")
		if reply.Status != want {
			t.Errorf("from %q: %d %s", origin, reply.Status, reply.Body)
		}
	}
}

func TestTheRegistryListsItselfAndEarnsAnA(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	shared := func(c *app.Config) { c.DatabaseURL = url }
	apptest.Start(t, shared).Stop()
	r := apptest.Start(t, shared)
	if history := r.History(catalog.SelfName); len(history) != 1 {
		t.Errorf("two starts made %d scorecards", len(history))
	}

	server := r.Server(catalog.SelfName)
	listed, err := r.Lookup.Current(t.Context(), server)
	crawled, crawledErr := r.Lookup.Current(t.Context(), r.Server(r.Register(r.URL+"/mcp")))
	if err != nil || crawledErr != nil || crawled == nil || !bytes.Equal(listed.Capture.Digest, crawled.Capture.Digest) {
		t.Fatal("what is listed is not what /mcp serves", err, crawledErr)
	}
	t.Logf("overall %s, coherence %s", server.Score, listed.ServerScore.CoherenceScore)
	if server.Score.Tier() != scorer.TierA {
		t.Errorf("the server scores %s", server.Score)
	}
	for _, tool := range listed.Tools {
		t.Logf("%s %s %+v", tool.Address, tool.Score(), tool.Report.Scores)
		if tool.Report.Tier != scorer.TierA || len(tool.Flags()) > 0 {
			t.Errorf("%s scores %s, with flags %q", tool.Address, tool.Score(), tool.Flags())
		}
	}
	for _, finding := range listed.Lint(server.Source).Findings {
		if finding.Severity != lint.Info {
			t.Errorf("%s: %s", finding.Tool, finding.Message)
		}
	}
}
