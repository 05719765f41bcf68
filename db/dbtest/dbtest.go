// Package dbtest gives tests a migrated database on a real PostgreSQL server.
package dbtest

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"testing"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/pgtest"
	"github.com/toolscore/toolscore/migrations"
)

// New opens a fresh, migrated database that lasts as long as the test.
func New(tb testing.TB) *db.DB {
	tb.Helper()
	return Open(tb, URL(tb))
}

// Open connects to url until the test ends.
func Open(tb testing.TB, url string) *db.DB {
	tb.Helper()
	database, err := db.Open(tb.Context(), url)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(database.Close)
	return database
}

// URL makes a fresh, migrated database and returns its address.
func URL(tb testing.TB) string {
	tb.Helper()
	return pgtest.FromTemplate(tb, schemaKey(tb), func(url string) error { return migrate(tb.Context(), url) })
}

func migrate(ctx context.Context, url string) error {
	database, err := db.Open(ctx, url)
	if err != nil {
		return err
	}
	defer database.Close()
	return database.Migrate(ctx)
}

// schemaKey changes with the migrations, so that no test gets a stale template.
func schemaKey(tb testing.TB) string {
	names, err := fs.Glob(migrations.FS, "*.sql")
	if err != nil {
		tb.Fatal(err)
	}
	hash := sha256.New()
	for _, name := range names {
		text, err := migrations.FS.ReadFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		hash.Write(text)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
