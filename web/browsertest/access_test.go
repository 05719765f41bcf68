package browsertest

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/wait"
)

const (
	axeVersion  = "4.14.1"
	missingPage = "/servers/no/such-server"

	// audit lists axe's serious findings, and says if the page scrolls sideways.
	audit = `axe.run({resultTypes: ["violations"]}).then(({violations}) => {
		const found = violations.filter(v => ["serious", "critical"].includes(v.impact))
			.map(v => v.id + ": " + v.nodes[0].html + " " + v.nodes[0].failureSummary);
		const page = document.documentElement;
		return page.scrollWidth > page.clientWidth ? [...found, "the page is wider than the window"] : found;
	})`
)

func TestEveryPageIsAccessible(t *testing.T) {
	chromium(t)
	axe, err := os.ReadFile(mcptest.NPMFile(t, "axe-core", axeVersion, "axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	registry := startWithExamples(t)
	online := registry.Register(mcptest.Serve(t, mcptest.NewRaw(mcptest.Tools(3)...)))
	locked := registry.Register(mcptest.Serve(t, mcptest.NewRaw().SetBehavior(mcptest.AuthRequired)))
	history := registry.History(calendar)
	b := newBrowser(t, registry.URL)

	check := func(name string) {
		t.Helper()
		evaluate[bool](b, string(axe)+";true")
		for scheme, width := range map[string]int64{"light": 1280, "dark": 390} {
			b.emulate(width, scheme)
			for _, finding := range evaluate[[]string](b, audit) {
				t.Errorf("%s, %s at %d pixels: %s", name, scheme, width, finding)
			}
		}
	}
	for _, path := range []string{
		"/", "/add", "/servers", "/tools?q=event", "/stats", "/methodology", "/rules", link.Rule("annotation-contradiction"),
		"/playground", "/playground?mode=tool", missingPage,
		"/compare?server=" + calendar + "&server=imported/stockroom&server=" + locked + "&q=helpdesk",
		link.Server(calendar), link.Server("imported/helpdesk"), link.Server(online), link.Server(locked),
		link.Findings("imported/helpdesk"), link.History(calendar), link.Badges(calendar),
		link.Changes(calendar, &history[3].CaptureID, history[0].CaptureID),
		link.Tool(calendar, "create_event"), link.Tool("imported/helpdesk", "close_ticket"),
		link.Server(online) + "/claim", link.Server(online) + "/subscribe",
	} {
		b.open(path)
		check(path)
	}

	// The rest are reached through forms.
	confirmation := make(chan string, 1)
	b.typeIn("#webhookUrl", mcptest.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct{ Data struct{ ConfirmURL string } }
		if json.NewDecoder(r.Body).Decode(&message) == nil && len(confirmation) == 0 {
			confirmation <- strings.TrimPrefix(message.Data.ConfirmURL, registry.URL)
		}
	})))
	b.follow("main button.primary")
	check("a subscription")
	wait.For(t, "the confirmation", func() bool { return len(confirmation) > 0 })
	b.open(<-confirmation)
	check("a confirmation")

	b.open(link.Server(online) + "/claim")
	b.follow("main button.primary")
	check("a claim")

	token, err := registry.Catalog.IssueToken(t.Context(), "imported/helpdesk", true)
	if err != nil {
		t.Fatal(err)
	}
	b.open(link.Server("imported/helpdesk") + "/owner")
	b.typeIn("#token", string(token))
	b.follow("form:has(#token) button")
	check("an owner's page")

	// The audit has to be able to fail.
	evaluate[bool](b, `(document.querySelector("main").append(document.createElement("input")), true)`)
	if len(evaluate[[]string](b, audit)) == 0 {
		t.Error("axe passed a field with no label")
	}
}
