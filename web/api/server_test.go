package api_test

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/wait"
)

func TestAddingAndRecheckingAServer(t *testing.T) {
	c := newCustomer(t)
	peer := mcptest.NewRaw(mcptest.Tool("get_time", "Get the time."))
	endpoint := mcptest.Serve(t, peer)
	body := fmt.Sprintf(`{"url": %q}`, endpoint)
	// curl -d calls its body a form.
	path := "/servers/" + c.call(201, "POST", "/servers", body, "Content-Type", "application/x-www-form-urlencoded").Get("name").Str
	wait.For(t, "the first check", func() bool { return c.get(path).Get("status").Str == "ok" })
	c.expect(c.call(200, "POST", "/servers", "\ufeff"+body), "url", strconv.Quote(endpoint), "tools.#.name", `["get_time"]`, "serverScore.toolCount", "1")

	peer.SetBehavior(mcptest.AuthRequired)
	c.call(202, "POST", path+"/recheck", "")
	wait.For(t, "the recheck", func() bool { return !c.get(path).Get("checking").Bool() })
	c.expect(c.get(path), "status", `"auth_required"`, "serverScore.toolCount", "1")
	c.expect(c.get(path+"/uptime"), "share", "1")

	locked := "/servers/" + c.Register(mcptest.Serve(t, mcptest.NewRaw().SetBehavior(mcptest.AuthRequired)))
	c.expect(c.get(locked), "serverScore", "null", "tools", "[]")
	c.expect(c.get(locked+"/history"), "history", "[]", "nextCursor", "null")
	for _, route := range []string{"/findings", "/changes", "/capture", "/tools/x"} {
		c.call(404, "GET", locked+route, "")
	}
}

func TestClosedSubmissionsAreForbidden(t *testing.T) {
	c := newCustomer(t, func(config *app.Config) { config.Catalog.Submissions = catalog.Closed })
	c.call(403, "POST", "/servers", fmt.Sprintf(`{"url": %q}`, mcptest.Serve(t, mcptest.NewRaw())))
}

func TestReadingAServersPast(t *testing.T) {
	c := newCustomer(t)
	c.Import("notes", firstNotes)
	path := "/servers/" + c.Import("notes", secondNotes)

	newest := c.get(path + "/history?limit=1")
	c.expect(newest, "history.#.cause", `["definitions_changed"]`, "history.0.changes.removed.#.name", `["drop_note"]`,
		"history.0.serverScore", c.get(path).Get("serverScore").Raw)
	oldest := c.get(path + "/history?limit=1&cursor=" + newest.Get("nextCursor").Str)
	c.expect(oldest, "history.#.cause", `["first_seen"]`, "nextCursor", "null")
	first, second := oldest.Get("history.0.captureId").Raw, newest.Get("history.0.captureId").Raw

	c.expect(c.get(path+"/changes"), "from.captureId", first, "to.captureId", second, "breaking", "true", "changed.#.name", `["add_note"]`)
	c.expect(c.get(path+"/changes?from="+second+"&to="+first), "added.#.name", `["drop_note"]`)
	c.expect(c.get(path+"/changes?to="+first), "from", "null", "added.#", "2", "risky", "false")
	c.call(404, "GET", path+"/changes?to="+c.get("/servers/toolscore/registry").Get("captureId").Raw, "")

	c.expect(c.get(path+"/tools/add_note"), "removedAt", "null", "history.#.change", `["changed","added"]`, "definition.name", `"add_note"`,
		"tdqs", c.get(path).Get("tools.0.tdqs").Raw)
	c.expect(c.get(path+"/tools/drop_note"), "history.0.change", `"removed"`, "removedAt", newest.Get("history.0.at").Raw)
	c.expect(c.get(path+"/tools/"+url.PathEscape("a/b%2F.c <i>")), "name", `"a/b%2F.c <i>"`, "definition.x", "1e999")

	c.expect(c.get(path+"/findings"), "server.name", `"imported/notes"`, `findings.#(rule=="invalid-name").toolIndex`, "1")
	c.expect(c.get(path+"/findings?profile=openai"), "profile", `"openai"`, `readiness.#(profile=="openai").ready`, "false")

	// A capture scores as the registry scored it.
	c.expect(c.call(200, "POST", "/score", c.get(path+"/capture").Raw), "serverScore", c.get(path).Get("serverScore").Raw)
	c.expect(c.get(path+"/capture?id="+first), "tools.1.name", `"drop_note"`, "instructions", `"Be brief."`)
}

func TestReadingTheWholeRegistry(t *testing.T) {
	c := newCustomer(t)
	for i := range 55 {
		c.Import(fmt.Sprintf("notes%02d", i), firstNotes)
	}
	c.Import("empty", "[]")
	score := c.get("/servers/imported/notes07").Get("serverScore.overallScore").Raw

	page := c.get("/servers?sort=name&status=uploaded&limit=50&q=&tier=&flag=&cursor=")
	c.expect(page, "servers.#", "50", "servers.0.overallScore", "null", "servers.1.overallScore", score)
	c.expect(c.get("/servers?sort=name&status=uploaded&cursor="+page.Get("nextCursor").Str), "servers.#", "6", "nextCursor", "null")
	c.expect(c.get("/tools?q=dorp+note&limit=1000"), "tools.#", "55", "corrected", `"drop note"`)
	c.expect(c.get("/tools?flag=No+Description&limit=1"), "tools.#.name", `["add_note"]`)
	c.expect(c.get("/servers?q=zebra"), "servers", "[]")

	c.expect(c.get("/stats"), "servers", "57", "overallScore.count", "56", "flags.No Description", "55", "rules.no-description", "55")
	c.expect(c.get("/compare?server=imported/notes07,imported/empty&server=toolscore/registry"),
		"servers.0.serverScore.overallScore", score, "servers.1.dimensions", "null", "servers.2.percentile", "100")
	c.expect(c.get("/export.jsonl"), "#", "56", "7.name", `"imported/notes07"`, "7.serverScore.overallScore", score,
		"7.tools.0.tdqs", "1.0", "7.tools.0.flags", `["No Description"]`)
}

func TestScoringAPastedListStoresNothing(t *testing.T) {
	c := newCustomer(t)
	before := c.Scored()
	c.expect(c.call(200, "POST", "/score?serverName=mine", firstNotes), "server.name", `"mine"`, "tools.0.tdqs", "1.0")
	c.expect(c.call(200, "POST", "/score", "tools:\n  - name: ping\n"), "tools.#.name", `["ping"]`)
	c.expect(c.call(200, "POST", "/score", "[]"), "serverScore", "null")
	c.expect(c.call(200, "POST", "/score", `[{"name": "big", "x": "`+strings.Repeat("x", 2<<20)+`"}]`), "tools.#", "1")
	c.expect(c.call(200, "POST", "/lint", firstNotes), `findings.#(rule=="no-description").tool`, `"add_note"`)
	c.expect(c.call(200, "POST", "/lint?ignore=no-description", firstNotes), "ignored", "1")
	c.expect(c.get("/rules/no-description"), "why", c.get("/rules").Get(`rules.#(id=="no-description").why`).Raw)
	if c.expect(c.get("/stats"), "servers", "1"); c.Scored() != before {
		t.Error("a pasted list counted as scored for the registry")
	}
}
