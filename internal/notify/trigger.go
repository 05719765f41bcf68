package notify

import (
	"slices"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

// Trigger is a kind of news that a subscriber asks for. The values are part of
// the public API.
type Trigger string

// The triggers.
const (
	OnChange       Trigger = "change"
	OnRescore      Trigger = "rescore"
	OnTier         Trigger = "tier"
	OnBelow        Trigger = "below"
	OnFlag         Trigger = "flag"
	OnBreaking     Trigger = "breaking"
	OnRisky        Trigger = "risky"
	OnAvailability Trigger = "availability"
	OnJudge        Trigger = "judge"
)

// Triggers lists every trigger.
func Triggers() []Trigger {
	return []Trigger{OnChange, OnRescore, OnTier, OnBelow, OnFlag, OnBreaking, OnRisky, OnAvailability, OnJudge}
}

// Label says what a trigger tells of.
func (t Trigger) Label() string {
	return map[Trigger]string{
		OnChange:       "Every change",
		OnRescore:      "Every rescore",
		OnTier:         "A change of tier",
		OnBelow:        "A drop below a threshold",
		OnFlag:         "A new flag",
		OnBreaking:     "A breaking change, even if the score stays",
		OnRisky:        "A risky change, even if the score stays",
		OnAvailability: "Going down, and coming back up",
		OnJudge:        "A new score only because the registry changed its judge",
	}[t]
}

// Choice is what a subscriber wants to hear of.
type Choice struct {
	Triggers []Trigger
	// Threshold goes with OnBelow, and is otherwise 0.
	Threshold scorer.Score
}

// ParseChoice reads trigger names and a threshold, which is a tier, a score or
// empty. A threshold brings OnBelow with it, and no choice at all is OnChange.
func ParseChoice(names []string, threshold string) (Choice, error) {
	var c Choice
	for _, name := range names {
		if !slices.Contains(Triggers(), Trigger(name)) {
			return c, invalid("triggers", "a trigger is one of %v", Triggers())
		}
	}
	if threshold != "" || slices.Contains(names, string(OnBelow)) {
		var err error
		if c.Threshold, err = scorer.ParseThreshold(threshold); err != nil || c.Threshold <= scorer.TierD.Floor() {
			return c, invalid("threshold", "the threshold must be a tier (A, B or C) or a score above 1 and up to 5")
		}
	}
	for _, t := range Triggers() {
		if slices.Contains(names, string(t)) || t == OnBelow && c.Threshold > 0 {
			c.Triggers = append(c.Triggers, t)
		}
	}
	return c.orDefault(), nil
}

func (c Choice) orDefault() Choice {
	if len(c.Triggers) == 0 {
		c.Triggers = []Trigger{OnChange}
	}
	return c
}

func choiceOf(triggers []string, threshold int) Choice {
	c := Choice{Threshold: scorer.Score(threshold)}
	for _, name := range triggers {
		c.Triggers = append(c.Triggers, Trigger(name))
	}
	return c.orDefault()
}

func (c Choice) names() []string {
	names := make([]string, len(c.Triggers))
	for i, t := range c.Triggers {
		names[i] = string(t)
	}
	return names
}

// Has reports whether t was chosen.
func (c Choice) Has(t Trigger) bool { return slices.Contains(c.Triggers, t) }

// news is what an event means to the watchers of a server, or of one tool.
type news struct {
	// always is true for news that no choice keeps out.
	always   bool
	triggers []Trigger
	// from and to are set for a new score.
	from, to *scorer.Score
}

// newsOf reads e for a watcher of the tool at that address or, with none, of
// the whole server.
func newsOf(e event.Event, tool string) news {
	switch e.Type {
	case event.Rescored, event.Changed:
	case event.Down, event.Up:
		return news{triggers: []Trigger{OnChange, OnAvailability}}
	default:
		return news{always: true}
	}
	d := notice.Focus(e.Data, tool)
	switch {
	case d.Partial, d.Changes == nil, tool != "" && !touches(e.Data.Changes, tool):
		return news{}
	case d.Cause == scorecard.JudgeChanged:
		return news{triggers: []Trigger{OnJudge}}
	case tool != "" && len(d.Changes.Removed) > 0:
		return news{always: true}
	case tool != "" && d.Announced && d.To == nil:
		return news{} // its removal has been told
	}

	var n news
	when := func(t Trigger, happened bool) {
		if happened {
			n.triggers = append(n.triggers, t)
		}
	}
	flagged := false
	for t := range d.Changes.Tools() {
		flagged = flagged || len(t.NewFlags) > 0
	}
	// An announced change is news again only for what it did to the score.
	when(OnChange, !d.Announced || flagged || notice.Moved(d.From, d.To))
	when(OnBreaking, d.Changes.Breaking)
	when(OnRisky, d.Changes.Risky)
	if e.Type == event.Rescored {
		n.from, n.to = d.From, d.To
		when(OnRescore, true)
		when(OnTier, notice.TierOf(d.From) != notice.TierOf(d.To))
		when(OnFlag, flagged)
	}
	return n
}

func touches(c *scorecard.Changes, address string) bool {
	for t := range c.Tools() {
		if t.Address == address {
			return true
		}
	}
	return false
}

func (c Choice) wants(n news) bool {
	dropped := n.to != nil && *n.to < c.Threshold && (n.from == nil || *n.from >= c.Threshold)
	return n.always || dropped || slices.ContainsFunc(n.triggers, c.Has)
}
