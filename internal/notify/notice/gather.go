package notice

import (
	"slices"
	"time"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// maxSteps is how many events of a gathered notice are told one by one.
const maxSteps = 8

// Step is one event of a gathered notice.
type Step struct {
	Type      event.Type `json:"type"`
	Timestamp time.Time  `json:"timestamp"`
	Sequence  int64      `json:"sequence"`
	Summary   string     `json:"summary"`
}

// Gatherer makes one notice of one server's events. Whatever any of them did to
// a tool stays in it, even if a later one undid that.
type Gatherer struct {
	// Tool and BaseURL are as for [Of].
	Tool, BaseURL string

	last    Notice
	data    Data
	tools   []toolAction
	indexOf map[string]int
}

// Add takes in the next event.
func (g *Gatherer) Add(e event.Event) {
	g.last = Of(e, g.Tool, g.BaseURL)
	next, d := g.last.Data, &g.data
	d.Sequences = append(d.Sequences, e.Sequence)
	d.Events = append(d.Events, Step{Type: e.Type, Timestamp: e.At, Sequence: e.Sequence, Summary: g.last.what()})
	d.Events = d.Events[max(0, len(d.Events)-maxSteps):]
	if next.Status != "" {
		d.Status, d.Detail = next.Status, next.Detail
	}
	if next.Changes == nil {
		return
	}
	if d.Changes == nil {
		d.Changes, g.indexOf = &Changes{}, map[string]int{}
		d.setScores(next.OldScore, nil)
	}
	if e.Type == event.Rescored || next.NewScore != nil {
		d.Judge = next.Judge
		d.setScores(d.OldScore, next.NewScore)
	}
	d.Changes.Instructions = d.Changes.Instructions || next.Changes.Instructions
	d.Changes.Breaking = d.Changes.Breaking || next.Changes.Breaking
	d.Changes.Risky = d.Changes.Risky || next.Changes.Risky
	for _, tool := range next.Changes.ranked() {
		if i, ok := g.indexOf[tool.Address]; ok {
			g.tools[i] = merge(g.tools[i], tool)
		} else {
			g.indexOf[tool.Address] = len(g.tools)
			g.tools = append(g.tools, tool)
		}
	}
}

func merge(earlier, later toolAction) toolAction {
	merged := later
	merged.From = earlier.From
	merged.Breaking, merged.Risky = earlier.Breaking || later.Breaking, earlier.Risky || later.Risky
	merged.NewFlags = slices.DeleteFunc(scorer.Flags(), func(f scorer.Flag) bool {
		return !slices.Contains(earlier.NewFlags, f) && !slices.Contains(later.NewFlags, f)
	})
	if later.action == rescored {
		merged.action = earlier.action
	}
	// The gravest step describes the tool, and the others are counted.
	told, counted := later, earlier
	if len(later.Notes) == 0 || len(earlier.Notes) > 0 && earlier.gravity() > later.gravity() {
		told, counted = earlier, later
	}
	merged.Notes, merged.More = told.Notes, told.More+counted.More+len(counted.Notes)
	return merged
}

// Notice returns what was gathered. One event makes its usual notice, and none
// makes ok false.
func (g *Gatherer) Notice() (n Notice, ok bool) {
	if len(g.data.Sequences) < 2 {
		return g.last, len(g.data.Sequences) == 1
	}
	d, last := g.data, g.last.Data
	d.Server, d.Tool, d.Sequence, d.URL = last.Server, last.Tool, last.Sequence, last.URL
	if d.Changes != nil {
		// The first and last captures of a flap may well be equal.
		d.Changes, d.DiffURL = d.Changes.with(g.tools), g.BaseURL+link.History(d.Server)
	}
	d.Summary = d.subject() + " changed " + plain.Count(len(d.Sequences), "time") + "; last, it " + g.last.what()
	return Notice{Type: Gathered, Timestamp: g.last.Timestamp, Data: d}, true
}

// subject names what a notice is about.
func (d *Data) subject() string {
	if d.Tool != "" {
		return "The tool " + plain.Cut(d.Tool, 64) + " of " + d.Server
	}
	return d.Server
}
