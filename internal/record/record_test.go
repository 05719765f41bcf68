package record_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/chat/chattest"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/wait"
	"github.com/toolscore/toolscore/scorer"
)

func toolList(t *testing.T, n int, more ...json.RawMessage) string {
	t.Helper()
	text, err := json.Marshal(append(mcptest.Tools(n), more...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func on(url string) func(*app.Config) { return func(c *app.Config) { c.DatabaseURL = url } }

func judgedBy(model *chattest.Server) func(*app.Config) {
	return func(c *app.Config) {
		c.Judge = app.JudgeSettings{Name: "llm", BaseURL: model.URL, APIKey: chattest.APIKey, Model: chattest.Model, Concurrency: 2}
	}
}

func awaitEntries(t *testing.T, r *apptest.Registry, name string, n int) []scorecard.Entry {
	t.Helper()
	wait.For(t, fmt.Sprintf("history entry %d of %s", n, name), func() bool { return len(r.History(name)) >= n })
	return r.History(name)
}

func activeJudge(t *testing.T, r *apptest.Registry) (name string, generation int) {
	t.Helper()
	active, err := r.DB.ActiveJudge(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return active.Judge.Name, active.Generation
}

func TestAChangeIsAnnouncedBeforeTheModelAnswers(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	model := chattest.New(t, func(r chattest.Request) chattest.Response {
		if strings.Contains(r.Prompt(), "Brand new") {
			<-release
		}
		return chattest.Grader(4)(r)
	})
	r := apptest.Start(t, judgedBy(model))
	name := r.Import("shop", toolList(t, 2))
	first := awaitEntries(t, r, name, 1)[0]

	r.Import("shop", toolList(t, 2, mcptest.Tool("fresh", "Brand new.")))
	waiting, events := r.Server(name), r.EventsOf(name)
	close(release)
	if !waiting.Scoring() || *waiting.Source.ScorecardID != first.ID {
		t.Error("the previous scorecard did not stay up")
	}
	if last := events[len(events)-1]; last.Type != event.Changed || last.Data.To != nil || last.Data.Changes.Added[0].Name != "fresh" {
		t.Errorf("announced %+v", last)
	}

	second := awaitEntries(t, r, name, 2)[1]
	events = r.EventsOf(name)
	if last := events[len(events)-1]; last.Type != event.Rescored || !last.Data.Announced || *last.Data.To != 40 || second.ToolCount != 3 {
		t.Errorf("then %+v", last)
	}
}

func TestGoingBackAsksTheModelNothing(t *testing.T) {
	t.Parallel()
	var asked atomic.Int64
	model := chattest.New(t, func(r chattest.Request) chattest.Response {
		if strings.Contains(r.Prompt(), "get_item") {
			asked.Add(1)
		}
		return chattest.Grader(4)(r)
	})
	r := apptest.Start(t, judgedBy(model))
	var before int64
	for i, tools := range []int{2, 3, 2} {
		before = asked.Load()
		awaitEntries(t, r, r.Import("shop", toolList(t, tools)), i+1)
	}
	if asked.Load() != before {
		t.Errorf("the model was asked %d more times", asked.Load()-before)
	}
	// It reads sibling names, so its opinions do not carry over to another server.
	if awaitEntries(t, r, r.Import("other", toolList(t, 1)), 1); asked.Load() != before+2 {
		t.Errorf("another server took %d calls, want 2", asked.Load()-before)
	}
}

func TestAPartialScorecardSaysSoAndIsHealed(t *testing.T) {
	t.Parallel()
	var healthy atomic.Bool
	model := chattest.New(t, func(r chattest.Request) chattest.Response {
		if !healthy.Load() && r.ResponseFormat.JSONSchema.Name != "set_scores" && strings.Contains(r.Prompt(), "Troublesome") {
			return chattest.Failure(http.StatusBadRequest, "context_length_exceeded", "Too long.")
		}
		return chattest.Grader(4)(r)
	})
	url := dbtest.URL(t)
	r := apptest.Start(t, on(url), judgedBy(model))
	name := r.Import("shop", toolList(t, 4, mcptest.Tool("odd", "Troublesome.")))
	partial := awaitEntries(t, r, name, 1)[0]
	if !partial.Partial || partial.ServerScore.ScoredToolCount != 4 || !r.EventsOf(name)[1].Data.Partial {
		t.Fatalf("got %+v", partial)
	}
	r.Stop()

	// With its job lost, only the sweep at start-up can finish the work.
	if _, err := dbtest.Open(t, url).Pool().Exec(t.Context(), `delete from river_job`); err != nil {
		t.Fatal(err)
	}
	healthy.Store(true)
	r = apptest.Start(t, on(url), judgedBy(model))
	history := awaitEntries(t, r, name, 2)
	if len(history) != 2 || history[1].Partial || history[1].Cause != scorecard.ScoringCompleted {
		t.Errorf("got %+v", history)
	}
	if data := r.EventsOf(name)[2].Data; data.Partial || data.Cause != scorecard.FirstSeen || data.From != nil {
		t.Errorf("the event does not span the partial scorecard: %+v", data)
	}
	old, err := scorecard.Load(t.Context(), r.DB.Queries, partial.ID)
	if err != nil || old.Tool("odd").Report != nil || !slices.Equal(old.Report.Unscored, []string{"odd"}) {
		t.Errorf("the partial scorecard changed afterwards (%v)", err)
	}
}

func TestTheDailyBudgetIsSharedAndHolds(t *testing.T) {
	t.Parallel()
	model := chattest.New(t, chattest.Grader(4))
	r := apptest.Start(t, judgedBy(model), func(c *app.Config) { c.Judge.DailyCalls = 3 })
	name := r.Import("shop", toolList(t, 10))
	wait.For(t, "the jobs to end", func() bool {
		counts, err := r.DB.JobCounts(t.Context())
		return err == nil && !slices.ContainsFunc(counts, func(c db.JobCount) bool { return c.Kind == "score" })
	})
	if calls := len(model.Requests()); calls != 3 || r.Server(name).Score != nil {
		t.Errorf("%d calls, score %v", calls, r.Server(name).Score)
	}
	if err := record.SpendModelCall(t.Context(), r.DB, 3); !errors.Is(err, record.ErrBudgetSpent) {
		t.Errorf("another process got %v", err)
	}
}

func TestAChangeOfJudgeRescoresEverything(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	r := apptest.Start(t, on(url))
	// More than one batch of the sweep.
	names := make([]string, 105)
	for i := range names {
		names[i] = r.Import(fmt.Sprint("shop", i), toolList(t, 1))
	}
	r.Stop()

	r = apptest.Start(t, on(url), judgedBy(chattest.New(t, chattest.Grader(5))))
	for _, name := range names {
		entry := awaitEntries(t, r, name, 2)[1]
		if entry.Cause != scorecard.JudgeChanged || *entry.Score() != 50 || !strings.HasPrefix(entry.Judge, "llm/") || len(entry.Changes.Rescored) != 1 {
			t.Fatalf("%s: %+v", name, entry)
		}
	}
	r.Stop()

	r = apptest.Start(t, on(url))
	history := awaitEntries(t, r, names[0], 3)
	if *history[2].Score() != *history[0].Score() || r.Scored() != 0 {
		t.Errorf("going back to the first judge gave %+v and scored %d definitions", history[2], r.Scored())
	}
}

func TestWorkersOfTwoJudgesDoNotFight(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	old := apptest.Start(t, on(url))
	name := old.Import("shop", toolList(t, 1))

	upgraded := apptest.Start(t, on(url), judgedBy(chattest.New(t, chattest.Grader(5))))
	awaitEntries(t, upgraded, name, 2)
	old.Stop()
	old = apptest.Start(t, on(url))
	if judge, generation := activeJudge(t, old); judge != "llm" || generation != 2 {
		t.Fatalf("a restarted old worker made %s active, generation %d", judge, generation)
	}

	// What the old process captures, the new one scores.
	old.Import("shop", toolList(t, 2))
	history := awaitEntries(t, old, name, 3)
	if len(history) != 3 || history[2].Judge != history[1].Judge || old.Scored() != 0 {
		t.Errorf("history %+v; the old worker scored %d", history, old.Scored())
	}

	if testing.Short() {
		return
	}
	upgraded.Stop()
	wait.For(t, "the old judge to take over", func() bool { judge, _ := activeJudge(t, old); return judge == "local" })
	awaitEntries(t, old, name, 4)
}

func TestConcurrentCapturesPublishOnceEachWithEventsInOrder(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	var group errgroup.Group
	for i := range 24 {
		// Every list shares its tools with the others, each in another order.
		tools := mcptest.Tools(12)
		list, err := scorer.NewList(append(tools[i%12:], tools[:i%12]...))
		if err != nil {
			t.Fatal(err)
		}
		group.Go(func() error {
			_, err := r.Catalog.Import(t.Context(), catalog.Import{Name: fmt.Sprint("imported/shop", i%8), List: list})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	var ids []int64
	for i := range 8 {
		events := r.EventsOf(fmt.Sprint("imported/shop", i))
		if len(events) != 1 || events[0].Sequence != 1 {
			t.Fatalf("shop%d has events %+v", i, events)
		}
		ids = append(ids, events[0].ID)
	}
	if slices.Max(ids)-slices.Min(ids) != 7 {
		t.Errorf("event ids have gaps: %v", ids)
	}
}
