package main

import (
	"cmp"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/catalog/upstream/upstreamtest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/pgtest"
	"github.com/toolscore/toolscore/internal/wait"
)

func TestOperatorScripts(t *testing.T) {
	upstream := upstreamtest.New(t)
	upstream.Put(upstreamtest.Entry{Name: "com.example/notes"}, upstreamtest.Entry{Name: "com.example/spam"})
	params := scriptParams("testdata/operator")
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("TOOLSCORE_SYNC_URL", upstream.URL)
		env.Setenv("EMPTY_DATABASE", pgtest.URL(t))
		return nil
	}
	testscript.Run(t, params)
}

func TestPublishScripts(t *testing.T) {
	registry := apptest.Start(t)
	private := mcptest.Serve(t, mcptest.NewRaw(mcptest.Tools(2)...).SetCacheScope("private"))
	redirect := mcptest.Serve(t, http.RedirectHandler(registry.URL, http.StatusTemporaryRedirect))
	params := scriptParams("testdata/publish")
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("TOOLSCORE_REGISTRY", registry.URL)
		env.Setenv("PRIVATE", private)
		env.Setenv("REDIRECT", redirect)
		return nil
	}
	testscript.Run(t, params)
}

func TestPublishARealServerTwice(t *testing.T) {
	t.Parallel()
	const name = "uploads/memory"
	registry, memory := apptest.Start(t), mcptest.CommandLine(mcptest.Memory(t))
	publish := func(token, command string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "toolscore", "publish", "--registry", registry.URL, "--name", name, "--command", command)
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "TOOLSCORE_TOKEN=" + token}
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	// The same server, with one description reworded on its way out.
	script := t.TempDir() + "/reworded.sh"
	if err := os.WriteFile(script, []byte(memory+" | sed -u 's/Read the entire/Read all of the/'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	reworded := "sh '" + script + "'"

	output, err := publish("", memory)
	token := regexp.MustCompile(`tscore_\w+`).FindString(output)
	if err != nil || token == "" {
		t.Fatalf("%v: %s", err, output)
	}
	if output, err := publish(token+"X", reworded); err == nil || !strings.Contains(output, "not the token") || len(registry.History(name)) != 1 {
		t.Fatalf("a wrong token: %v: %s", err, output)
	}
	if output, err := publish(token, reworded); err != nil || strings.Contains(output, "tscore_") {
		t.Fatalf("%v: %s", err, output)
	}
	history := registry.History(name)
	if len(history) != 2 || len(history[1].Changes.Changed) != 1 || history[1].ToolCount != 9 {
		t.Errorf("got %+v", history)
	}
	if _, badge := registry.Get("/servers/" + name + "/badge.svg"); !strings.Contains(badge, "unverified") {
		t.Errorf("the badge is %s", badge)
	}
}

var syncEntries = flag.Int("sync-entries", 3000, "how many entries TestSyncKilledHalfWay syncs: a multiple of 1000")

func TestSyncKilledHalfWay(t *testing.T) {
	t.Parallel()
	total := *syncEntries
	// Like the official registry: over half have an endpoint, and some share one.
	entries, sources := make([]upstreamtest.Entry, total), map[string]bool{}
	for i := range entries {
		entries[i] = upstreamtest.Entry{Name: fmt.Sprintf("com.example/server-%05d", i), Description: fmt.Sprint("Server number ", i)}
		if i%5 < 3 {
			entries[i].Endpoint = fmt.Sprint("http://127.0.0.1:1/mcp/", i%(total*4/5))
		}
		sources[cmp.Or(entries[i].Endpoint, entries[i].Name)] = true
	}
	upstream, url := upstreamtest.New(t), dbtest.URL(t)
	upstream.Put(entries...)
	database := dbtest.Open(t, url)
	count := func(rest string) (n int) {
		if err := database.Pool().QueryRow(t.Context(), "select count(*) from "+rest).Scan(&n); err != nil {
			t.Fatal(err)
		}
		return n
	}
	sync := func() *exec.Cmd {
		return exec.CommandContext(t.Context(), "toolscore", "sync", "--database-url", url, upstream.URL)
	}

	// Holding the name of the middle entry stops the sync inside that page's
	// transaction, which is the worst moment to be killed.
	middle := total/2 + 50
	blocker, err := database.Pool().Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer blocker.Rollback(t.Context()) //nolint:errcheck // It is for a failing test.
	_, err = blocker.Exec(t.Context(), `
		with source as (insert into sources (status) values ('no_endpoint') returning id)
		insert into listings (name, origin, source_id) select $1, 'sync', id from source`, entries[middle].Name)
	first := sync()
	if err := cmp.Or(err, first.Start()); err != nil {
		t.Fatal(err)
	}
	// Each page is waited for by itself, so that a slow machine is not taken for a hang.
	for served := 0; served <= middle; served += 100 {
		wait.For(t, "the next page", func() bool { return upstream.Served() > served })
	}
	wait.For(t, "the sync to block", func() bool {
		return count("pg_stat_activity where datname = current_database() and wait_event = 'transactionid'") == 1
	})
	if err := first.Process.Kill(); err != nil || first.Wait() == nil || blocker.Rollback(t.Context()) != nil {
		t.Fatalf("the sync was not killed: %v", err)
	}

	output, err := sync().CombinedOutput()
	if want := fmt.Sprintf("%d added, 0 updated, 0 deleted, 0 unchanged", total/2); err != nil || !strings.Contains(string(output), want) {
		t.Fatalf("%v: %s", err, output)
	}
	for table, want := range map[string]int{"listings": total, "synced_entries": total, "listing_search": total, "sources": len(sources), "events": 0} {
		if got := count(table); got != want {
			t.Errorf("%s has %d rows, want %d", table, got, want)
		}
	}
	if served := upstream.Served(); served != total+100 {
		t.Errorf("%d entries were read, want only the one page twice", served)
	}
}
