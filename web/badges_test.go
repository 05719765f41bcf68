package web_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/wait"
)

func badgeSays(t *testing.T, r *apptest.Registry, path string) string {
	t.Helper()
	reply := r.Request("GET", path, "")
	if reply.Status != 200 || !strings.HasPrefix(reply.Header.Get("Content-Type"), "image/svg+xml") || !strings.Contains(reply.Header.Get("Cache-Control"), "max-age=300") {
		t.Fatalf("%s: %d %v", path, reply.Status, reply.Header)
	}
	_, rest, _ := strings.Cut(reply.Body, "<title>TDQS: ")
	message, _, _ := strings.Cut(rest, "<")
	return message
}

func TestABadgeIsAlwaysAnImage(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	name := r.Import("clock", poor)
	for path, want := range map[string]string{
		link.ToolBadge(name, "a/b%2F.c") + "?style=flat-square": "D 1.0",
		link.ToolBadge(name, "a/b/.c"):                          "unknown",
		link.Badge(r.Import("empty", "[]")):                     "unscored",
		link.Badge("no/one") + "?style=%zz":                     "unknown",
		link.Badge("\x00/<script>\xff"):                         "unknown",
		link.ToolBadge("no/one", "x"):                           "unknown",
	} {
		if got := badgeSays(t, r, path); got != want {
			t.Errorf("%s says %q, want %q", path, got, want)
		}
	}
}

func TestBadgesFollowAnotherProcess(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	shared := func(c *app.Config) { c.DatabaseURL = url }
	writer, reader := apptest.Start(t, shared), apptest.Start(t, shared)
	const name = "imported/clock"
	becomes := func(want string) {
		t.Helper()
		wait.For(t, "a badge of "+want, func() bool { return badgeSays(t, reader, link.Badge(name)) == want })
	}
	grade := func() string { score := writer.Server(name).Score; return fmt.Sprintf("%s %s", score.Tier(), score) }
	change := func(set string) {
		source := writer.Server(name).Source.ID
		if _, err := writer.DB.Pool().Exec(t.Context(), "update listings set "+set+" where name = $1", name); err != nil {
			t.Fatal(err)
		}
		if err := writer.DB.IndexListings(t.Context(), source); err != nil {
			t.Fatal(err)
		}
	}

	becomes("unknown")
	for _, list := range []string{poor, better} {
		writer.Import("clock", list)
		becomes(grade())
	}
	change("origin = 'upload'")
	becomes(grade() + " unverified")
	change("state = 'hidden'")
	becomes("unknown")
}

func TestABadgeIsNeverOlderThanWhatAPageOrTheAPIHasShown(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	r.Import("clock", poor)
	name := r.Import("clock", better)
	for i, entry := range r.History(name) {
		badgeSays(t, r, link.Badge(name))
		// This sends no notification, as if one were still on its way.
		if _, err := r.DB.Pool().Exec(t.Context(), "update sources set scorecard_id = $1 where id = $2", entry.ID, r.Server(name).Source.ID); err != nil {
			t.Fatal(err)
		}
		_, shown := r.Get([]string{link.Server(name), link.API(link.Server(name))}[i])
		score := entry.Score().String()
		if says := badgeSays(t, r, link.Badge(name)); !strings.Contains(shown, score) || !strings.HasSuffix(says, score) {
			t.Errorf("the badge says %s, want %s", says, score)
		}
	}
}

// BenchmarkBadge sets a badge beside a bare handler of the same bytes.
func BenchmarkBadge(b *testing.B) {
	r := apptest.Start(b)
	_, svg := r.Get(self + "/badge.svg")
	body := []byte(svg)
	bare := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		_, _ = w.Write(body)
	}))
	defer bare.Close()
	for _, site := range [][2]string{{"bare", bare.URL}, {"registry", r.URL}} {
		b.Run(site[0], func(b *testing.B) {
			request, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, site[1]+self+"/badge.svg", nil)
			for b.Loop() {
				response, err := bare.Client().Do(request)
				if err != nil {
					b.Fatal(err)
				}
				_, _ = io.Copy(io.Discard, response.Body)
				response.Body.Close()
			}
		})
	}
}
