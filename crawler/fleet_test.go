package crawler_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolscore/toolscore/crawler"
	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/jobs"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/internal/wait"
	"github.com/toolscore/toolscore/scorer"
)

// serveAt runs handler on a loopback address of its own.
func serveAt(t *testing.T, ip string, handler http.Handler) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", ip+":0")
	if err != nil {
		t.Skipf("this system has no loopback address %s: %v", ip, err)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			t.Error(err)
		}
	}()
	t.Cleanup(func() { _ = server.Close() })
	return "http://" + listener.Addr().String() + "/mcp"
}

// submit lists a URL without waiting for its check.
func submit(t *testing.T, registry *apptest.Registry, url string) string {
	t.Helper()
	listing, _, err := registry.Catalog.Register(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	return listing.Name
}

// awaitChecks returns once each named server has been checked.
func awaitChecks(t *testing.T, registry *apptest.Registry, names []string) {
	t.Helper()
	for _, name := range names {
		wait.For(t, "a check of "+name, func() bool { return registry.Server(name).CheckedAt != nil })
	}
}

// stalled is a working server that answers only once it is released.
func stalled(release <-chan struct{}, waiting *atomic.Int64) *mcptest.Raw {
	return mcptest.NewRaw(mcptest.Tools(1)...).OnList(func(ctx context.Context, _ int) {
		waiting.Add(1)
		defer waiting.Add(-1)
		select {
		case <-release:
		case <-ctx.Done():
		}
	})
}

func TestABusyHostIsCappedAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t, func(c *app.Config) { c.Crawl.HostConcurrency = 3 })
	var waiting atomic.Int64
	release := make(chan struct{})
	busy := mcptest.Serve(t, stalled(release, &waiting))
	var names []string
	for i := range 10 {
		names = append(names, submit(t, registry, fmt.Sprint(busy, "/", i)))
	}
	wait.For(t, "the host's cap to be reached", func() bool { return waiting.Load() >= 3 })

	other := registry.Register(mcptest.Serve(t, mcptest.NewRaw(mcptest.Tools(1)...)))
	if got := registry.Server(other).Source.Status; got != status.OK || waiting.Load() != 3 {
		t.Errorf("the other host is %s, with %d checks at the busy one", got, waiting.Load())
	}
	close(release)
	awaitChecks(t, registry, names)
}

// More servers stall than a lane has places. They are released only after the
// quick one is scored, so any wait behind them would end in their timing out.
func TestSlowServersHoldUpNoQuickOne(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	var waiting atomic.Int64
	release := make(chan struct{})
	slow := stalled(release, &waiting)
	for range 200 {
		submit(t, registry, mcptest.Serve(t, slow))
	}
	quick := registry.Register(mcptest.Serve(t, mcptest.NewRaw(mcptest.Tools(1)...)))
	if finished := registry.Counter("toolscore_checks_total"); registry.Server(quick).Score == nil || finished > 1 {
		t.Errorf("%d checks had finished by the time that the quick one did", finished)
	}
	close(release)
}

type member struct {
	name  string
	want  status.Status
	tools int
}

func TestFleetFromTheCorpusEndsInTheRightStates(t *testing.T) {
	files := corpus.Servers(t)
	if testing.Short() {
		t.Skip("waits out the 30-second limit of a check")
	}
	registry := apptest.Start(t)
	outcomes := mcptest.Behaviors()
	odd := slices.DeleteFunc(slices.Sorted(maps.Keys(outcomes)), func(b mcptest.Behavior) bool { return b == mcptest.Normal })

	fleet := make([]member, 1000)
	for i := range fleet {
		list, err := scorer.ParseList(files[i%len(files)].Data)
		if err != nil {
			t.Fatal(err)
		}
		var tools []json.RawMessage
		for _, tool := range list.Tools {
			tools = append(tools, tool.Raw)
		}
		server, m := mcptest.NewRaw(tools...).SetStateless(i%2 == 0), member{want: status.OK, tools: len(tools)}
		url := ""
		switch kind := i / 3; {
		case i%3 != 0:
		case kind%5 == 0:
			server.SetDelay(time.Second)
		case kind%5 == 1:
			url, m.want = deadURL(t, i), status.Unreachable
		default:
			behavior := odd[0]
			odd = append(odd[1:], behavior)
			server.SetTools(mcptest.Tools(6)...).SetStateless(false).SetPageSize(2).SetBehavior(behavior)
			m.want, m.tools = outcomes[behavior], -1
		}
		if url == "" {
			url = serveAt(t, fleetIP(i), server)
		}
		m.name = submit(t, registry, url)
		fleet[i] = m
	}

	for _, m := range fleet {
		awaitChecks(t, registry, []string{m.name})
		server := registry.Server(m.name)
		if server.Source.Status != m.want {
			t.Errorf("%s is %s, want %s: %s", m.name, server.Source.Status, m.want, server.Source.StatusDetail)
		} else if history := registry.History(m.name); m.want != status.OK && len(history) != 0 ||
			m.want == status.OK && (len(history) != 1 || m.tools >= 0 && history[0].ToolCount != m.tools) {
			t.Errorf("%s is %s with history %+v", m.name, m.want, history)
		}
	}
}

func fleetIP(i int) string { return fmt.Sprintf("127.1.%d.%d", i/250, 1+i%250) }

// deadURL is a loopback port that the test held and let go.
func deadURL(t *testing.T, i int) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", fleetIP(i)+":0")
	if err != nil {
		t.Skipf("this system has no loopback address %s: %v", fleetIP(i), err)
	}
	defer listener.Close()
	return "http://" + listener.Addr().String() + "/mcp"
}

func TestManyEndlessRepliesAtOnceAreAllRefused(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t, everySecond)
	endless := mcptest.NewRaw().SetBehavior(mcptest.Endless)
	var names []string
	for range 10 {
		names = append(names, submit(t, registry, mcptest.Serve(t, endless)))
	}
	awaitChecks(t, registry, names)
	// One that was cut short for want of memory must not be blamed for it.
	for _, name := range names {
		if source := registry.Server(name).Source; source.Status != status.TooLarge {
			t.Errorf("%s is %s: %s", name, source.Status, source.StatusDetail)
		}
	}
}

func TestABacklogIsLetOutAtTheWorkersPace(t *testing.T) {
	t.Parallel()
	database := dbtest.New(t)
	_, err := database.Pool().Exec(t.Context(), `
		with due as (
			insert into sources (url, status) select 'http://127.0.0.1/' || n, 'ok' from generate_series(1, 10000) n returning id
		)
		insert into checks (source_id, next_check_at) select id, now() - interval '1 hour' from due`)
	if err != nil {
		t.Fatal(err)
	}
	// No worker runs, so nothing is fetched: only the schedule ticks.
	c := crawler.New(crawler.Config{DB: database})
	for range 3 {
		if err := c.Tick(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	waiting, err := database.WaitingJobs(t.Context(), jobs.QueueChecks)
	backlog, backlogErr := database.CrawlBacklog(t.Context())
	if err := errors.Join(err, backlogErr); err != nil || waiting != 40 || backlog.Due != 6000 {
		t.Errorf("%d batches wait and %d servers are due (%v)", waiting, backlog.Due, err)
	}
}
