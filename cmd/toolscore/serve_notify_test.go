package main

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/notify/notifytest"
	"github.com/toolscore/toolscore/internal/wait"
)

// flakyAnswers fails half of all first attempts, since a second failure would
// mean a wait of five minutes. It calls arrived while it keeps a sender waiting.
func flakyAnswers(random *rand.Rand, arrived func()) func(*http.Request, notifytest.Post) int {
	var mu sync.Mutex
	seen := map[string]bool{}
	return func(_ *http.Request, p notifytest.Post) int {
		mu.Lock()
		code := []int{0, http.StatusServiceUnavailable, http.StatusOK, http.StatusOK}[random.IntN(4)]
		if seen[p.ID] {
			code = http.StatusOK
		}
		seen[p.ID] = true
		pause := time.Duration(random.IntN(40)) * time.Millisecond
		mu.Unlock()
		arrived()
		time.Sleep(pause)
		return code
	}
}

func TestNoticesSurviveKills(t *testing.T) {
	t.Parallel()
	const servers, changesEach = 20, 10
	databaseURL, hooks := dbtest.URL(t), notifytest.NewReceiver(t)
	setup := apptest.Start(t, func(c *app.Config) { c.DatabaseURL = databaseURL })
	raws, names, secrets := make([]*mcptest.Raw, servers), make([]string, servers), map[string]string{}
	for i := range servers {
		raws[i] = mcptest.NewRaw(mcptest.Tools(1)...)
		names[i] = setup.Register(mcptest.Serve(t, raws[i]))
		secrets["/"+names[i]] = hooks.Subscribe(setup.URL, "/"+names[i], map[string]any{"server": names[i]}).Secret
	}
	secrets["/all"] = hooks.Subscribe(setup.URL, "/all", map[string]any{"namespace": "url"}).Secret
	setup.Stop()

	// This runs no workers. It only asks for checks, and reads what was published.
	registry, err := app.Open(t.Context(), app.Config{Store: app.Store{DatabaseURL: databaseURL}, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer registry.Close()
	count := func(sql string, args ...any) (n int) {
		if err := registry.DB.Pool().QueryRow(t.Context(), sql, args...).Scan(&n); err != nil {
			t.Fatal(err)
		}
		return n
	}
	var arrivals atomic.Int64
	hooks.Answer(flakyAnswers(rand.New(rand.NewPCG(6, 1)), func() { arrivals.Add(1) }))

	// Each server makes its next change when the last one has been published.
	var asked [servers]time.Time
	var served [servers]int
	change := func() (published int) {
		for i, name := range names {
			done := count(`select count(*) - 1 from events e join listings l on l.id = e.listing_id where l.name = $1`, name)
			if published += done; done == changesEach || done < served[i] && time.Since(asked[i]) < 2*time.Second {
				continue
			}
			served[i], asked[i] = done+1, time.Now()
			raws[i].SetTools(mcptest.Tools(done + 2)...)
			listing, err := registry.DB.GetListing(t.Context(), name)
			if err == nil {
				err = registry.Catalog.Recheck(t.Context(), listing.SourceID)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		return published
	}

	flags := []string{"--database-url", databaseURL, "--crawl-every=1h", "--host-rate=1000"}
	// A life is measured in changes, not time, so that a slow machine gets as far.
	random, kills, cutShort := rand.New(rand.NewPCG(6, 2)), 0, 0
	for published := 0; published < servers*changesEach; kills++ {
		process := startServe(t, flags...)
		asked = [servers]time.Time{}
		last := min(published+1+random.IntN(15), servers*changesEach)
		wait.For(t, "some changes", func() bool { published = change(); return published >= last })
		if kills%2 == 0 { // every other kill waits, for a while, until a receiver is about to answer
			for before, end := arrivals.Load(), time.Now().Add(time.Second); arrivals.Load() == before && time.Now().Before(end); {
				time.Sleep(time.Millisecond)
			}
		}
		time.Sleep(time.Duration(random.IntN(20)) * time.Millisecond)
		process.signal(syscall.SIGKILL)
		cutShort = max(cutShort, count(`select count(*) from deliveries where state = 'sending'`))
	}

	lastKill := time.Now()
	startServe(t, flags...)
	wait.For(t, "every delivery", func() bool { return count(`select count(*) from deliveries where due_at is not null`) == 0 })
	repeats := checkDelivered(t, hooks.Posts(""), secrets, 2*servers*changesEach)
	t.Logf("%d kills, up to %d attempts cut short at a time, %d repeats; all delivered %s after the last kill",
		kills, cutShort, repeats, time.Since(lastKill).Round(time.Second))
	if cutShort == 0 || repeats == 0 {
		t.Error("no kill fell during an attempt, so this proved nothing")
	}
}

// checkDelivered wants that many notices accepted, each signed and under one
// webhook-id of its own.
func checkDelivered(t *testing.T, posts []notifytest.Post, secrets map[string]string, want int) (repeats int) {
	t.Helper()
	idOf, ids, accepted := map[string]string{}, map[string]bool{}, map[string]bool{}
	for _, p := range posts {
		if p.Data.Sequence == 0 {
			continue // a confirmation
		}
		verifier, err := standardwebhooks.NewWebhook(secrets[p.Path])
		if err == nil {
			err = verifier.VerifyIgnoringTimestamp(p.Body, p.Header)
		}
		key := fmt.Sprint(p.Path, " ", p.Data.Server, " ", p.Data.Sequence)
		if id, repeat := idOf[key]; err != nil || repeat && id != p.ID {
			t.Errorf("%s came as %s and as %s: %v", key, id, p.ID, err)
		} else if repeat {
			repeats++
		}
		idOf[key], ids[p.ID] = p.ID, true
		if p.Code == http.StatusOK {
			accepted[key] = true
		}
	}
	if len(accepted) != want || len(ids) != want {
		t.Errorf("%d notices were accepted, under %d ids; want %d", len(accepted), len(ids), want)
	}
	return repeats
}
