package db_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/pgtest"
)

func TestManyProcessesMayMigrateAtOnce(t *testing.T) {
	url := pgtest.URL(t)
	var group errgroup.Group
	for range 4 {
		database := dbtest.Open(t, url)
		group.Go(func() error { return database.Migrate(t.Context()) })
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	var counters int
	if err := dbtest.Open(t, url).Pool().QueryRow(t.Context(), `select count(*) from event_counter`).Scan(&counters); err != nil || counters != 1 {
		t.Errorf("the first migration ran %d times (%v)", counters, err)
	}
}

func TestABadURLIsNotRepeated(t *testing.T) {
	_, err := db.Open(t.Context(), "postgres://me:hunter2@host:port/name")
	if !errors.Is(err, db.ErrBadURL) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
