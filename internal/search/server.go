package search

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/search/terms"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// Server is a server in a list. Its JSON is part of the public API.
type Server struct {
	Name        string        `json:"name"`
	Title       string        `json:"title"`
	Description string        `json:"description"`
	URL         *string       `json:"url" doc:"The endpoint, if the registry checks one."`
	Status      status.Status `json:"status"`
	Unverified  bool          `json:"unverified" doc:"True for an upload that no one has proved to be theirs."`
	Score       *scorer.Score `json:"overallScore"`
	Tier        *scorer.Tier  `json:"overallTier"`
	Gain        scorer.Score  `json:"gain" doc:"What the last change of definitions did to the score."`
	ToolCount   int           `json:"toolCount"`
	Tokens      int           `json:"tokens" doc:"About how much of a model's context the definitions take."`
	Flags       []scorer.Flag `json:"flags" doc:"The flags on any of its tools."`
	// ChangedAt and Cause ignore a change of judge.
	ChangedAt *time.Time      `json:"changedAt" doc:"When the server was first scored or last changed."`
	Cause     scorecard.Cause `json:"cause,omitempty"`
}

func serverOf(hit db.ServerHit) Server {
	s := Server{
		Name: hit.Name, Title: hit.Title, Description: hit.Description, URL: hit.URL, Status: hit.Status, Unverified: !hit.Ranked,
		Score: hit.Score, Gain: hit.Gain, ToolCount: hit.ToolCount, Tokens: hit.Tokens, Flags: hit.Flags, Cause: scorecard.Cause(hit.Cause),
	}
	if hit.Score != nil {
		s.Tier = new(hit.Score.Tier())
	}
	if hit.ChangedAt != nil {
		s.ChangedAt = new(hit.ChangedAt.UTC())
	}
	return s
}

// Servers returns a page of the servers that match q.
func (x *Index) Servers(ctx context.Context, q Query) (Page[Server], error) {
	r, err := x.check(q, ServerSorts())
	if err != nil {
		return Page[Server]{}, err
	}
	order := map[Sort]db.ServerOrder{
		Relevance: db.ByBest, Best: db.ByBest, Lowest: db.ByLowest, Changed: db.ByChanged,
		Improved: db.ByImproved, Largest: db.ByLargest, ByName: db.ByName,
	}[r.Sort]
	return finder[Server]{
		fields: []terms.Field{terms.Name, terms.About, terms.ToolNames, terms.Body},
		text:   func(s Server) string { return s.Name + " " + s.Title + " " + s.Description },
		fetch: func(ctx context.Context, match string, after cursor, limit int) (servers []Server, places []cursor, err error) {
			hits, err := x.db.SearchServers(ctx, db.ServerSearch{Match: match, Order: order, AfterKey: after.Key, AfterName: after.Name, Limit: limit})
			for _, hit := range hits {
				servers, places = append(servers, serverOf(hit)), append(places, cursor{Key: hit.Key, Name: hit.Name})
			}
			return servers, places, err
		},
	}.find(ctx, x, r)
}

// RecentlyChanged returns up to n servers, those last changed or added first.
// Like every ranking, it leaves out unverified uploads and unscored servers.
func (x *Index) RecentlyChanged(ctx context.Context, n int) ([]Server, error) {
	return x.ranking(ctx, db.ByChanged, n)
}

// BestGraded returns up to n servers, the highest score first.
func (x *Index) BestGraded(ctx context.Context, n int) ([]Server, error) {
	return x.ranking(ctx, db.ByBest, n)
}

// MostImproved returns up to n of the servers whose last change raised their score.
func (x *Index) MostImproved(ctx context.Context, n int) ([]Server, error) {
	servers, err := x.ranking(ctx, db.ByImproved, n)
	return slices.DeleteFunc(servers, func(s Server) bool { return s.Gain <= 0 }), err
}

func (x *Index) ranking(ctx context.Context, order db.ServerOrder, n int) ([]Server, error) {
	hits, err := x.db.SearchServers(ctx, db.ServerSearch{Order: order, RankedOnly: true, Limit: n})
	if err != nil {
		return nil, fmt.Errorf("rank servers: %w", err)
	}
	servers := []Server{}
	for _, hit := range hits {
		if hit.Score != nil {
			servers = append(servers, serverOf(hit))
		}
	}
	return servers, nil
}

// Names returns n of the [Figures.Ranked] servers in the order of their names,
// for a sitemap. page counts from 0.
func (x *Index) Names(ctx context.Context, page, n int) ([]db.ListedNamesRow, error) {
	return x.db.ListedNames(ctx, page*n, n)
}
