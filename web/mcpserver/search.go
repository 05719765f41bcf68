package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/scorer"
)

const (
	defaultResults = 10
	maxResults     = 50
)

func searchServersTool() *mcp.Tool {
	return &mcp.Tool{
		Name: "search_servers", Title: "Search graded MCP servers", InputSchema: searchSchema(),
		Description: "Search this registry's MCP servers by keyword and return each match's name, grade and status, best match first. " +
			"Use it to choose a server, or to find the name that get_scorecard needs; to find one capability across all servers, use search_tools instead. " +
			"Every word of query must match, so pass two or three keywords rather than a sentence; typos are corrected. " +
			"Reads stored scores only and never contacts a server. No match returns an empty list, not an error.",
	}
}

func searchToolsTool() *mcp.Tool {
	return &mcp.Tool{
		Name: "search_tools", Title: "Search graded tools", InputSchema: searchSchema(),
		Description: "Search the tools of every listed MCP server by name and description, and return each match's server, summary and score. " +
			"Use it to find which servers offer an operation; to find a whole server, use search_servers instead. " +
			"Every word of query must match, in any naming style, and among equal matches the better described tool comes first. " +
			"Reads stored scores only and never calls a tool. No match returns an empty list, not an error.",
	}
}

type searchInput struct {
	Query  string `json:"query,omitempty" jsonschema:"Keywords, such as 'create issue'. Omit to list the best graded."`
	Tier   string `json:"tier,omitempty" jsonschema:"Keep only this grade."`
	Limit  int    `json:"limit,omitempty" jsonschema:"Most results to return."`
	Cursor string `json:"cursor,omitempty" jsonschema:"nextCursor of the previous call with the same query and tier."`
}

func searchSchema() *jsonschema.Schema {
	schema := schemaFor[searchInput]()
	for _, tier := range scorer.Tiers() {
		schema.Properties["tier"].Enum = append(schema.Properties["tier"].Enum, string(tier))
	}
	boundLimit(schema)
	return schema
}

func boundLimit(schema *jsonschema.Schema) {
	limit := schema.Properties["limit"]
	limit.Minimum, limit.Maximum = new(1.0), new(float64(maxResults))
	limit.Default, _ = json.Marshal(defaultResults) // a number
}

func (in searchInput) query() search.Query {
	return search.Query{Text: in.Query, Tier: in.Tier, Limit: in.Limit, Cursor: in.Cursor}
}

type foundServers struct {
	Servers    []foundServer `json:"servers" jsonschema:"The matches, best first."`
	Corrected  string        `json:"corrected,omitempty" jsonschema:"What was searched for, if query had a typo."`
	NextCursor string        `json:"nextCursor,omitempty" jsonschema:"Present when there are more results."`
}

type foundServer struct {
	Name       string  `json:"name" jsonschema:"The name for get_scorecard."`
	About      string  `json:"about,omitempty" jsonschema:"Its own description or title."`
	URL        string  `json:"url,omitempty" jsonschema:"Its MCP endpoint."`
	Status     string  `json:"status" jsonschema:"Outcome of the last check, such as ok or auth_required."`
	Score      float64 `json:"score,omitempty" jsonschema:"Overall score from 1 to 5. Absent if unscored."`
	Tier       string  `json:"tier,omitempty" jsonschema:"Grade from A to F."`
	ToolCount  int     `json:"toolCount" jsonschema:"How many tools it lists."`
	Unverified bool    `json:"unverified,omitempty" jsonschema:"True for an upload with no proof of ownership."`
}

func (s *Server) searchServers(ctx context.Context, in searchInput, _ json.RawMessage) (foundServers, error) {
	page, err := s.Search.Servers(ctx, in.query())
	found := foundServers{[]foundServer{}, page.Corrected, page.NextCursor}
	for _, item := range page.Items {
		server := foundServer{
			Name: item.Name, About: cmp.Or(item.Description, item.Title), Status: string(item.Status), ToolCount: item.ToolCount, Unverified: item.Unverified,
		}
		if item.URL != nil {
			server.URL = *item.URL
		}
		if item.Score != nil {
			server.Score, server.Tier = item.Score.Float(), string(*item.Tier)
		}
		found.Servers = append(found.Servers, server)
	}
	return found, err
}

type foundTools struct {
	Tools      []foundTool `json:"tools" jsonschema:"The matches, best first."`
	Corrected  string      `json:"corrected,omitempty" jsonschema:"What was searched for, if query had a typo."`
	NextCursor string      `json:"nextCursor,omitempty" jsonschema:"Present when there are more results."`
}

type foundTool struct {
	Server     string  `json:"server" jsonschema:"The server's name, for get_scorecard."`
	Name       string  `json:"name" jsonschema:"The tool's name."`
	Summary    string  `json:"summary" jsonschema:"The start of its description."`
	Score      float64 `json:"score" jsonschema:"From 1 to 5."`
	Tier       string  `json:"tier" jsonschema:"Grade from A to F."`
	Unverified bool    `json:"unverified,omitempty" jsonschema:"True for an upload with no proof of ownership."`
}

func (s *Server) searchTools(ctx context.Context, in searchInput, _ json.RawMessage) (foundTools, error) {
	page, err := s.Search.Tools(ctx, in.query())
	found := foundTools{[]foundTool{}, page.Corrected, page.NextCursor}
	for _, t := range page.Items {
		found.Tools = append(found.Tools, foundTool{t.Server, t.Name, t.Summary, t.TDQS.Float(), string(t.Tier), t.Unverified})
	}
	return found, err
}
