package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/toolscore/toolscore/internal/wait"
)

// browser is one tab. The test fails if anything reaches its console, which is
// also where the browser reports what the Content-Security-Policy blocked.
type browser struct {
	t    *testing.T
	ctx  context.Context
	site string
}

func chromium(t *testing.T) string {
	t.Helper()
	if path := os.Getenv("TOOLSCORE_CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal("CI must have Chromium")
	}
	t.Skip("install Chromium, or set TOOLSCORE_CHROMIUM, to test the site in a browser")
	return ""
}

func newBrowser(t *testing.T, site string) *browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium(t)), chromedp.DisableGPU, chromedp.StartTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
	)
	ctx, stopAllocator := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &browser{t, ctx, site}

	var console sync.WaitGroup
	t.Cleanup(func() { closeTab(); stopAllocator(); console.Wait() })
	messages := chromedp.Console(ctx)
	console.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			// A page that is itself a refusal is logged as a failed load.
			refusal := m.Source == "network" && (m.URL == site+"/add" || m.URL == site+missingPage)
			if m.Type != chromedp.ConsoleDebug && !refusal {
				t.Errorf("the console of %s has %s", m.URL, m)
			}
		}
	})
	b.do(chromedp.EmulateViewport(1280, 900))
	return b
}

func run[T any](b *browser, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, 2*time.Minute)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if _, err := run(b, chromedp.Steps(steps...)); err != nil {
		b.t.Fatal(err)
	}
}

func evaluate[T any](b *browser, script string) T {
	b.t.Helper()
	value, err := run(b, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b *browser) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site + path))
}

// follow clicks something that leads to another page, and waits for that page.
func (b *browser) follow(selector string) {
	b.t.Helper()
	b.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.RunResponse(ctx, chromedp.Click(chromedp.CSS(selector)))
		return err
	}))
}

// typeIn adds text at the end of a field, key by key.
func (b *browser) typeIn(selector, text string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`(box => (box.focus(), box.setSelectionRange(1e9, 1e9), true))(document.querySelector(%q))`, selector))
	b.do(chromedp.KeyEvent(text))
}

// text returns what the first match of selector reads, or "" if there is none
// or the page is just being replaced.
func (b *browser) text(selector string) string {
	text, _ := run(b, chromedp.Evaluate[string](fmt.Sprintf(`document.querySelector(%q)?.innerText ?? ""`, selector)))
	return text
}

// see waits until the first match of selector reads want.
func (b *browser) see(selector, want string) {
	b.t.Helper()
	wait.For(b.t, fmt.Sprintf("%q in %s", want, selector), func() bool { return strings.Contains(b.text(selector), want) })
}

func (b *browser) disableScripts() {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		b.t.Fatal(err)
	}
}

// emulate sets the width of the window, and the scheme "light" or "dark".
func (b *browser) emulate(width int64, scheme string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, 900))
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
		b.t.Fatal(err)
	}
}
