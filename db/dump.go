package db

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A dump finds its tables in PostgreSQL's catalog, so a new migration needs no
// change here, and sqlc cannot write these statements.

// ErrNoRegistry reports a database that has never been migrated.
var ErrNoRegistry = errors.New("this database holds no toolscore registry")

// Layout is what it takes to load a dump's rows again. It is stored as JSON.
type Layout struct {
	// Schema and Queue are the last migrations applied: ours and River's.
	Schema    int64            `json:"schema"`
	Queue     int              `json:"queue"`
	Tables    []Table          `json:"tables"`
	Sequences map[string]int64 `json:"sequences"`
}

// Table is one table of a dump.
type Table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	Rows    int64    `json:"rows"`
}

func (t Table) quoted() string { return pgx.Identifier{t.Name}.Sanitize() }

func (t Table) withColumns() string {
	columns := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = pgx.Identifier{column}.Sanitize()
	}
	return t.quoted() + " (" + strings.Join(columns, ", ") + ")"
}

// copySettings make COPY's text the same on every server, and lift the limits
// that a role may have been given for short queries.
const copySettings = `
	set local datestyle = 'ISO'; set local intervalstyle = 'postgres'; set local timezone = 'UTC';
	set local client_encoding = 'UTF8'; set local extra_float_digits = 3;
	set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0`

// Dump writes every table, as of one moment and in COPY's text format, to the
// writer that create returns for it. The registry may be running meanwhile.
func (d *DB) Dump(ctx context.Context, create func(table string) (io.Writer, error)) (*Layout, error) {
	var layout *Layout
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := pgx.BeginTxFunc(ctx, d.pool, options, func(tx pgx.Tx) (err error) {
		if _, err := tx.Exec(ctx, copySettings); err != nil {
			return err
		}
		if layout, err = readLayout(ctx, tx); err != nil {
			return err
		}
		// A migration that rewrote a table later on would make it look empty.
		for _, table := range layout.Tables {
			if _, err := tx.Exec(ctx, "lock table "+table.quoted()+" in access share mode"); err != nil {
				return err
			}
		}
		for i, table := range layout.Tables {
			w, err := create(table.Name)
			if err != nil {
				return err
			}
			done, err := tx.Conn().PgConn().CopyTo(ctx, w, "copy "+table.withColumns()+" to stdout")
			if err != nil {
				return fmt.Errorf("table %s: %w", table.Name, err)
			}
			layout.Tables[i].Rows = done.RowsAffected()
		}
		return nil
	})
	return layout, err
}

func readLayout(ctx context.Context, q DBTX) (*Layout, error) {
	var migrated bool
	err := q.QueryRow(ctx, `select to_regclass('listings') is not null and to_regclass('river_migration') is not null`).Scan(&migrated)
	if err != nil {
		return nil, err
	}
	if !migrated {
		return nil, ErrNoRegistry
	}
	layout := &Layout{}
	err = q.QueryRow(ctx, `
		select
			(select max(version_id) from goose_db_version),
			(select max(version) from river_migration),
			(select coalesce(json_object_agg(sequencename, last_value), '{}') from pg_sequences
				where schemaname = current_schema() and last_value is not null and sequencename not like 'goose%')`,
	).Scan(&layout.Schema, &layout.Queue, &layout.Sequences)
	if err != nil {
		return nil, err
	}
	// Left out: what migrating writes, and what speaks of running processes.
	rows, err := q.Query(ctx, `
		select c.relname::text, array_agg(a.attname::text order by a.attnum), 0::bigint
		from pg_class c join pg_attribute a on a.attrelid = c.oid
		where c.relnamespace = (select oid from pg_namespace where nspname = current_schema()) and c.relkind = 'r'
			and a.attnum > 0 and not a.attisdropped and a.attgenerated = ''
			and c.relname not in ('goose_db_version', 'river_migration', 'river_leader', 'judge_workers')
			and not exists (select from pg_depend d where d.objid = c.oid and d.deptype = 'e')
		group by 1 order by 1`)
	if err != nil {
		return nil, err
	}
	layout.Tables, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Table])
	return layout, err
}
