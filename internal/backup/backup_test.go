package backup_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/backup"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/pgtest"
)

// awkward has what COPY's text format must escape.
const awkward = `{"instructions": "a\u0000b\\.\n\\N", "tools": [{"name": "天気 a/b", "description": "Tab\there,\r\nand \u0000."}]}`

func list(text string) func() (*input.Document, error) {
	return func() (*input.Document, error) { return input.Parse([]byte(text)) }
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, url string) *app.App {
	t.Helper()
	registry, err := app.Open(t.Context(), app.Config{Store: app.Store{DatabaseURL: url}, Logger: slog.New(slog.DiscardHandler)})
	check(t, err)
	t.Cleanup(registry.Close)
	return registry
}

func write(t *testing.T, database *db.DB) []byte {
	t.Helper()
	var file bytes.Buffer
	_, err := backup.Write(t.Context(), database, &file)
	check(t, err)
	return file.Bytes()
}

func restore(t *testing.T, file []byte, database *db.DB) error {
	saved, err := backup.Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return err
	}
	return saved.Restore(t.Context(), database)
}

func unzip(t *testing.T, file []byte) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	check(t, err)
	files := map[string]string{}
	for _, member := range archive.File {
		r, err := member.Open()
		check(t, err)
		content, err := io.ReadAll(r)
		check(t, errors.Join(err, r.Close()))
		files[member.Name] = string(content)
	}
	return files
}

// rewrite replaces pattern in one member of a backup, with valid checksums.
func rewrite(t *testing.T, file []byte, member, pattern, replacement string) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range unzip(t, file) {
		if name == member {
			content = regexp.MustCompile(pattern).ReplaceAllString(content, replacement)
		}
		w, err := archive.Create(name)
		check(t, err)
		_, err = io.WriteString(w, content)
		check(t, err)
	}
	check(t, archive.Close())
	return out.Bytes()
}

func TestBackup(t *testing.T) {
	original := open(t, dbtest.URL(t))
	upload, err := original.Catalog.Publish(t.Context(), "uploads/odd", "", list(awkward))
	check(t, err)
	file := write(t, original.DB)

	t.Run("comes back whole, for a role that is no superuser", func(t *testing.T) {
		url := pgtest.URL(t)
		admin := dbtest.Open(t, url)
		// Every server has this role, and it can be given rights in one database.
		_, err := admin.Pool().Exec(t.Context(), `do $$ begin
			execute format('grant create on database %I to pg_monitor', current_database());
			grant all on schema public to pg_monitor;
		end $$`)
		check(t, err)
		url += "&role=pg_monitor"
		copied := dbtest.Open(t, url)
		check(t, restore(t, file, copied))

		again := unzip(t, write(t, copied))
		for name, content := range unzip(t, file) {
			if name != "manifest.json" && again[name] != content {
				t.Errorf("%s differs:\n%s\n%s", name, content, again[name])
			}
		}
		// The token still works, and new rows get new ids.
		_, err = open(t, url).Catalog.Publish(t.Context(), "uploads/odd", upload.Token, list(`[{"name": "other"}]`))
		check(t, err)
		if _, err := copied.Pool().Exec(t.Context(), "delete from tools"); err == nil {
			t.Error("the foreign keys are gone")
		}
	})
	t.Run("never overwrites a registry", func(t *testing.T) {
		if err := restore(t, file, original.DB); !errors.Is(err, db.ErrNotEmpty) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("a bad file is refused, and a good one still loads", func(t *testing.T) {
		target := dbtest.Open(t, pgtest.URL(t))
		flipped := bytes.Clone(file)
		flipped[bytes.Index(file, []byte("tables/tools.tsv"))+60] ^= 1
		for want, bad := range map[string][]byte{
			"cut short":            file[:len(file)/2],
			"damaged: table tools": flipped,
			"a later release,":     rewrite(t, file, "manifest.json", `"format":1`, `"format":2`),
			"has schema 9999":      rewrite(t, file, "manifest.json", `"schema":\d+`, `"schema":9999`),
			"it has 0 rows":        rewrite(t, file, "tables/tools.tsv", `(?s).*`, ""),
			"foreign key":          rewrite(t, file, "tables/owners.tsv", `^\d+`, "77"),
		} {
			if err := restore(t, bad, target); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		check(t, restore(t, file, target))
	})
	t.Run("needs a registry", func(t *testing.T) {
		if _, err := backup.Write(t.Context(), dbtest.Open(t, pgtest.URL(t)), io.Discard); !errors.Is(err, db.ErrNoRegistry) {
			t.Errorf("got %v", err)
		}
	})
}
