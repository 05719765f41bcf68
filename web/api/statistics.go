package api

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

const jsonLines = "application/jsonl"

func (a *api) registerStatistics() {
	tags := []string{"Registry"}
	read(a, huma.Operation{
		OperationID: "getStatistics", Path: "/stats", Tags: tags, Summary: "Get the registry's figures",
		Description: "Distributions leave out unverified uploads. On a large registry they may be some minutes old.",
	}, a.getStatistics)
	register(a, huma.Operation{
		OperationID: "exportScores", Method: http.MethodGet, Path: "/export.jsonl", Tags: tags, Summary: "Export all current scores",
		Description: "JSON Lines, one scored server a line, in the order of their names. If the export fails part way, the connection is cut.",
		Responses: map[string]*huma.Response{"200": {
			Description: "The schema is that of one line", Content: map[string]*huma.MediaType{jsonLines: {Schema: schemaOf[search.Exported](a)}},
		}},
	}, a.exportScores)
}

type statistics struct {
	Servers      int                         `json:"servers"`
	Tools        int                         `json:"tools"`
	Changed      int                         `json:"changed" doc:"Servers that changed in the last seven days."`
	Statuses     map[status.Status]int       `json:"statuses"`
	OverallScore distribution                `json:"overallScore" doc:"Of servers."`
	Coherence    distribution                `json:"coherence" doc:"Of servers."`
	Aspects      scorer.PerAspect[points]    `json:"aspects" doc:"The parts of coherence."`
	TDQS         distribution                `json:"tdqs" doc:"Of tools."`
	Dimensions   scorer.PerDimension[points] `json:"dimensions" doc:"Of tools."`
	Flags        map[scorer.Flag]int         `json:"flags" doc:"How many tools have each flag."`
	Rules        map[string]int              `json:"rules" doc:"How many servers have a finding of each lint rule."`
	Ready        map[lint.Profile]int        `json:"ready" doc:"How many servers meet each directory's rules."`
}

type distribution struct {
	Count     int                 `json:"count"`
	Mean      float64             `json:"mean" doc:"0 when the count is."`
	Quartiles []scorer.Score      `json:"quartiles" doc:"Empty when the count is 0."`
	Tiers     map[scorer.Tier]int `json:"tiers"`
	Scores    map[string]int      `json:"scores" doc:"How many have each score, for the scores that occur."`
}

type points struct {
	Mean   float64 `json:"mean"`
	Counts []int   `json:"counts" doc:"How many score 1, 2, 3, 4 and 5."`
}

func distributionOf(h *search.Histogram) distribution {
	d := distribution{Count: h.Total(), Mean: hundredths(h.Mean()), Quartiles: []scorer.Score{}, Tiers: map[scorer.Tier]int{}, Scores: map[string]int{}}
	if d.Count > 0 {
		d.Quartiles = []scorer.Score{h.Quantile(0.25), h.Quantile(0.5), h.Quantile(0.75)}
	}
	for _, tier := range scorer.Tiers() {
		d.Tiers[tier] = h.InTier(tier)
	}
	for score, count := range h {
		if count > 0 {
			d.Scores[scorer.Score(score).String()] = count
		}
	}
	return d
}

func (a *api) getStatistics(ctx context.Context, _ *struct{}) (*statistics, error) {
	f, err := a.Search.Figures(ctx)
	if err != nil {
		return nil, err
	}
	d, err := a.Search.Distributions(ctx)
	if err != nil {
		return nil, err
	}
	s := &statistics{
		Servers: f.Servers, Tools: f.Tools, Changed: f.Changed, Statuses: f.Statuses, OverallScore: distributionOf(&f.Scores),
		Coherence: distributionOf(&d.Coherence), TDQS: distributionOf(&d.TDQS), Flags: d.Flags, Rules: d.Rules, Ready: d.Ready,
	}
	for aspect, p := range d.Aspects.All() {
		*s.Aspects.At(aspect) = points{hundredths(p.Mean()), p[1:]}
	}
	for dimension, p := range d.Dimensions.All() {
		*s.Dimensions.At(dimension) = points{hundredths(p.Mean()), p[1:]}
	}
	return s, nil
}

func (a *api) exportScores(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
	if err := a.Limits.Export(ctx); err != nil {
		return nil, err
	}
	// The status cannot change once the stream has begun.
	if err := a.DB.Ping(ctx); err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		stream.SetHeader("Content-Type", jsonLines)
		if stream.Method() == http.MethodHead {
			return
		}
		lines := json.NewEncoder(stream.BodyWriter())
		lines.SetEscapeHTML(false)
		for server, err := range a.Search.Export(ctx) {
			if err != nil {
				_ = a.Explain(ctx, err)     // for the log
				panic(http.ErrAbortHandler) // part of an export must not pass for all of it
			}
			if lines.Encode(server) != nil {
				return
			}
		}
	}}, nil
}
