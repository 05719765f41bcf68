// Package notice turns events into what subscribers read: the JSON of webhooks
// and the event stream, and the words of mail and chat messages.
package notice

import (
	"slices"
	"time"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// The types of notice that are not those of an event.
const (
	Confirm event.Type = "subscription.confirm"
	Test    event.Type = "subscription.test"
	// Gathered stands for several events of a flapping server.
	Gathered event.Type = "server.gathered"
)

const maxDetailLength = 500

// Notice is the body of a webhook. Its JSON is part of the public API.
type Notice struct {
	Type      event.Type `json:"type"`
	Timestamp time.Time  `json:"timestamp"`
	Data      Data       `json:"data"`
}

// Data is what a notice has to say.
type Data struct {
	SubscriptionID string `json:"subscriptionId,omitempty"`
	Server         string `json:"server,omitempty"`
	Namespace      string `json:"namespace,omitempty"`
	// Tool is the address of the one tool that is watched. The scores are then
	// that tool's, and Changes names no other.
	Tool string `json:"tool,omitempty"`
	// Sequence counts the server's events from 1.
	Sequence int64  `json:"sequence,omitempty"`
	Summary  string `json:"summary"`
	URL      string `json:"url,omitempty"`
	DiffURL  string `json:"diffUrl,omitempty"`

	Cause     scorecard.Cause `json:"cause,omitempty"`
	Judge     string          `json:"judge,omitempty"`
	OldScore  *scorer.Score   `json:"oldScore,omitempty"`
	OldTier   scorer.Tier     `json:"oldTier,omitempty"`
	NewScore  *scorer.Score   `json:"newScore,omitempty"`
	NewTier   scorer.Tier     `json:"newTier,omitempty"`
	Partial   bool            `json:"partial,omitempty"`
	Announced bool            `json:"announced,omitempty"`
	Changes   *Changes        `json:"changes,omitempty"`

	Status status.Status `json:"status,omitempty"`
	Detail string        `json:"detail,omitempty"`

	// Sequences has every event that a Gathered notice stands for, and Events
	// the latest few of them.
	Sequences []int64 `json:"sequences,omitempty"`
	Events    []Step  `json:"events,omitempty"`

	ConfirmURL string `json:"confirmUrl,omitempty"`
}

// Changes are an event's changes, less the tools that there was no room for.
type Changes struct {
	scorecard.Changes
	Omitted int `json:"omitted,omitempty"`
}

// Of returns the notice of e, for a watcher of the tool at that address or,
// with none, of the whole server.
func Of(e event.Event, tool, baseURL string) Notice {
	d := Focus(e.Data, tool)
	n := Notice{Type: e.Type, Timestamp: e.At, Data: Data{
		Server: e.Server, Tool: tool, Sequence: e.Sequence, URL: baseURL + link.Server(e.Server),
		Cause: d.Cause, Judge: d.Judge, Partial: d.Partial, Announced: d.Announced,
		Status: d.Status, Detail: plain.Cut(plain.Line(d.Detail), maxDetailLength),
	}}
	if tool != "" {
		n.Data.URL = baseURL + link.Tool(e.Server, tool)
	}
	if d.Changes != nil {
		n.Data.Changes = &Changes{Changes: *d.Changes}
		n.Data.DiffURL = baseURL + link.Changes(e.Server, d.PreviousCaptureID, d.CaptureID)
	}
	n.Data.setScores(d.From, d.To)
	n.Data.Summary = n.summary()
	return n
}

func (d *Data) setScores(from, to *scorer.Score) {
	d.OldScore, d.OldTier, d.NewScore, d.NewTier = from, TierOf(from), to, TierOf(to)
}

// TierOf returns the tier of score, or "" if there is none.
func TierOf(score *scorer.Score) scorer.Tier {
	if score == nil {
		return ""
	}
	return score.Tier()
}

// Focus returns the part of d that is news to a watcher of the tool at that
// address or, with none, of the whole server. It leaves d as it is.
func Focus(d event.Data, tool string) event.Data {
	if d.Changes == nil {
		return d
	}
	if tool != "" {
		d = onlyTool(d, tool)
	}
	if d.Announced {
		d.Changes = onlyScores(d.Changes)
	}
	return d
}

func onlyTool(d event.Data, address string) event.Data {
	var c scorecard.Changes
	d.From, d.To = nil, nil
	keep := func(tools []scorecard.ToolChange) []scorecard.ToolChange {
		i := slices.IndexFunc(tools, func(t scorecard.ToolChange) bool { return t.Address == address })
		if i < 0 {
			return nil
		}
		d.From, d.To, c.Breaking, c.Risky = tools[i].From, tools[i].To, tools[i].Breaking, tools[i].Risky
		return tools[i : i+1 : i+1]
	}
	c.Added, c.Removed = keep(d.Changes.Added), keep(d.Changes.Removed)
	c.Changed, c.Rescored = keep(d.Changes.Changed), keep(d.Changes.Rescored)
	d.Changes = &c
	return d
}

// onlyScores drops what an earlier notice has said of the definitions.
func onlyScores(all *scorecard.Changes) *scorecard.Changes {
	var c scorecard.Changes
	for _, t := range slices.Concat(all.Added, all.Changed, all.Rescored) {
		if Moved(t.From, t.To) || len(t.NewFlags) > 0 {
			c.Rescored = append(c.Rescored, scorecard.ToolChange{Name: t.Name, Address: t.Address, From: t.From, To: t.To, NewFlags: t.NewFlags})
		}
	}
	return &c
}

// Moved reports whether two scores, either of which may be absent, differ.
func Moved(from, to *scorer.Score) bool {
	if from == nil || to == nil {
		return from != to
	}
	return *from != *to
}
