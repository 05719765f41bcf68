package pages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/mcptest"
)

func TestOwnerPages(t *testing.T) {
	t.Parallel()
	const hostile = `<script>"x"</script>`
	registry := apptest.Start(t)
	var file atomic.Value
	file.Store("")
	routes := http.NewServeMux()
	routes.Handle("/mcp", mcptest.NewRaw(mcptest.Tool("wipe", "")))
	routes.HandleFunc("/.well-known/toolscore.txt", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, file.Load()) })
	base := "/servers/" + registry.Register(mcptest.Serve(t, routes))

	post := func(code int, says, path string, fields ...string) string {
		t.Helper()
		form := url.Values{}
		for i := 0; i < len(fields); i += 2 {
			form.Set(fields[i], fields[i+1])
		}
		reply := registry.Request(http.MethodPost, base+path, form.Encode(), "Content-Type", "application/x-www-form-urlencoded")
		page := reply.Body
		if reply.Status != code || !strings.Contains(page, says) || strings.Contains(page, hostile) || reply.Header.Get("Cache-Control") != "no-store" {
			t.Fatalf("%s %v: got %d, want %d and %q in:\n%s", path, form, reply.Status, code, says, page)
		}
		return page
	}
	find := func(prefix, page string) string { return regexp.MustCompile(prefix + `\w{20,}`).FindString(page) }

	if code, page := registry.Get(base + "/owner"); code != http.StatusOK || !strings.Contains(page, "Start a claim") {
		t.Fatalf("got %d: %s", code, page)
	}
	if code, _ := registry.Get("/servers/no/such/owner"); code != http.StatusNotFound {
		t.Errorf("an unknown server: got %d", code)
	}
	post(422, "has expired", "/claim", "claim", hostile)
	page := post(200, "Publish this line", "/claim")
	claim := find("tsclaim_", page)
	post(422, claim, "/claim", "claim", claim, "verify", "1")
	file.Store(find("toolscore-verification=", page))
	token := find("tscore_", post(200, "Keep this token", "/claim", "claim", claim, "verify", "1"))

	post(403, "not the token", "/owner", "token", "wrong", "action", "delist")
	post(422, "Typed with care", "/owner", "token", token, "action", "save", "description", "Typed with care", "website", "javascript:x")
	post(200, "is saved", "/owner", "token", token, "action", "save", "title", hostile)
	post(200, "&lt;script&gt;&#34;x&#34;&lt;/script&gt;</textarea>", "/owner", "token", token, "action", "answer", "tool", "wipe", "flag", "No Description", "answer", hostile)
	post(200, "List it again", "/owner", "token", token, "action", "delist")
	post(200, "Delist this server", "/owner", "token", token, "action", "relist")
	post(200, "Keep this token", "/owner", "token", token, "action", "token")
	post(403, "has been replaced", "/owner", "token", token)
}
