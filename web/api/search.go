package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/internal/search"
)

func (a *api) registerSearch() {
	tags := []string{"Search"}
	read(a, huma.Operation{
		OperationID: "searchServers", Path: "/servers", Tags: tags, Summary: "List or search servers",
		Description: "A filter takes one value, or several with commas for any of them. A submitted URL is listed once it has answered as an MCP server.",
	}, a.searchServers)
	read(a, huma.Operation{
		OperationID: "searchTools", Path: "/tools", Tags: tags, Summary: "List or search tools",
		Description: "Among equal matches, the better described tool comes first.",
	}, a.searchTools)
}

// Filters are the input of both searches. It is exported for huma, like [ServerPath].
type Filters struct {
	Q     string `query:"q" doc:"Words, all of which must match. Typos are corrected."`
	Tier  string `query:"tier" doc:"A, B, C, D or F."`
	Flag  string `query:"flag" doc:"No Description, Tautological Description, Annotation Contradiction or Shadowing Risk."`
	Smell string `query:"smell" doc:"A dimension that scores under 3, such as usage_guidelines."`
	Rule  string `query:"rule" doc:"The id of a lint rule that has a finding."`
}

func (f Filters) query(sort string, p Paging) search.Query {
	return search.Query{Text: f.Q, Tier: f.Tier, Flag: f.Flag, Smell: f.Smell, Rule: f.Rule, Sort: sort, Cursor: p.Cursor, Limit: p.Limit}
}

type serverSearchInput struct {
	Filters
	Status string `query:"status" doc:"The outcome of the last check, such as ok."`
	Ready  string `query:"ready" doc:"A directory whose rules it meets: anthropic or openai."`
	Sort   string `query:"sort" doc:"relevance (the default with q), score (without), lowest, changed, improved, tools or name."`
	Paging
}

type serverPage struct {
	Servers    []search.Server `json:"servers"`
	NextCursor *string         `json:"nextCursor"`
	Corrected  string          `json:"corrected,omitempty" doc:"What was searched for, if q had a typo."`
}

func (a *api) searchServers(ctx context.Context, in *serverSearchInput) (serverPage, error) {
	q := in.query(in.Sort, in.Paging)
	q.Status, q.Ready = in.Status, in.Ready
	page, err := a.Search.Servers(ctx, q)
	return serverPage{page.Items, orNull(page.NextCursor), page.Corrected}, err
}

type toolSearchInput struct {
	Filters
	Sort string `query:"sort" doc:"relevance (the default with q), score (without) or lowest."`
	Paging
}

type toolPage struct {
	Tools      []search.Tool `json:"tools"`
	NextCursor *string       `json:"nextCursor"`
	Corrected  string        `json:"corrected,omitempty" doc:"What was searched for, if q had a typo."`
}

func (a *api) searchTools(ctx context.Context, in *toolSearchInput) (toolPage, error) {
	page, err := a.Search.Tools(ctx, in.query(in.Sort, in.Paging))
	return toolPage{page.Items, orNull(page.NextCursor), page.Corrected}, err
}
