package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/service"
)

// toolListBody describes a body that the handler reads with [service.ReadBody].
// It has no schema, or huma would read the body first.
func toolListBody() *huma.RequestBody {
	return &huma.RequestBody{
		Required: true,
		Description: "A tool list of up to 16 MiB and 5,000 tools: a tools/list result or reply, an array of tools, " +
			"a capture, or anything else that the command line reads.",
		Content: map[string]*huma.MediaType{"application/json": {
			Example: map[string]any{"tools": []any{map[string]any{
				"name": "get_time", "description": "Get the current time in UTC.", "inputSchema": map[string]any{"type": "object"},
			}}},
		}},
	}
}

func (a *api) registerScoring() {
	register(a, huma.Operation{
		OperationID: "scoreList", Method: http.MethodPost, Path: "/score", Tags: []string{"Scoring"}, RequestBody: toolListBody(),
		Summary: "Score a tool list", Description: "The report is the local judge's, as from toolscore score. Nothing is stored.",
	}, a.scoreList)
	register(a, huma.Operation{
		OperationID: "lintList", Method: http.MethodPost, Path: "/lint", Tags: []string{"Scoring"}, RequestBody: toolListBody(),
		Summary: "Lint a tool list", Description: "Findings and directory readiness, as from toolscore lint. Nothing is stored.",
	}, a.lintList)
	register(a, huma.Operation{
		OperationID: "listRules", Method: http.MethodGet, Path: "/rules", Tags: []string{"Scoring"}, Summary: "List the lint rules",
	}, listRules)
	register(a, huma.Operation{
		OperationID: "getRule", Method: http.MethodGet, Path: "/rules/{id}", Tags: []string{"Scoring"}, Summary: "Get a lint rule",
	}, getRule)
}

type scoreInput struct {
	ServerName string `query:"serverName" doc:"The name for the report, in place of the list's own."`
}

func (a *api) scoreList(ctx context.Context, in *scoreInput) (*reply[*scorer.Report], error) {
	data, err := service.ReadBody(ctx)
	if err != nil {
		return nil, err
	}
	scored, err := a.ScoreList(ctx, data)
	if err != nil {
		return nil, err
	}
	scored.Report.Server.Name = cmp.Or(in.ServerName, scored.Name)
	return &reply[*scorer.Report]{scored.Report}, nil
}

type lintInput struct {
	Profile lint.Profile `query:"profile" enum:"anthropic,openai" doc:"Makes what that directory requires an error, and adds its advice."`
	Ignore  []string     `query:"ignore,explode" doc:"Findings to drop, as RULE or RULE:TOOL. May be repeated."`
}

func (a *api) lintList(ctx context.Context, in *lintInput) (*reply[*lint.Report], error) {
	opts := lint.Options{Profile: in.Profile}
	for _, text := range in.Ignore {
		ignore, err := lint.ParseIgnore(text)
		if err != nil {
			return nil, service.Errorf(http.StatusBadRequest, "ignore: %v", err)
		}
		opts.Ignore = append(opts.Ignore, ignore)
	}
	data, err := service.ReadBody(ctx)
	if err != nil {
		return nil, err
	}
	doc, err := a.ParseList(ctx, data)
	if err != nil {
		return nil, err
	}
	return &reply[*lint.Report]{lint.Check(doc.List, opts)}, nil
}

type ruleList struct {
	Rules []lint.Rule `json:"rules"`
}

func listRules(context.Context, *struct{}) (*reply[ruleList], error) {
	return &reply[ruleList]{ruleList{lint.Rules()}}, nil
}

type ruleInput struct {
	ID string `path:"id" example:"missing-annotations"`
}

func getRule(_ context.Context, in *ruleInput) (*reply[lint.Rule], error) {
	rule, ok := lint.LookupRule(in.ID)
	if !ok {
		return nil, service.Errorf(http.StatusNotFound, "there is no lint rule %q", in.ID)
	}
	return &reply[lint.Rule]{rule}, nil
}
