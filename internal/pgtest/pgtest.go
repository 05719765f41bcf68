// Package pgtest gives tests databases on a real PostgreSQL, with no set-up.
//
// All test processes of one user share a server in the temporary directory. It
// runs while any test holds a database, and the last test to end stops it.
package pgtest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/toolscore/toolscore/db/embedded"
)

const timeout = 5 * time.Minute

// URL returns the address of a new, empty database, which is dropped when the
// test ends.
func URL(tb testing.TB) string {
	tb.Helper()
	return open(tb).clone(tb, "template0")
}

// FromTemplate is like URL, but the database is a copy of one that prepare has
// filled. prepare runs once for each key, however many processes and test runs
// ask, so the key must change whenever its work does.
func FromTemplate(tb testing.TB, key string, prepare func(url string) error) string {
	tb.Helper()
	s := open(tb)
	template, err := s.template(key, prepare)
	if err != nil {
		tb.Fatalf("pgtest: prepare template %q: %v", key, err)
	}
	return s.clone(tb, template)
}

type server struct{ *embedded.Server }

func open(tb testing.TB) server {
	tb.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	dir := filepath.Join(os.TempDir(), fmt.Sprintf("toolscore-pgtest-%d", os.Getuid()))
	started, err := embedded.Start(ctx, embedded.Config{Dir: dir, Settings: map[string]string{
		"fsync":              "off",
		"synchronous_commit": "off",
		"full_page_writes":   "off",
		"wal_level":          "minimal",
		"max_wal_senders":    "0",
		"max_wal_size":       "512MB",
		"max_connections":    "600",
		"shared_buffers":     "128MB",
		"autovacuum":         "off",
	}})
	if err != nil {
		tb.Fatalf("pgtest: %v\n(%s holds only test data, and is safe to delete)", err, dir)
	}
	tb.Cleanup(func() {
		if err := started.Close(); err != nil {
			tb.Errorf("pgtest: %v", err)
		}
	})
	return server{started}
}

func (s server) admin(do func(context.Context, *pgx.Conn) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.URL())
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return do(ctx, conn)
}

func execute(ctx context.Context, conn *pgx.Conn, statements ...string) error {
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}

func drop(name string) string { return "DROP DATABASE IF EXISTS " + name + " WITH (FORCE)" }

func (s server) clone(tb testing.TB, template string) string {
	tb.Helper()
	name := fmt.Sprintf("test_%d_%s", time.Now().Unix(), strings.ToLower(rand.Text()))
	err := s.admin(func(ctx context.Context, conn *pgx.Conn) error {
		return errors.Join(dropAbandoned(ctx, conn), execute(ctx, conn, "CREATE DATABASE "+name+" TEMPLATE "+template))
	})
	if err != nil {
		tb.Fatalf("pgtest: %v", err)
	}
	tb.Cleanup(func() {
		if err := s.admin(func(ctx context.Context, conn *pgx.Conn) error { return execute(ctx, conn, drop(name)) }); err != nil {
			tb.Errorf("pgtest: %v", err)
		}
	})
	return s.DatabaseURL(name)
}

// dropAbandoned drops one database that a killed test left long ago, if there is one.
func dropAbandoned(ctx context.Context, conn *pgx.Conn) error {
	var name string
	err := conn.QueryRow(ctx, `
		SELECT datname FROM pg_database
		WHERE substring(datname FROM '^test_(\d+)_')::bigint < extract(epoch FROM now() - interval '6 hours')
		LIMIT 1`).Scan(&name)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	return execute(ctx, conn, drop(name))
}

// template builds under another name, so that half a template is never copied.
func (s server) template(key string, prepare func(url string) error) (string, error) {
	digest := sha256.Sum256([]byte(key))
	name := fmt.Sprintf("template_%x", digest[:12])
	draft := "draft_" + name
	return name, s.admin(func(ctx context.Context, conn *pgx.Conn) error {
		// The lock ends with the connection.
		if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext($1))", name); err != nil {
			return err
		}
		var exists bool
		err := conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", name).Scan(&exists)
		if exists || err != nil {
			return err
		}
		if err := execute(ctx, conn, drop(draft), "CREATE DATABASE "+draft+" TEMPLATE template0"); err != nil {
			return err
		}
		if err := prepare(s.DatabaseURL(draft)); err != nil {
			return errors.Join(err, execute(ctx, conn, drop(draft)))
		}
		return execute(ctx, conn,
			"ALTER DATABASE "+draft+" ALLOW_CONNECTIONS false",
			"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '"+draft+"'",
			"ALTER DATABASE "+draft+" RENAME TO "+name)
	})
}
