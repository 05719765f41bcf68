package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/search/terms"
	"github.com/toolscore/toolscore/scorer"
)

// Tool is a tool in a list. Its JSON is part of the public API.
type Tool struct {
	Server     string `json:"server"`
	Unverified bool   `json:"unverified" doc:"True when the server is an upload that no one has proved to be theirs."`
	Summary    string `json:"summary" doc:"The start of the tool's description."`
	ToolScore
}

// ToolScore is a tool's scores without their reasons.
type ToolScore struct {
	Name    string                   `json:"name"`
	Address string                   `json:"address" doc:"The tool's segment in a URL, before percent-encoding."`
	TDQS    scorer.Score             `json:"tdqs"`
	Tier    scorer.Tier              `json:"tier"`
	Scores  scorer.PerDimension[int] `json:"scores"`
	Smells  []scorer.Dimension       `json:"smells"`
	Flags   []scorer.Flag            `json:"flags"`
}

func toolOf(hit db.ToolHit) Tool {
	return Tool{hit.Server, !hit.Ranked, hit.Summary, toolScore(hit.Name, hit.Address, hit.TDQS, hit.Scores, hit.Flags)}
}

func toolScore(name, address string, tdqs scorer.Score, scores []int, flags []scorer.Flag) ToolScore {
	t := ToolScore{Name: name, Address: address, TDQS: tdqs, Tier: tdqs.Tier(), Smells: []scorer.Dimension{}, Flags: flags}
	for i, d := range scorer.Dimensions() {
		if *t.Scores.At(d) = scores[i]; scores[i] < 3 {
			t.Smells = append(t.Smells, d)
		}
	}
	return t
}

// Tools returns a page of the tools that match q. With no text that is a ranking,
// which leaves out unverified uploads.
func (x *Index) Tools(ctx context.Context, q Query) (Page[Tool], error) {
	if q.Status != "" || q.Ready != "" {
		return Page[Tool]{}, fmt.Errorf("%w: status and ready are filters for servers, not tools", ErrBadQuery)
	}
	r, err := x.check(q, ToolSorts())
	if err != nil {
		return Page[Tool]{}, err
	}
	if r.after.Key < 0 || r.after.Key > int64(scorer.MaxScore) {
		return Page[Tool]{}, lookup.ErrBadCursor
	}
	base := db.ToolSearch{Ascending: r.Sort == Lowest, RankedOnly: r.Text == ""}
	base.Lowest, base.Highest = scoreRange(r.tiers)
	if r.Text == "" && len(r.labels) == 1 && len(r.tiers) == 1 {
		r.labels = nil // the range says it all
	}
	return finder[Tool]{
		fields: []terms.Field{terms.Name, terms.Body},
		text:   func(t Tool) string { return t.Name + " " + t.Summary },
		fetch: func(ctx context.Context, match string, after cursor, limit int) (tools []Tool, places []cursor, err error) {
			q := base
			q.Match, q.AfterScore, q.AfterID, q.Limit = match, scorer.Score(after.Key), after.ID, limit
			hits, err := x.db.SearchTools(ctx, q)
			for _, hit := range hits {
				tools, places = append(tools, toolOf(hit)), append(places, cursor{Key: int64(hit.TDQS), ID: hit.ID})
			}
			return tools, places, err
		},
	}.find(ctx, x, r)
}

// scoreRange spans the scores in tiers, or all scores if there are none.
func scoreRange(tiers []string) (lowest, highest scorer.Score) {
	lowest = scorer.MaxScore
	for score := range scorer.MaxScore + 1 {
		if len(tiers) == 0 || slices.Contains(tiers, string(score.Tier())) {
			lowest, highest = min(lowest, score), score
		}
	}
	return lowest, highest
}
