package notify

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

func TestWhoHearsOfWhat(t *testing.T) {
	type tools = []scorecard.ToolChange
	score := func(tenths scorer.Score) *scorer.Score { return &tenths }
	step := func(kind event.Type, from, to *scorer.Score, c scorecard.Changes, also ...func(*event.Data)) event.Event {
		e := event.Event{Type: kind, Data: event.Data{Cause: scorecard.DefinitionsChanged, From: from, To: to, Changes: &c}}
		for _, change := range also {
			change(&e.Data)
		}
		return e
	}
	announced := func(d *event.Data) { d.Announced = true }
	edit := scorecard.Changes{Changed: tools{{Address: "a", From: score(40), To: score(20)}}}
	breaking := scorecard.Changes{Breaking: true, Risky: true, Changed: tools{
		{Address: "a", From: score(30), To: score(30), Breaking: true}, {Address: "b", From: score(30), To: score(30), Risky: true},
	}}
	flagged := scorecard.Changes{Rescored: tools{{Address: "a", From: score(30), To: score(30), NewFlags: []scorer.Flag{scorer.FlagShadowing}}}}
	removal := scorecard.Changes{Breaking: true, Removed: tools{{Address: "a", From: score(30), Breaking: true}}}
	const all = "change rescore tier below flag breaking risky availability judge"

	for name, c := range map[string]struct {
		event      event.Event
		tool, want string
	}{
		"a small rise":             {step(event.Rescored, score(40), score(41), edit), "", "change rescore"},
		"a fall through a tier":    {step(event.Rescored, score(36), score(33), edit), "", "change rescore tier"},
		"a fall to the threshold":  {step(event.Rescored, score(33), score(30), edit), "", "change rescore"},
		"a fall below it":          {step(event.Rescored, score(30), score(29), edit), "", "change rescore tier below"},
		"a fall while below it":    {step(event.Rescored, score(29), score(25), edit), "", "change rescore"},
		"a first score below it":   {step(event.Rescored, nil, score(25), edit), "", "change rescore tier below"},
		"breaking, same score":     {step(event.Rescored, score(30), score(30), breaking), "", "change rescore breaking risky"},
		"a new flag":               {step(event.Rescored, score(30), score(30), flagged), "", "change rescore flag"},
		"instructions alone":       {step(event.Changed, score(30), score(30), scorecard.Changes{Instructions: true, Risky: true}), "", "change risky"},
		"before the model answers": {step(event.Changed, score(30), nil, breaking), "", "change breaking risky"},
		"after it, same score":     {step(event.Rescored, score(30), score(30), breaking, announced), "", "rescore"},
		"after it, a lower score":  {step(event.Rescored, score(30), score(20), breaking, announced), "", "change rescore tier below"},
		"a partial score":          {step(event.Rescored, score(40), score(20), breaking, func(d *event.Data) { d.Partial = true }), "", ""},
		"a new judge":              {step(event.Rescored, score(40), score(20), flagged, func(d *event.Data) { d.Cause = scorecard.JudgeChanged }), "", "judge"},
		"the tool's own score":     {step(event.Rescored, score(40), score(39), edit), "a", "change rescore tier below"},
		"another tool":             {step(event.Rescored, score(40), score(20), edit), "b", ""},
		"the tool's own risk":      {step(event.Rescored, score(30), score(30), breaking), "b", "change rescore risky"},
		"the tool is removed":      {step(event.Rescored, score(30), score(30), removal), "a", all},
		"and that is told once":    {step(event.Rescored, score(30), score(20), removal, announced), "a", ""},
		"down":                     {event.Event{Type: event.Down}, "a", "change availability"},
		"up":                       {event.Event{Type: event.Up}, "", "change availability"},
		"sign-in":                  {event.Event{Type: event.AuthRequired}, "a", all},
		"volatile":                 {event.Event{Type: event.Volatile}, "", all},
		"moved":                    {event.Event{Type: event.Moved}, "", all},
		"deprecated":               {event.Event{Type: event.Deprecated}, "", all},
		"delisted":                 {event.Event{Type: event.Delisted}, "", all},
		"deleted":                  {event.Event{Type: event.Deleted}, "", all},
	} {
		var got []string
		for _, trigger := range Triggers() {
			choice := Choice{Triggers: []Trigger{trigger}}
			if trigger == OnBelow {
				choice.Threshold = 30
			}
			if choice.wants(newsOf(c.event, c.tool)) {
				got = append(got, string(trigger))
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: heard by %q, want %q", name, got, c.want)
		}
	}
}

func TestParseChoice(t *testing.T) {
	if c, err := ParseChoice(nil, ""); err != nil || !slices.Equal(c.Triggers, []Trigger{OnChange}) {
		t.Errorf("no choice = %v, %v", c, err)
	}
	if c, err := ParseChoice([]string{"flag", "flag"}, "b"); err != nil || !slices.Equal(c.Triggers, []Trigger{OnBelow, OnFlag}) || c.Threshold != 30 {
		t.Errorf("flag and B = %v, %v", c, err)
	}
	for _, bad := range [][2]string{{"below", ""}, {"flag", "6"}, {"flag", "F"}, {"flag", "NaN"}, {"everything", ""}} {
		if _, err := ParseChoice(bad[:1], bad[1]); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestTenAttemptsTakeAboutThreeDays(t *testing.T) {
	attempts, total := 1, time.Duration(0)
	for ; retryWait(attempts) > 0; attempts++ {
		total += retryWait(attempts)
	}
	if attempts != 10 || total.Round(day) != 3*day {
		t.Errorf("%d attempts over %s", attempts, total)
	}
}
