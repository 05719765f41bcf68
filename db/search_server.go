package db

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// ServerOrder is a number that servers are sorted by, least first, before their
// names. Each is the expression of an index.
type ServerOrder string

// The orders. Those that are rankings put unverified uploads after the rest.
const (
	ByName     ServerOrder = ""
	ByBest     ServerOrder = "(-coalesce(score + ranked::integer * 100, 0))"
	ByLowest   ServerOrder = "(coalesce(score + (not ranked)::integer * 100, 200))"
	ByImproved ServerOrder = "(case when ranked then -gain else 100 end)"
	ByLargest  ServerOrder = "(-tool_count)"
	ByChanged  ServerOrder = "(-coalesce((extract(epoch from changed_at at time zone 'UTC') * 1000000)::bigint, 0))"
)

// ServerSearch asks for one page of servers.
type ServerSearch struct {
	// Match is a tsquery, or empty for every server.
	Match string
	Order ServerOrder
	// RankedOnly leaves out unverified uploads.
	RankedOnly bool
	// AfterKey and AfterName are those of the last hit of the page before, if any.
	AfterKey  int64
	AfterName string
	Limit     int
}

// ServerHit is a server that a search found.
type ServerHit struct {
	// Key is its number in the order.
	Key                      int64
	Name, Title, Description string
	URL                      *string
	Ranked                   bool
	Status                   status.Status
	Score                    *scorer.Score
	Gain                     scorer.Score
	ToolCount, Tokens        int
	ChangedAt                *time.Time
	Cause                    string
	Flags                    []scorer.Flag
}

// SearchServers returns a page of servers.
func (d *DB) SearchServers(ctx context.Context, q ServerSearch) ([]ServerHit, error) {
	var s statement
	key, order := cmp.Or(string(q.Order), "0"), "name"
	if q.Order != ByName {
		order = key + ", name"
	}
	if q.Match != "" {
		ids, all, err := d.candidates(ctx, "listing_search", "listing_id", q.Match)
		if err != nil || len(ids) == 0 {
			return nil, err
		}
		if all {
			s.and("listing_id = any(?)", ids)
		} else {
			// As a function the match cannot use its index, so the order's is walked.
			s.and("ts_match_vq(document, ?::text::tsquery)", q.Match)
		}
	}
	switch {
	case q.AfterName == "":
	case q.Order == ByName:
		s.and("name > ?", q.AfterName)
	default:
		s.and("("+order+") > (?::bigint, ?)", q.AfterKey, q.AfterName)
	}
	if q.RankedOnly {
		s.and("ranked")
	}
	limit := s.arg(q.Limit)
	return search(ctx, d, pgx.RowToStructByPos[ServerHit], `
select page.key, page.name, coalesce(nullif(l.title, ''), s.server_title), l.description, s.url, page.ranked, page.status,
    page.score, page.gain, page.tool_count, page.tokens, page.changed_at, page.cause,
    coalesce((select f.flags from source_facets f where f.source_id = page.source_id), '{}')
from (select `+key+`::bigint as key, * from listing_search`+s.where()+` order by `+order+` limit `+limit+`) page
    join listings l on l.id = page.listing_id
    join sources s on s.id = page.source_id
order by page.key, page.name`, s.args...)
}
