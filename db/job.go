package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
)

// River's tables come from its own migrations, which sqlc does not read, so
// these statements are written by hand.

// Enqueue adds jobs that run only if the transaction commits.
func (tx *Tx) Enqueue(ctx context.Context, jobs ...river.InsertManyParams) error {
	if len(jobs) == 0 {
		return nil
	}
	_, err := tx.jobs.InsertManyTx(ctx, tx.tx, jobs)
	return err
}

// Enqueue adds jobs at once.
func (d *DB) Enqueue(ctx context.Context, jobs ...river.InsertManyParams) error {
	return d.InTx(ctx, func(tx *Tx) error { return tx.Enqueue(ctx, jobs...) })
}

// WaitingJobs counts the jobs in queue that no worker has taken yet.
func (q *Queries) WaitingJobs(ctx context.Context, queue string) (int, error) {
	var n int
	err := q.db.QueryRow(ctx, `select count(*) from river_job where state = 'available' and queue = $1`, queue).Scan(&n)
	return n, err
}

// DropJobsOutside deletes the jobs of a kind that wait in any other queue.
func (q *Queries) DropJobsOutside(ctx context.Context, kind, queue string) error {
	_, err := q.db.Exec(ctx, `
		delete from river_job
		where kind = $1 and queue <> $2 and state in ('available', 'retryable', 'scheduled')`, kind, queue)
	return err
}

// JobCount is the unfinished jobs of one kind in one state.
type JobCount struct {
	Kind, State string
	Count       int
	// Overdue is how long the first of them has been due.
	Overdue time.Duration
}

// JobCounts sums up the jobs that are not finished.
func (q *Queries) JobCounts(ctx context.Context) ([]JobCount, error) {
	rows, err := q.db.Query(ctx, `
		select kind, state::text, count(*), greatest(now() - min(scheduled_at), interval '0')
		from river_job
		where state in ('available', 'running', 'retryable', 'scheduled')
		group by 1, 2`)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByPos[JobCount])
}
