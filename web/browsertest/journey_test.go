package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/wait"
)

const calendar = "imported/team-calendar"

// startWithExamples runs a registry that has the histories in examples/captures.
func startWithExamples(t *testing.T) *apptest.Registry {
	t.Helper()
	registry := apptest.Start(t)
	files, _ := filepath.Glob("../../examples/captures/*/*.json")
	for _, file := range files {
		list, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		registry.Import(filepath.Base(filepath.Dir(file)), string(list))
	}
	return registry
}

func TestAddAServerAndWatchTheScoreArrive(t *testing.T) {
	for _, scripts := range []bool{true, false} {
		t.Run(fmt.Sprintf("scripts=%t", scripts), func(t *testing.T) {
			registry := apptest.Start(t)
			b := newBrowser(t, registry.URL)
			if !scripts {
				b.disableScripts()
			}
			server := mcptest.NewRaw(mcptest.Tool("get_forecast", "Get the forecast for a city."))
			answer := make(chan struct{})
			server.OnList(func(ctx context.Context, _ int) {
				select {
				case <-answer:
				case <-ctx.Done():
				}
			})
			url := mcptest.Serve(t, server)

			b.open("/")
			b.typeIn("#url", url)
			b.follow(".hero .panel button")
			b.see("#notices", "Checking")
			close(answer)
			b.see(".heatmap", "get_forecast")
			want := registry.Server(registry.Register(url)).Score.String()
			if got := b.text("[data-score]"); got != want {
				t.Errorf("the page shows %q, and the score is %s", got, want)
			}

			server.SetTools(mcptest.Tool("get_forecast", "Get the hourly forecast for a city, up to seven days ahead."))
			b.follow("form[action$='/recheck'] button")
			b.see("#notices", "See what changed")
			b.follow("#notices a")
			b.see("ins", "hourly")
		})
	}
}

func TestJourneys(t *testing.T) {
	registry := startWithExamples(t)
	b := newBrowser(t, registry.URL)
	journey := func(name string, steps func(t *testing.T, b *browser)) {
		t.Run(name, func(t *testing.T) { steps(t, &browser{t, b.ctx, b.site}) })
	}

	journey("a refused URL is kept, with the reason", func(t *testing.T, b *browser) {
		b.open("/add")
		b.typeIn("#url", "ftp://example.com/mcp")
		b.follow("main form button")
		b.see("#url-error", "http")
		if got := evaluate[string](b, `document.getElementById("url").value`); got != "ftp://example.com/mcp" {
			t.Errorf("the field has %q", got)
		}
	})

	journey("search with a typo and open a tool", func(_ *testing.T, b *browser) {
		b.open("/")
		b.typeIn(".hero [name=q]", "adjust stokc")
		b.follow(".hero [formaction='/tools']")
		b.follow(".results a.title")
		b.see("h1", "adjust_stock")
		b.see(".schema", "warehouse")
		b.see(".verdicts", "Purpose")
	})

	journey("check two servers and compare them", func(_ *testing.T, b *browser) {
		b.open("/servers")
		evaluate[int](b, `[...document.querySelectorAll("[value^='imported/']")].map(box => box.click()).length`)
		b.follow("form[action='/compare'] button")
		b.see(".comparison thead", "Stockroom")
		b.see(".comparison thead", "Team Calendar")
	})

	journey("follow a history point to its diff", func(_ *testing.T, b *browser) {
		b.open(link.Server(calendar))
		b.follow(".chart a:last-of-type .point")
		b.see(".change h3", "book_room")
		b.see(".change del", "Books")
		b.see(".change", "Risky")
	})

	journey("edit a listed tool in the playground", func(t *testing.T, b *browser) {
		b.open(link.Tool(calendar, "delete_event"))
		listed := b.text(".siblings li:has(> b) .grade span")
		b.follow("a[href^='/playground?']")
		if got := b.text("[data-score]"); got != listed {
			t.Fatalf("the playground starts at %q, and the tool's page says %q", got, listed)
		}
		b.typeIn("#description", " This is permanent and cannot be undone. To move it, use update_event instead.")
		b.see(".description", "use update_event instead.")
		raised := b.text("[data-score]")
		if raised <= listed || !strings.HasPrefix(b.text(".headline .delta"), "+") {
			t.Errorf("the score went from %s to %s", listed, raised)
		}

		b.typeIn("#tools", " }")
		b.see("[data-refusal]", "line")
		if got := b.text("[data-score]"); got != raised {
			t.Errorf("broken JSON replaced the last score with %q", got)
		}
		if n := len(registry.History(calendar)); n != 5 {
			t.Errorf("the history has %d entries after editing a copy", n)
		}
	})

	journey("copy a badge", func(t *testing.T, b *browser) {
		b.open(link.Badges(calendar))
		evaluate[bool](b, `(navigator.clipboard.writeText = async text => { window.copied = text }, document.querySelector("[data-copy]").click(), true)`)
		wait.For(t, "the snippet", func() bool {
			return strings.Contains(evaluate[string](b, `window.copied ?? ""`), "("+registry.URL+link.Badge(calendar)+")")
		})
	})

	journey("score in the playground without scripts", func(_ *testing.T, b *browser) {
		b.disableScripts()
		b.open("/playground?mode=tool")
		b.typeIn("#description", " It cannot be undone.")
		b.follow(".playground button")
		b.see(".description", "It cannot be undone.")
	})
}
