package notice

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

// maxItems is how many tools a message to people names.
const maxItems = 20

// Tone is whether a notice is good news.
type Tone int

// The tones of a notice.
const (
	Neutral Tone = iota
	Good
	Bad
)

// Words are a notice as people read it. Every string is one line of plain text
// that may quote a server, so each channel must escape it.
type Words struct {
	Title string
	Tone  Tone
	Lines []string
	Items []Item
	// More counts the items that are left out.
	More int
	// Action is the one thing to open next. Its URL is the registry's own.
	Action Link
}

// Item is one tool, or one event of a gathered notice.
type Item struct {
	Name, Text string
	Notes      []string
}

// Link is a labeled address.
type Link struct{ Label, URL string }

// summary is the notice in one sentence, with no full stop.
func (n Notice) summary() string {
	if n.Data.Changes == nil {
		return n.Data.Server + " " + n.what() // it happened to the server, not to one tool
	}
	return n.Data.subject() + " " + n.what()
}

// what is the summary without its subject.
func (n Notice) what() string {
	switch n.Type {
	case event.Rescored, event.Changed:
		return n.whatChanged() + n.Data.Changes.warning()
	case event.Down:
		return "went down"
	case event.Up:
		return "came back up"
	case event.AuthRequired:
		return "began to ask for sign-in"
	case event.Volatile:
		return "had a part muted as volatile"
	case event.Moved:
		return "moved"
	case event.Deprecated, event.Delisted, event.Deleted, event.Restored:
		return "was " + strings.TrimPrefix(string(n.Type), "server.")
	default:
		return "had the event " + string(n.Type)
	}
}

func (n Notice) whatChanged() string {
	d := n.Data
	from, to := d.OldScore, d.NewScore
	switch {
	case d.Tool != "" && d.Changes != nil && len(d.Changes.Removed) > 0:
		return "was removed"
	case to == nil && d.Cause == scorecard.FirstSeen:
		return "was read for the first time"
	case to == nil && n.Type == event.Rescored:
		return "was left with no tools to score"
	case to == nil:
		return "changed"
	case from == nil:
		return "scored " + graded(*to)
	case *to < *from:
		return "fell from " + graded(*from) + " to " + graded(*to)
	case *to > *from:
		return "rose from " + graded(*from) + " to " + graded(*to)
	case d.Announced || d.Cause == scorecard.JudgeChanged:
		return "was rescored and stayed at " + graded(*to)
	default:
		return "changed and stayed at " + graded(*to)
	}
}

func (c *Changes) warning() string {
	switch {
	case c == nil:
		return ""
	case c.Breaking:
		return ", with a breaking change"
	case c.Risky:
		return ", with a risky change"
	default:
		return ""
	}
}

func graded(s scorer.Score) string { return fmt.Sprintf("%s (%s)", s, s.Tier()) }

// Words puts the notice into words.
func (n Notice) Words() Words {
	d := n.Data
	w := Words{Title: d.Summary, Tone: n.tone(), Lines: n.lines(), Action: Link{"Open the scorecard", d.URL}}
	switch {
	case n.Type == Confirm:
		w.Action = Link{"Review and confirm", d.ConfirmURL}
	case n.Type == event.Delisted || n.Type == event.Deleted:
		w.Action = Link{} // the page is gone
	case n.Type == Gathered && d.DiffURL != "":
		w.Action = Link{"See each change", d.DiffURL}
	case d.DiffURL != "":
		w.Action = Link{"See the diff", d.DiffURL}
	case d.Namespace != "":
		w.Action.Label = "Open the registry"
	}
	if d.Changes != nil {
		tools := d.Changes.ranked()
		w.More = max(0, len(tools)-maxItems)
		for _, tool := range tools[:len(tools)-w.More] {
			w.Items = append(w.Items, tool.item())
		}
	}
	return w
}

func (n Notice) tone() Tone {
	d := n.Data
	scored := d.OldScore != nil && d.NewScore != nil
	switch {
	case n.Type == event.Down, n.Type == event.AuthRequired, n.Type == event.Delisted, n.Type == event.Deleted,
		d.Changes != nil && d.Changes.Breaking, scored && *d.NewScore < *d.OldScore:
		return Bad
	case n.Type == event.Up, n.Type == event.Restored, scored && *d.NewScore > *d.OldScore && d.Changes.warning() == "":
		return Good
	default:
		return Neutral
	}
}

func (n Notice) lines() []string {
	d := n.Data
	var lines []string
	say := func(when bool, line string) {
		if when && line != "" {
			lines = append(lines, line)
		}
	}
	if n.Type == Gathered {
		say(true, "This server keeps changing, so its notices were gathered into one.")
		say(len(d.Events) < len(d.Sequences), plain.Count(len(d.Sequences)-len(d.Events), "earlier change")+", then:")
		for _, step := range d.Events {
			say(true, step.Timestamp.Format("Jan 2 15:04 MST")+": "+step.Summary)
		}
	}
	say(true, d.Detail)
	say(n.Type == event.AuthRequired, "The registry cannot read its tools while that lasts, so you will not hear of changes to them.")
	say(n.Type == event.Volatile, "A part that changes at every check brings no notices. The rest is still watched.")
	say(n.Type == event.Delisted || n.Type == event.Deleted, "It is no longer checked. You will hear if it is listed again.")
	say(d.Cause == scorecard.JudgeChanged, "The definitions are the same. The registry's judge is now "+d.Judge+".")
	say(d.Announced, "This is the score of a change that was announced earlier.")
	if d.Changes != nil {
		say(n.Type == event.Changed && d.NewScore == nil && d.OldScore != nil, "The score was "+gradedOrNone(d.OldScore)+", and the new one is not in yet.")
		say(d.Changes.Instructions, "The server's instructions changed.")
		say(d.Tool == "", d.Changes.counts())
	}
	return lines
}

func gradedOrNone(s *scorer.Score) string {
	if s == nil {
		return "none"
	}
	return graded(*s)
}

func (a action) String() string {
	return [...]string{removed: "removed", changed: "changed", added: "added", rescored: "rescored"}[a]
}

// counts is a sentence such as "1 tool removed, 3 changed."
func (c *Changes) counts() string {
	var parts []string
	for what, list := range c.lists() {
		switch {
		case len(*list) == 0:
		case parts == nil:
			parts = append(parts, plain.Count(len(*list), "tool")+" "+action(what).String())
		default:
			parts = append(parts, fmt.Sprint(len(*list), " ", action(what)))
		}
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, ", ") + "."
}

func (t toolAction) item() Item {
	parts := []string{t.action.String()}
	switch {
	case t.From != nil && t.To != nil && *t.From != *t.To:
		parts = append(parts, graded(*t.From)+" → "+graded(*t.To))
	case t.To != nil:
		parts = append(parts, graded(*t.To))
	}
	if t.Breaking {
		parts = append(parts, "breaking")
	}
	if t.Risky {
		parts = append(parts, "risky")
	}
	for _, flag := range t.NewFlags {
		parts = append(parts, "new flag: "+string(flag))
	}
	item := Item{Name: cmp.Or(t.Name, "(no name)"), Text: strings.Join(parts, ", ")}
	item.Notes = append(item.Notes, t.Notes...)
	if t.More > 0 {
		item.Notes = append(item.Notes, "And "+plain.Count(t.More, "other change")+".")
	}
	return item
}
