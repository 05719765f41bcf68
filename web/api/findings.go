package api

import (
	"context"

	"github.com/toolscore/toolscore/scorer/lint"
)

type findingsInput struct {
	ServerPath
	Profile lint.Profile `query:"profile" enum:"anthropic,openai" doc:"Makes what that directory requires an error, and adds its advice."`
}

func (a *api) getFindings(ctx context.Context, in *findingsInput) (lint.Report, error) {
	server, card, err := a.scored(ctx, in.server())
	if err != nil {
		return lint.Report{}, err
	}
	report := *card.Lint(server.Source)
	if in.Profile != "" {
		// No report with a profile is cached.
		if err := a.Limits.Score(ctx); err != nil {
			return lint.Report{}, err
		}
		report = *lint.Check(card.Capture.List, lint.Options{Profile: in.Profile, Endpoint: report.Endpoint})
	}
	report.Server.Name, report.GeneratedAt = server.Listing.Name, card.At
	return report, nil
}
