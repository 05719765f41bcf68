package db

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/toolscore/toolscore/internal/search/terms"
	"github.com/toolscore/toolscore/scorer"
)

// ToolSearch asks for one page of tools, by score and then by id.
type ToolSearch struct {
	// Match is a tsquery, or empty for every tool.
	Match string
	// Lowest and Highest bound the scores.
	Lowest, Highest scorer.Score
	Ascending       bool
	// RankedOnly leaves out the tools of unverified uploads.
	RankedOnly bool
	// AfterScore and AfterID are those of the last hit of the page before, if any.
	AfterScore scorer.Score
	AfterID    int64
	Limit      int
}

// ToolHit is a tool that a search found, under one of its source's listings.
type ToolHit struct {
	ID                     int64
	TDQS                   scorer.Score
	Address, Name, Summary string
	Scores                 []int
	Flags                  []scorer.Flag
	Server                 string
	Ranked                 bool
}

// glance is how many tools are read in order before the index of words is asked.
// For a word as common as "get" they fill a page, while the index would first
// list every match.
const glance = 1000

// SearchTools returns a page of tools.
func (d *DB) SearchTools(ctx context.Context, q ToolSearch) ([]ToolHit, error) {
	s := q.rest()
	ordered := "select id, source_id, document from tool_search" + s.where() + " order by " + q.order("tdqs")
	if q.Match == "" {
		return d.toolPage(ctx, q, s, ordered)
	}
	hits, err := d.toolPage(ctx, q, s, fmt.Sprintf(
		"select * from (%s limit %d) nearest where ts_match_vq(document, %s::text::tsquery)", ordered, glance, s.arg(q.Match)))
	if err != nil || len(hits) == q.Limit {
		return hits, err
	}

	ids, all, err := d.candidates(ctx, "tool_search", "id", q.Match)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	// Adding 0 keeps the planner off the index of the order.
	s = new(statement)
	q.after(s, "tdqs + 0")
	sorted := func() string {
		return "select id, source_id from tool_search" + s.where() + " order by " + q.order("tdqs + 0")
	}
	if all {
		s.and("id = any(?)", ids)
		return d.toolPage(ctx, q, s, sorted())
	}
	// Each score is a label too, so the index hands over one score's matches at a time.
	s.and("document @@ (?::text::tsquery && quote_literal(?::text || wanted)::tsquery)", q.Match, string(terms.Score))
	first, last, step := q.Highest, q.Lowest, -1
	if q.Ascending {
		first, last, step = q.Lowest, q.Highest, 1
	}
	if q.AfterID != 0 {
		first = q.AfterScore
	}
	return d.toolPage(ctx, q, s, fmt.Sprintf(
		"select part.* from generate_series(%d, %d, %d) wanted, lateral (%s offset 0) part", first, last, step, sorted()))
}

// rest selects the tools in the range of scores that follow the page before.
func (q ToolSearch) rest() *statement {
	s := new(statement)
	lowest, highest := q.Lowest, q.Highest
	if q.AfterID != 0 && q.Ascending {
		lowest = max(lowest, q.AfterScore)
	} else if q.AfterID != 0 {
		highest = min(highest, q.AfterScore)
	}
	s.and("tdqs between ? and ?", int(lowest), int(highest))
	q.after(s, "tdqs")
	return s
}

func (q ToolSearch) after(s *statement, score string) {
	switch {
	case q.AfterID == 0:
	case q.Ascending:
		s.and("("+score+", id) > (?, ?)", int(q.AfterScore), q.AfterID)
	default:
		s.and("("+score+", id) < (?, ?)", int(q.AfterScore), q.AfterID)
	}
}

func (q ToolSearch) order(score string) string {
	if q.Ascending {
		return score + ", id"
	}
	return score + " desc, id desc"
}

// toolPage reads ordered, a query for id and source_id, only as far as the page needs.
func (d *DB) toolPage(ctx context.Context, q ToolSearch, s *statement, ordered string) ([]ToolHit, error) {
	rankedOnly, limit := s.arg(q.RankedOnly), s.arg(q.Limit)
	return search(ctx, d, pgx.RowToStructByPos[ToolHit], `
select id, tdqs, address, t.name, summary, scores, flags, page.name, page.ranked
from (
    select found.id, l.name, l.ranked from (`+ordered+` offset 0) found, lateral (
        select name, ranked from listing_search
        where source_id = found.source_id and (ranked or not `+rankedOnly+`)
        order by ranked desc, listing_id limit 1
    ) l
    limit `+limit+`
) page join tool_search t using (id)
order by `+q.order("tdqs"), s.args...)
}
