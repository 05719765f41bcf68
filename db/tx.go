package db

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
)

// Tx is a transaction. It must not span network I/O.
//
// To stay clear of deadlocks, lock a source before its check and its listings,
// and lock rows FOR NO KEY UPDATE, which lets foreign keys to them be checked.
type Tx struct {
	*Queries
	tx   pgx.Tx
	jobs *river.Client[pgx.Tx]
	last []func(context.Context) error
}

// InTx runs do in a transaction, and commits unless it fails.
func (d *DB) InTx(ctx context.Context, do func(*Tx) error) error {
	return pgx.BeginFunc(ctx, d.pool, func(raw pgx.Tx) error {
		tx := &Tx{Queries: d.WithTx(raw), tx: raw, jobs: d.jobs}
		if err := do(tx); err != nil {
			return err
		}
		for len(tx.last) > 0 {
			step := tx.last[0]
			tx.last = tx.last[1:]
			if err := step(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}

// BeforeCommit puts off step until the rest of the transaction is done. It is
// for work that takes a lock which every other writer wants.
func (tx *Tx) BeforeCommit(step func(context.Context) error) { tx.last = append(tx.last, step) }
