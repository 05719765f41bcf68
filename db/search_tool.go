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

// SearchTools returns a page of tools.
func (d *DB) SearchTools(ctx context.Context, q ToolSearch) ([]ToolHit, error) {
	var s statement
	direction, beyond, first, last, step := "desc", "<", q.Highest, q.Lowest, -1
	if q.Ascending {
		direction, beyond, first, last, step = "asc", ">", q.Lowest, q.Highest, 1
	}
	if q.AfterID != 0 {
		s.and("(tdqs, id) "+beyond+" (%s, %s)", int(q.AfterScore), q.AfterID)
		first = min(max(q.AfterScore, q.Lowest), q.Highest)
	}
	// ordered yields id and source_id. It is read only as far as the page needs.
	sorted := func(order string) string {
		return "(select id, source_id from tool_search" + s.where() + " order by " + order + " offset 0)"
	}
	var ordered string
	if q.Match == "" {
		s.and("tdqs between %s and %s", int(min(first, last)), int(max(first, last)))
		ordered = sorted(fmt.Sprintf("tdqs %s, id %[1]s", direction))
	} else {
		ids, all, err := d.candidates(ctx, "tool_search", "id", q.Match)
		if err != nil || len(ids) == 0 {
			return nil, err
		}
		// Adding 0 keeps the planner from walking the index of the order.
		order := fmt.Sprintf("tdqs + 0 %s, id %[1]s", direction)
		if all {
			s.and("id = any(%s)", ids)
			ordered = sorted(order)
		} else {
			// Each score is a label too, so the index hands over one score's matches at a time.
			s.and("document @@ (%s::text::tsquery && quote_literal(%s::text || wanted)::tsquery)", q.Match, string(terms.Score))
			ordered = fmt.Sprintf("(select part.* from generate_series(%d, %d, %d) wanted, lateral %s part)", first, last, step, sorted(order))
		}
	}
	rankedOnly, limit := s.arg(q.RankedOnly), s.arg(q.Limit)
	return search(ctx, d, pgx.RowToStructByPos[ToolHit], `
select t.id, t.tdqs, t.address, t.name, t.summary, t.scores, t.flags, page.name, page.ranked
from (
    select found.id, l.name, l.ranked from `+ordered+` found, lateral (
        select name, ranked from listing_search
        where source_id = found.source_id and (ranked or not `+rankedOnly+`)
        order by ranked desc, listing_id limit 1
    ) l
    limit `+limit+`
) page join tool_search t on t.id = page.id
order by t.tdqs `+direction+`, t.id `+direction, s.args...)
}
