package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
)

func run(ctx context.Context, url, statement string) error {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return execute(ctx, conn, statement)
}

func TestDatabasesAreSeparateAndDropped(t *testing.T) {
	const create = "CREATE TABLE note (body text)"
	if err := run(t.Context(), URL(t), create); err != nil {
		t.Fatal(err)
	}
	var inner string
	t.Run("inner", func(t *testing.T) {
		inner = URL(t)
		if err := run(t.Context(), inner, create); err != nil {
			t.Fatal(err)
		}
	})
	if run(t.Context(), inner, "SELECT") == nil {
		t.Error("the database outlived its test")
	}
}

func TestTemplateIsPreparedOnce(t *testing.T) {
	s, key := open(t), rand.Text()
	name, err := s.template(key, func(string) error { return errors.New("half done") })
	if err == nil {
		t.Fatal("a failed preparation went unreported")
	}
	var prepared atomic.Int32
	t.Cleanup(func() {
		if prepared.Load() != 1 {
			t.Errorf("prepared %d times", prepared.Load())
		}
		if err := s.admin(func(ctx context.Context, conn *pgx.Conn) error { return execute(ctx, conn, drop(name)) }); err != nil {
			t.Error(err)
		}
	})
	for range 3 {
		t.Run("copy", func(t *testing.T) {
			t.Parallel()
			url := FromTemplate(t, key, func(url string) error {
				prepared.Add(1)
				return run(t.Context(), url, "CREATE TABLE note (id int PRIMARY KEY)")
			})
			if err := run(t.Context(), url, "INSERT INTO note VALUES (1)"); err != nil {
				t.Error(err)
			}
		})
	}
}
