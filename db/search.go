package db

import (
	"context"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// The searches are built here, not by sqlc, because their order and conditions
// vary. They never leave the choice of plan to an estimate of how many rows
// match some words: a wrong one costs a walk over the whole table. They first
// ask the index for up to maxCandidates matches. If that is all of them, they
// sort those. If there are more, matches are dense enough to be met in order.
const maxCandidates = 2000

// searchSettings last for one batch.
const searchSettings = `select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
    set_config('plan_cache_mode', 'force_custom_plan', true), set_config('max_parallel_workers_per_gather', '0', true),
    set_config('work_mem', '16MB', true), set_config('statement_timeout', '15s', true)`

// statement collects the conditions and arguments of a query.
type statement struct {
	conditions []string
	args       []any
}

// arg returns the placeholder of value.
func (s *statement) arg(value any) string {
	s.args = append(s.args, value)
	return "$" + strconv.Itoa(len(s.args))
}

// and adds a condition, with a ? for each value.
func (s *statement) and(condition string, values ...any) {
	for _, value := range values {
		condition = strings.Replace(condition, "?", s.arg(value), 1)
	}
	s.conditions = append(s.conditions, condition)
}

func (s *statement) where() string {
	if len(s.conditions) == 0 {
		return ""
	}
	return " where " + strings.Join(s.conditions, " and ")
}

func search[T any](ctx context.Context, d *DB, row pgx.RowToFunc[T], sql string, args ...any) (found []T, err error) {
	var batch pgx.Batch
	batch.Queue(searchSettings)
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		found, err = pgx.CollectRows(rows, row)
		return err
	})
	err = d.pool.SendBatch(ctx, &batch).Close()
	return found, err
}

// candidates returns the ids of the rows that match, and whether that is all of them.
func (d *DB) candidates(ctx context.Context, table, id, match string) (ids []int64, all bool, err error) {
	ids, err = search(ctx, d, pgx.RowTo[int64],
		"select "+id+" from "+table+" where document @@ $1::text::tsquery limit $2", match, maxCandidates+1)
	return ids, len(ids) <= maxCandidates, err
}
