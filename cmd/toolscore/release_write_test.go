package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/wait"
)

var writeRelease = flag.String("write-release", "", "save this build's database as a new folder of "+releasesDir)

func TestWriteRelease(t *testing.T) {
	if *writeRelease == "" {
		t.Skip("run with -write-release VERSION; it needs pg_dump")
	}
	url := dbtest.URL(t)
	registry := startServe(t, "--database-url", url, "--crawl-every=1s", "--base-url", releaseBaseURL)
	saved := fillRelease(t, registry)
	registry.signal(syscall.SIGTERM)

	registry = startServe(t, "--database-url", url, "--roles=web", "--base-url", releaseBaseURL)
	for i := range saved {
		saved[i].Reply = stored(registry.reply(saved[i].Path, saved[i].Token))
	}
	replies, err := json.MarshalIndent(saved, "", " ")
	dump, dumpErr := exec.CommandContext(t.Context(), "pg_dump", "--inserts", "--no-owner", "--no-privileges", "--dbname", url).Output()
	// Comments name the server's build, and backslash commands are psql's own.
	dump = regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict .*|)\n`).ReplaceAll(dump, nil)
	dir := filepath.Join(releasesDir, *writeRelease)
	if err := errors.Join(err, dumpErr, os.MkdirAll(releasesDir, 0o755), os.Mkdir(dir, 0o755)); err != nil {
		t.Fatal(err)
	}
	err = errors.Join(os.WriteFile(filepath.Join(dir, "database.sql"), dump, 0o644), os.WriteFile(filepath.Join(dir, "replies.json"), replies, 0o644))
	if err != nil {
		t.Fatal(err)
	}
}

// fillRelease stores some of everything, and returns the routes that show it.
func fillRelease(t *testing.T, registry *served) []savedReply {
	t.Helper()
	odd := json.RawMessage(`{"name":"odd\u0000/名","description":"Read a \u0000 flag.","inputSchema":true,"_meta":{"v":1}}`)
	server := mcptest.NewRaw(mcptest.Tool("list_shelves", "List shelves."), mcptest.Tool("twin", ""), mcptest.Tool("twin", "The second."), odd)
	crawled := registry.register(mcptest.Serve(t, server.SetInstructions("Start with list_shelves.")))
	registry.awaitHistory(crawled, 1)

	receiver := mcptest.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if confirm := gjson.GetBytes(body, "data.confirmUrl").Str; confirm != "" {
			registry.request(http.MethodPost, strings.TrimPrefix(confirm, releaseBaseURL), nil, "")
		}
	}))
	_, body := registry.call(http.MethodPost, "/subscriptions", "", fmt.Sprintf(`{"server":%q,"webhookUrl":%q}`, strings.TrimPrefix(crawled, "/servers/"), receiver))
	subscription, key := "/subscriptions/"+gjson.Get(body, "id").String(), gjson.Get(body, "token").Str
	wait.For(t, "the confirmation", func() bool {
		_, body := registry.call(http.MethodGet, subscription, key, "")
		return gjson.Get(body, "state").Str == "active"
	})
	server.SetTools(mcptest.Tool("list_shelves", "List the shelves of one room, by name. Use it before moving a book."), odd)
	registry.awaitHistory(crawled, 2)

	const uploaded = "/servers/uploads/notes"
	_, body = registry.call(http.MethodPost, uploaded+"/captures", "", `[{"name":"add_note","description":"Add a note."}]`)
	token := gjson.Get(body, "token").Str
	registry.call(http.MethodPost, uploaded+"/captures", token, `[{"name":"add_note","description":"add_note"}]`)
	registry.call(http.MethodPatch, uploaded+"/owner", token, `{"title":"Notes","description":"Keeps notes."}`)
	registry.call(http.MethodPost, uploaded+"/answers", token, `{"tool":"add_note","flag":"Tautological Description","answer":"A rewrite is on its way."}`)

	return []savedReply{
		{Path: crawled}, {Path: crawled + "/history"}, {Path: crawled + "/capture"}, {Path: crawled + "/tools/twin~2"},
		{Path: uploaded}, {Path: uploaded + "/history"}, {Path: uploaded + "/tools/add_note"}, {Path: uploaded + "/answers"},
		{Path: uploaded + "/owner", Token: token}, {Path: subscription, Token: key},
		{Path: "/servers?q=shelves"},
	}
}

// stored drops from a reply what a release works out afresh, and may improve on.
func stored(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range []string{"findings", "readiness", "suggestedAnnotations", "nextTier", "percentile", "uptime", "exampleCall"} {
			delete(value, key)
		}
		for _, member := range value {
			stored(member)
		}
	case []any:
		for _, member := range value {
			stored(member)
		}
	}
	return value
}
