package pages_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/scorer"
)

func TestPageBadgeAndAPIAgree(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	var seen []string
	for _, list := range []string{terseNotes, fullNotes, terseNotes} {
		name := registry.Import("notes", list)
		score := openPage(t, registry, link.Server(name), http.StatusOK).score()
		var reply struct{ ServerScore scorer.ServerScore }
		_, body := registry.Get(link.API(link.Server(name)))
		if err := json.Unmarshal([]byte(body), &reply); err != nil {
			t.Fatal(err)
		}
		_, badge := registry.Get(link.Badge(name))
		if reply.ServerScore.OverallScore.String() != score || !strings.Contains(badge, score+"<") {
			t.Errorf("the page says %s, the API %s, and the badge %s", score, reply.ServerScore.OverallScore, badge)
		}
		if got := openPage(t, registry, link.Playground(name, ""), http.StatusOK).score(); got != score {
			t.Errorf("the page says %s, and the playground %s", score, got)
		}

		toolScore := openPage(t, registry, link.Playground(name, "get_note"), http.StatusOK).score()
		labels := openPage(t, registry, link.Tool(name, "get_note"), http.StatusOK).values("svg", "aria-label")
		if _, badge = registry.Get(link.ToolBadge(name, "get_note")); !strings.Contains(labels[0], toolScore) || !strings.Contains(badge, toolScore+"<") {
			t.Errorf("the playground says %s, the tool's page %q, and its badge %s", toolScore, labels[0], badge)
		}
		seen = append(seen, score)
	}
	if seen[0] == seen[1] || seen[0] != seen[2] {
		t.Errorf("A to B and back scored %v", seen)
	}
}
