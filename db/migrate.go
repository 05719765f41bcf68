package db

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/toolscore/toolscore/migrations"
)

// migrationLock is an advisory lock key: "toolscor" in ASCII.
const migrationLock int64 = 0x746f6f6c73636f72

// Migrate brings the schema up to date. Any number of processes may call it at
// once.
func (d *DB) Migrate(ctx context.Context) error {
	// One lock covers River's migrations and ours. It has a connection of its
	// own, so closing that is sure to release it.
	holder, err := pgx.ConnectConfig(ctx, d.pool.Config().ConnConfig)
	if err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	defer holder.Close(context.WithoutCancel(ctx))
	if _, err := holder.Exec(ctx, `select pg_advisory_lock($1)`, migrationLock); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	queue, registry, err := d.migrators()
	if err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	defer registry.Close()
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrate the job queue: %w", err)
	}
	if _, err := registry.Up(ctx); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	return nil
}

// migrators returns River's and ours. Closing ours leaves the pool open.
func (d *DB) migrators() (queue *rivermigrate.Migrator[pgx.Tx], registry *goose.Provider, err error) {
	queue, err = rivermigrate.New(riverpgxv5.New(d.pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, nil, err
	}
	registry, err = goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(d.pool), migrations.FS, goose.WithDisableGlobalRegistry(true))
	return queue, registry, err
}
