package api

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

type toolInput struct {
	ServerPath
	Tool string `path:"tool" doc:"The tool's name or address, percent-encoded." example:"score_tools"`
}

type toolDetail struct {
	Server  string `json:"server"`
	Name    string `json:"name"`
	Address string `json:"address"`
	Links   links  `json:"links"`
	// The report's keys are absent while the tool waits for the judge.
	*scorer.ToolReport
	Judge      string             `json:"judge"`
	RemovedAt  *time.Time         `json:"removedAt" doc:"Null while the server lists the tool."`
	Definition json.RawMessage    `json:"definition" doc:"The tool as the server sent it."`
	Findings   []lint.Finding     `json:"findings"`
	Suggestion *lint.Suggestion   `json:"suggestedAnnotations,omitempty"`
	Answers    []catalog.Answer   `json:"answers" doc:"What the server's owner says of the tool's flags."`
	History    []lookup.ToolEntry `json:"history" doc:"Its last 50 changes, newest first."`
}

func (a *api) getTool(ctx context.Context, in *toolInput) (*toolDetail, error) {
	server, err := a.Server(ctx, in.server())
	if err != nil {
		return nil, err
	}
	tool, err := a.Lookup.Tool(ctx, server, in.Tool)
	if err != nil {
		return nil, err
	}
	answers, err := a.Catalog.Answers(ctx, server.Listing.ID, tool.Card)
	if err != nil {
		return nil, err
	}
	name := server.Listing.Name
	findings := tool.Card.Lint(server.Source).Tools[slices.Index(tool.Card.Capture.Addresses, tool.Address)]
	return &toolDetail{
		Server: name, Name: tool.Definition.Name, Address: tool.Address,
		Links:      links{Page: a.BaseURL + link.Tool(name, tool.Address), Badge: a.BaseURL + link.ToolBadge(name, tool.Address)},
		ToolReport: tool.Report, Judge: tool.Card.Judge, RemovedAt: tool.RemovedAt, Definition: tool.Definition.Raw,
		Findings: orEmpty(findings.Findings), Suggestion: findings.Suggestion, History: tool.History,
		Answers: orEmpty(slices.DeleteFunc(answers, func(answer catalog.Answer) bool { return answer.Tool != tool.Address })),
	}, nil
}
