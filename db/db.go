// Package db holds every SQL statement of the registry, a file for each
// entity. It is the application's own, not an API for other programs.
//
// Statements live in queries/*.sql, from which sqlc generates the *.sql.go files.
package db

//go:generate go tool -modfile=../tools/go.mod sqlc generate

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

// ErrNotFound is what a query for one row returns when there is none.
var ErrNotFound = pgx.ErrNoRows

// ErrBadURL reports a connection string that cannot be read. It leaves out the
// string, which may hold a password.
var ErrBadURL = errors.New("the database URL is not a PostgreSQL connection string, such as postgres://user:password@host/name")

// DB is a pool of connections to the registry's database.
type DB struct {
	*Queries
	pool *pgxpool.Pool
	// jobs only inserts; the workers have a client of their own.
	jobs *river.Client[pgx.Tx]
}

// Open connects to the database at url. It does not migrate it.
func Open(ctx context.Context, url string) (*DB, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, ErrBadURL
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 16
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	jobs, err := river.NewClient(riverpgxv5.New(pool), &river.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("set up the job queue: %w", err)
	}
	return &DB{Queries: New(pool), pool: pool, jobs: jobs}, nil
}

// Close waits for the connections in use, and closes them all.
func (d *DB) Close() { d.pool.Close() }

// Ping reports whether the database answers.
func (d *DB) Ping(ctx context.Context) error { return d.pool.Ping(ctx) }

// Pool returns the connections themselves, for River and for tests.
func (d *DB) Pool() *pgxpool.Pool { return d.pool }
