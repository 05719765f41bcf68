package importer_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/importer"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/local"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

// load imports paths, and returns the results by file name.
func load(t *testing.T, r *apptest.Registry, paths ...string) map[string]importer.Result {
	t.Helper()
	all, err := importer.Find(paths)
	if err != nil {
		t.Fatal(err)
	}
	results := map[string]importer.Result{}
	if err := importer.Load(t.Context(), r.Catalog, all, func(result importer.Result) { results[filepath.Base(result.Path)] = result }); err != nil {
		t.Fatal(err)
	}
	return results
}

func TestDatedFilesBecomeHistory(t *testing.T) {
	t.Parallel()
	const a, b = `[{"name":"list","description":"List books."}]`, `[{"name":"list","description":"List the books on a shelf."}]`
	r, dir := apptest.Start(t), t.TempDir()
	write(t, dir, map[string]string{
		"books/2026-01-05.json": a, "books/2026-02-05.json": b, "books/2026-03-05.json": b, "books/2026-04-05.json": a,
		"books/notes.txt": "not a capture", ".git/config.json": "{",
	})
	for range 2 {
		for name, result := range load(t, r, dir) {
			if result.Err != nil {
				t.Errorf("%s: %v", name, result.Err)
			}
		}
		var dates []string
		for _, entry := range r.History("imported/books") {
			dates = append(dates, entry.At.Format(time.DateOnly))
		}
		if got := strings.Join(dates, " "); got != "2026-01-05 2026-02-05 2026-04-05" {
			t.Errorf("history: %s", got)
		}
	}

	write(t, dir, map[string]string{"books/2026-01-20.json": `[{"name":"between"}]`})
	if err := load(t, r, dir)["2026-01-20.json"].Err; !errors.Is(err, catalog.ErrOlder) {
		t.Errorf("a capture from within the history gave %v", err)
	}
}

func TestAHistoryImportedLaterGoesBeforeWhatIsThere(t *testing.T) {
	t.Parallel()
	r, dir := apptest.Start(t), t.TempDir()
	name := r.Import("books", `[{"name":"today"}]`)
	current := *r.Server(name).Source.ScorecardID
	write(t, dir, map[string]string{"books/2026-01-05.json": `[{"name":"first"}]`, "books/2026-02-05.json": `[{"name":"second"}]`})
	for range 2 {
		load(t, r, dir)
		var added []string
		for _, entry := range r.History(name) {
			added = append(added, entry.Changes.Added[0].Name)
		}
		if got := strings.Join(added, " "); got != "first second today" || *r.Server(name).Source.ScorecardID != current || len(r.EventsOf(name)) != 1 {
			t.Errorf("history: %s; events: %v", got, r.EventsOf(name))
		}
	}
}

func TestABadFileCostsNoOther(t *testing.T) {
	t.Parallel()
	r, dir := apptest.Start(t), t.TempDir()
	write(t, dir, map[string]string{"bad.json": "{\"tools\": [\n{\"name\" 1}]}", "good one.json": `[{"name":"a"}]`, "天气.json": `[{"name":"b"}]`, "地图.json": `[{"name":"c"}]`})
	results := load(t, r, dir)
	if err := results["bad.json"].Err; err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("bad.json: %v", err)
	}
	for _, base := range []string{"good one", "天气", "地图"} {
		if results[base+".json"].Outcome != record.Published || len(r.History(catalog.ImportedName(base))) != 1 {
			t.Errorf("%s: %+v", base, results[base+".json"])
		}
	}
}

func TestTwoServersOfOneNameAreRefused(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"a/tools.json": `[]`, "b/tools.json": `[]`})
	if _, err := importer.Find([]string{dir}); err == nil || !strings.Contains(err.Error(), "imported/tools") {
		t.Errorf("got %v", err)
	}
}

func TestTheCorpusImportsWithTheScoresOfTheCommandLine(t *testing.T) {
	files := corpus.Servers(t)
	t.Parallel()
	r, judge := apptest.Start(t), local.New()
	results := load(t, r, filepath.Join(corpus.Dir(t), "servers"))
	for _, file := range files {
		list, err := scorer.ParseList(file.Data)
		if err := errors.Join(err, results[file.Name+".json"].Err); err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		report, err := scorer.Evaluate(t.Context(), judge, list, scorer.Options{})
		if err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		if got := r.Server(catalog.ImportedName(file.Name)).Score; got == nil || *got != report.ServerScore.OverallScore {
			t.Errorf("%s scores %v in the registry and %s outside it", file.Name, got, report.ServerScore.OverallScore)
		}
	}
}

func TestTheCorpusHistoriesImport(t *testing.T) {
	dir := filepath.Join(corpus.Dir(t), "history")
	t.Parallel()
	r := apptest.Start(t)
	load(t, r, dir)
	all, err := importer.Find([]string{dir})
	if err != nil {
		t.Fatal(err)
	}
	for _, series := range all {
		history := r.History(series.Name)
		if len(history) != len(series.Files) {
			t.Fatalf("%s has %d entries for %d files", series.Name, len(history), len(series.Files))
		}
		for i, entry := range history {
			if !entry.At.Equal(series.Files[i].Date) || (entry.Cause == scorecard.FirstSeen) != (i == 0) {
				t.Errorf("%s: entry %d is %s at %s", series.Name, i, entry.Cause, entry.At)
			}
		}
	}
}
