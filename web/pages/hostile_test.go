package pages_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/scorer"
)

// markup would leave any element or attribute that failed to escape it.
const markup = `"'></title></textarea></pre></svg><planted planted="1">`

// withControls adds NUL, an escape sequence, a bidi override and a tag character.
const withControls = markup + "\x00\x1b[31m\u202e\U000e0041"

func plantedTools(round string) []json.RawMessage {
	const schema = `{"type":"object","required":[X],"properties":{X:{"type":X,"description":X,"default":X,"enum":[X],"pattern":X,"format":X},"b":{"$ref":X}}}`
	const tool = `{"name":X,"title":X,"description":Y,"inputSchema":` + schema + `,"outputSchema":` + schema +
		`,"annotations":{"title":X,"readOnlyHint":X,X:X},"_meta":{X:Y}}`
	fill := strings.NewReplacer("X", string(jsonvalue.Encode(withControls)), "Y", string(jsonvalue.Encode("Use this to delete "+withControls+round)))
	return []json.RawMessage{[]byte(fill.Replace(tool)), []byte(fill.Replace(`{"name":"bare"}`)), mcptest.Tool(withControls+round, "Gets "+withControls)}
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	server := mcptest.NewRaw(plantedTools("one")...).SetName(withControls).SetInstructions(withControls)
	name := registry.Register(mcptest.Serve(t, server))
	server.SetTools(plantedTools("two")...).SetInstructions(withControls + withControls)
	registry.Recheck(name)

	token, err := registry.Catalog.IssueToken(t.Context(), name, true)
	if err == nil {
		err = registry.Catalog.Change(t.Context(), name, token, catalog.Changes{Description: new(withControls)})
	}
	if err == nil {
		err = registry.Catalog.AnswerFlag(t.Context(), name, token, "bare", scorer.FlagNoDescription, "We know. "+withControls)
	}
	if err != nil {
		t.Fatal(err)
	}

	changes, escaped := openPage(t, registry, link.Server(name)+"/changes", http.StatusOK), url.QueryEscape(withControls)
	pages := []shownPage{
		changes,
		openPage(t, registry, link.Tool(name, withControls+"missing"), http.StatusNotFound),
		openPage(t, registry, "/servers?tier="+escaped, http.StatusBadRequest),
		postPage(t, registry, "/add", url.Values{"url": {withControls}}, http.StatusBadRequest),
	}
	paths := []string{
		"/", "/servers?q=planted", "/tools?q=planted", "/compare?q=" + escaped + "&server=" + name + "&server=" + escaped,
		link.Server(name), link.Server(name) + "?q=" + escaped, link.History(name), link.Findings(name), link.Badges(name),
		link.Playground(name, ""), link.Playground(name, withControls), link.Tool(name, "bare"),
	}
	for _, path := range slices.Concat(paths, changes.toolLinks()) {
		pages = append(pages, openPage(t, registry, path, http.StatusOK))
	}
	for _, page := range pages {
		shown := textOf(page.root) + strings.Join(page.values("input", "value"), " ")
		if !strings.Contains(shown, "<planted") {
			t.Errorf("%s does not show the text at all", page.path)
		}
		for n := range page.root.Descendants() {
			all := fmt.Sprint(n.Data, n.Attr)
			for _, a := range n.Attr {
				if a.Key == "planted" || a.Key == "style" {
					t.Errorf("%s has an attribute %s", page.path, a.Key)
				}
			}
			if strings.ContainsAny(all, "\x00\ufffd\x1b\u202e\U000e0041") {
				t.Errorf("%s has a control character in %q", page.path, all)
			}
		}
	}
	openPage(t, registry, link.Server(name), http.StatusOK).says("The owner answered", "We know. "+markup)
	openPage(t, registry, link.Tool(name, "bare"), http.StatusOK).says("We know. " + markup)
}

func TestOddToolNamesHavePages(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	names := []string{
		"a/b", "a%2Fb", ".", "..", "../..", "/", "a\x00b", "", " ", "twin", "twin", "two words", "天気", "a?b#c", "100%",
		"badge.svg", "x/badge.svg", "${VAR}", `back\slash`, strings.Repeat("long", 200),
	}
	var tools []json.RawMessage
	for i, name := range names {
		tools = append(tools, mcptest.Tool(name, fmt.Sprintf("Gets item number%dx.", i)))
	}
	server := registry.Import("odd", string(jsonvalue.Encode(tools)))

	var shown strings.Builder
	for _, path := range openPage(t, registry, link.Server(server), http.StatusOK).toolLinks() {
		page := openPage(t, registry, path, http.StatusOK)
		shown.WriteString(textOf(page.root))
		for _, onward := range page.values("a", "href") {
			if strings.Contains(onward, "tool=") && !strings.Contains(onward, "/subscribe") {
				openPage(t, registry, onward, http.StatusOK)
			}
		}
	}
	for i, name := range names {
		if !strings.Contains(shown.String(), fmt.Sprintf("number%dx", i)) {
			t.Errorf("no link of the scorecard leads to tool %d, %.20q", i, name)
		}
	}
}
