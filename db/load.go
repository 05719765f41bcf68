package db

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

// ErrNotEmpty is why [DB.Load] refuses a database: it never overwrites one.
var ErrNotEmpty = errors.New("restore into a new data directory or an empty database")

// Load fills an empty database from a dump of this or an earlier release, whose
// tables open returns. It builds the schema that the dump had, loads all rows
// or none, and then migrates.
func (d *DB) Load(ctx context.Context, layout *Layout, open func(table string) (io.ReadCloser, error)) error {
	if err := d.checkEmpty(ctx, layout); err != nil {
		return err
	}
	if err := d.migrateTo(ctx, layout); err != nil {
		return err
	}
	err := pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, copySettings); err != nil {
			return err
		}
		return withoutConstraints(ctx, tx, func() error { return loadRows(ctx, tx, layout, open) })
	})
	if err != nil {
		return err
	}
	if err := d.Migrate(ctx); err != nil {
		return err
	}
	_, err = d.pool.Exec(ctx, "analyze")
	return err
}

// checkEmpty lets pass a schema with no listings, as a failed Load leaves one.
func (d *DB) checkEmpty(ctx context.Context, want *Layout) error {
	have, err := readLayout(ctx, d.pool)
	if errors.Is(err, ErrNoRegistry) {
		var other bool
		err := d.pool.QueryRow(ctx, `
			select exists (
				select from pg_tables
				where schemaname = current_schema() and tablename = any($1) and tablename not like 'river%'
			)`, tableNames(want)).Scan(&other)
		if other {
			return fmt.Errorf("this database has other tables with the names of ours: %w", ErrNotEmpty)
		}
		return err
	}
	if err != nil {
		return err
	}
	var listed, running bool
	err = d.pool.QueryRow(ctx, `
		select exists (select from listings), exists (select from judge_workers where seen_at > now() - interval '2 minutes')`,
	).Scan(&listed, &running)
	switch {
	case err != nil:
		return err
	case listed:
		return fmt.Errorf("this database already lists servers: %w", ErrNotEmpty)
	case running:
		return fmt.Errorf("a registry is running on this database: %w", ErrNotEmpty)
	case have.Schema > want.Schema || have.Queue > want.Queue:
		return fmt.Errorf("this database already has a later schema than the backup: %w", ErrNotEmpty)
	}
	return nil
}

func tableNames(layout *Layout) []string {
	names := make([]string, len(layout.Tables))
	for i, table := range layout.Tables {
		names[i] = table.Name
	}
	return names
}

func (d *DB) migrateTo(ctx context.Context, layout *Layout) error {
	queue, registry, err := d.migrators()
	if err != nil {
		return err
	}
	defer registry.Close()
	_, unknown := queue.GetVersion(layout.Queue)
	if unknown != nil || !slices.ContainsFunc(registry.ListSources(), func(s *goose.Source) bool { return s.Version == layout.Schema }) {
		return fmt.Errorf("the backup has schema %d and queue schema %d, from a later release: restore it with that release", layout.Schema, layout.Queue)
	}
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: layout.Queue}); err != nil {
		return err
	}
	_, err = registry.UpTo(ctx, layout.Schema)
	return err
}

// withoutConstraints lets rows arrive in any order, and checks every foreign
// key once at the end. Unlike session_replication_role, it needs no superuser.
func withoutConstraints(ctx context.Context, tx pgx.Tx, do func() error) error {
	var off, on string
	err := tx.QueryRow(ctx, `
		with ours as (
			select c.oid from pg_class c join pg_namespace n on n.oid = c.relnamespace where n.nspname = current_schema()
		), steps as (
			select
				format('alter table %s drop constraint %I;', conrelid::regclass, conname) as before,
				format('alter table %s add constraint %I %s;', conrelid::regclass, conname, pg_get_constraintdef(oid)) as after
			from pg_constraint where contype = 'f' and conrelid in (select oid from ours)
			union all
			select
				format('alter table %s disable trigger %I;', tgrelid::regclass, tgname),
				format('alter table %s enable trigger %I;', tgrelid::regclass, tgname)
			from pg_trigger where not tgisinternal and tgrelid in (select oid from ours)
		)
		select string_agg(before, ''), string_agg(after, '') from steps`).Scan(&off, &on)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, off); err != nil {
		return err
	}
	if err := do(); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, on)
	return err
}

func loadRows(ctx context.Context, tx pgx.Tx, layout *Layout, open func(string) (io.ReadCloser, error)) error {
	have, err := readLayout(ctx, tx)
	if err != nil {
		return err
	}
	if want := tableNames(layout); !slices.Equal(tableNames(have), want) {
		return fmt.Errorf("the backup's tables (%s) are not those of schema %d", strings.Join(want, ", "), layout.Schema)
	}
	for _, table := range layout.Tables {
		if err := loadTable(ctx, tx, table, open); err != nil {
			return fmt.Errorf("table %s: %w", table.Name, err)
		}
	}
	for name, last := range layout.Sequences {
		if _, err := tx.Exec(ctx, `select setval($1::text::regclass, $2)`, pgx.Identifier{name}.Sanitize(), last); err != nil {
			return fmt.Errorf("sequence %s: %w", name, err)
		}
	}
	return nil
}

func loadTable(ctx context.Context, tx pgx.Tx, table Table, open func(string) (io.ReadCloser, error)) error {
	// Migrations put first rows in some tables.
	if _, err := tx.Exec(ctx, "truncate "+table.quoted()); err != nil {
		return err
	}
	rows, err := open(table.Name)
	if err != nil {
		return err
	}
	defer rows.Close()
	done, err := tx.Conn().PgConn().CopyFrom(ctx, rows, "copy "+table.withColumns()+" from stdin")
	if err == nil && done.RowsAffected() != table.Rows {
		return fmt.Errorf("it has %d rows, not the %d that were backed up", done.RowsAffected(), table.Rows)
	}
	return err
}
