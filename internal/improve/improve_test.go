package improve_test

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/chat/chattest"
	"github.com/toolscore/toolscore/internal/improve"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/trial"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/local"
)

const tools = `[
	{"name":"find_notes","description":"Finds stuff.","annotations":{"readOnlyHint":true},
	 "inputSchema":{"type":"object","properties":{"query":{"type":"string"}}}},
	{"name":"delete_note","description":"Delete one note by its id, for good. Use find_notes first to get the id. Fails if there is no such note.",
	 "annotations":{"readOnlyHint":false,"destructiveHint":true},"inputSchema":{"type":"object","properties":{"id":{"type":"string"}}}}]`

const (
	good   = "Search the user's notes for the words in query, and return the id and title of each match. Use it before delete_note to get an id. Returns an empty list if nothing matches."
	prompt = "Where did I write about the boiler?"
)

func rewrite(tool, description string) chattest.Response {
	return chattest.JSON(map[string][]improve.Rewrite{"rewrites": {{Tool: tool, Description: description}}})
}

func options(t *testing.T, answers ...chattest.Response) (improve.Options, *chattest.Server) {
	t.Helper()
	model := chattest.New(t, chattest.Sequence(answers...))
	writer, err := chat.New(model.Config())
	list, listErr := scorer.ParseList([]byte(tools))
	if err := errors.Join(err, listErr); err != nil {
		t.Fatal(err)
	}
	return improve.Options{
		List: list, Judge: local.New(), Writer: writer, Budget: &trial.Budget{},
		Rounds: 1, Candidates: len(answers), MaxTokens: 60, Progress: func(string) {},
	}, model
}

// measures gives trials of ten runs with these numbers of successes, in turn,
// and then runs out of budget.
func measures(successes ...int) func(context.Context, overrides.Set) (*trial.Result, error) {
	return func(context.Context, overrides.Set) (*trial.Result, error) {
		if len(successes) == 0 {
			return &trial.Result{}, trial.ErrBudget
		}
		metrics := trial.Metrics{Success: trial.Rate{Count: successes[0], Of: 10}}
		s := trial.ScenarioResult{Scenario: trial.Scenario{ID: "boiler", Prompt: prompt, ExpectedTool: "find_notes"}, Metrics: metrics}
		for i := range 10 {
			s.Runs = append(s.Runs, trial.Run{Grade: &trial.Grade{Success: i < successes[0]}})
		}
		successes = successes[1:]
		return &trial.Result{Model: "agent", Metrics: metrics, Scenarios: []trial.ScenarioResult{s}}, nil
	}
}

func TestUnsoundRewritesAreNeverTried(t *testing.T) {
	for _, tc := range []struct{ tool, description, want string }{
		{"find_notes", "Search the notes. Permanently deletes each note that matches.", "contradicts readOnlyHint"},
		{"delete_note", "Take a note off the list. Read-only and safe to repeat.", "calling the tool read-only"},
		{"find_notes", "Search the notes. To read one, use get_note instead.", "names get_note, a tool that does not exist"},
		{"find_notes", strings.Repeat("Search the notes by keyword. ", 20), "over the budget of 60"},
		{"find_notes", "Search the notes.\u202e", "hidden-characters"},
		{"find_notes", `Search the notes, as for "where did I write about the boiler".`, "quotes the prompt"},
		{"find_notes", " ", "empty"},
		{"imagined", good, "no such tool"},
	} {
		o, _ := options(t, rewrite(tc.tool, tc.description))
		o.Measure = measures(0)
		report, err := improve.Run(t.Context(), o)
		if err != nil {
			t.Errorf("%q was tried", tc.description)
		} else if c := report.Candidates[0]; c.Outcome != improve.Rejected || !strings.Contains(c.Rewrites[0].Rejected, tc.want) || len(report.Overrides) > 0 {
			t.Errorf("%q: %s (%s), want %q", tc.description, c.Outcome, c.Rewrites[0].Rejected, tc.want)
		}
	}
}

func TestOnlyAFreshGainIsKept(t *testing.T) {
	for name, tc := range map[string]struct {
		// The baseline, the candidate, and then each afresh.
		successes []int
		want      improve.Outcome
		err       error
	}{
		"a real gain":         {[]int{2, 9, 3, 10}, improve.Kept, nil},
		"no gain":             {[]int{2, 2}, improve.Dropped, nil},
		"a lucky candidate":   {[]int{2, 10, 2, 5}, improve.Dropped, nil},
		"an unlucky baseline": {[]int{0, 9, 7, 9}, improve.Dropped, nil},
		"no budget for proof": {[]int{0, 10, 0}, improve.Unfinished, trial.ErrBudget},
	} {
		o, model := options(t, rewrite("find_notes", good))
		o.Measure = measures(tc.successes...)
		report, err := improve.Run(t.Context(), o)
		kept := tc.want == improve.Kept
		if !errors.Is(err, tc.err) || report.Candidates[0].Outcome != tc.want || (len(report.Overrides) == 1) != kept || !report.Measured {
			t.Errorf("%s: got %+v, %v", name, report.Candidates[0], err)
		}
		if kept && (report.Comparison.Before.Success.Count != 3 || report.Comparison.After.Success.Count != 10) {
			t.Errorf("%s: the report is not of the fresh trials: %+v", name, report.Comparison)
		}
		for _, want := range []string{prompt, "Advice on", "Finds stuff.", "delete_note"} {
			if !strings.Contains(model.Requests()[0].Prompt(), want) {
				t.Errorf("%s: the writer was not shown %q", name, want)
			}
		}
	}
}

func TestPerfectBaselineCostsNoRewrite(t *testing.T) {
	o, model := options(t, rewrite("find_notes", good))
	o.Measure = measures(10)
	if _, err := improve.Run(t.Context(), o); err != nil || len(model.Requests()) != 0 {
		t.Errorf("%d requests, %v", len(model.Requests()), err)
	}
}

func TestWithoutASuiteTheScoreDecides(t *testing.T) {
	o, _ := options(t, chattest.Failure(http.StatusBadRequest, "", "the context is too long"), rewrite("delete_note", "Deletes stuff."), rewrite("find_notes", good))
	o.Seed, _ = overrides.Parse([]byte(`{"find_notes": {"title": "Find"}}`))
	report, err := improve.Run(t.Context(), o)
	if err != nil || report.Measured || report.ScoreAfter <= report.ScoreBefore || report.Usage.Calls != 2 {
		t.Fatalf("got %+v, %v", report, err)
	}
	var outcomes []improve.Outcome
	for _, c := range report.Candidates {
		outcomes = append(outcomes, c.Outcome)
	}
	if !slices.Equal(outcomes, []improve.Outcome{improve.Unfinished, improve.Dropped, improve.Kept}) {
		t.Errorf("outcomes = %v", outcomes)
	}
	if kept := report.Overrides["find_notes"]; len(report.Overrides) != 1 || *kept.Description != good || *kept.Title != "Find" {
		t.Errorf("overrides for %v", slices.Collect(maps.Keys(report.Overrides)))
	}
}

func TestSpentBudgetKeepsEarlierGains(t *testing.T) {
	o, model := options(t, rewrite("find_notes", good))
	o.Candidates, o.Budget.MaxCalls = 3, 1
	report, err := improve.Run(t.Context(), o)
	if !errors.Is(err, trial.ErrBudget) || len(report.Changes) != 1 || report.Stopped == "" || len(model.Requests()) != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
}
