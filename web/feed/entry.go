package feed

import (
	"cmp"
	"fmt"
	"html"
	"strings"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

// maxTools is how many tools of each kind an entry names.
const maxTools = 15

// title holds no text that a server controls.
func title(e event.Event) string {
	d := e.Data
	if d.Changes == nil {
		return e.Server + " " + cmp.Or(map[event.Type]string{
			event.Down: "is down", event.Up: "is up again", event.AuthRequired: "now needs sign-in",
			event.Volatile: "has a part that keeps changing", event.Moved: "moved", event.Deprecated: "is deprecated",
			event.Delisted: "was delisted", event.Deleted: "was deleted", event.Restored: "is listed again",
		}[e.Type], string(e.Type))
	}
	text := e.Server + ": " + d.Cause.Label()
	if scores := movement(d.From, d.To); d.To != nil {
		text += ", " + scores
	}
	switch {
	case d.Changes.Breaking:
		return text + " (breaking)"
	case d.Changes.Risky:
		return text + " (risky)"
	default:
		return text
	}
}

func movement(from, to *scorer.Score) string {
	grade := func(s *scorer.Score) string { return fmt.Sprintf("%s %s", s.Tier(), s) }
	switch {
	case to == nil:
		return ""
	case from == nil || *from == *to:
		return grade(to)
	default:
		return grade(from) + " → " + grade(to)
	}
}

func page(e event.Event) string {
	if d := e.Data; d.Changes != nil && d.PreviousCaptureID != nil && *d.PreviousCaptureID != d.CaptureID {
		return link.Changes(e.Server, d.PreviousCaptureID, d.CaptureID)
	}
	return link.Server(e.Server)
}

// body is HTML.
func body(e event.Event) string {
	var b strings.Builder
	fmt.Fprintf(&b, "<p>%s</p>", text(cmp.Or(e.Data.Detail, title(e))))
	changes := e.Data.Changes
	if changes == nil {
		return b.String()
	}
	if changes.Instructions {
		b.WriteString("<p>The server's instructions changed.</p>")
	}
	writeTools(&b, "Removed", changes.Removed)
	writeTools(&b, "Changed", changes.Changed)
	writeTools(&b, "Added", changes.Added)
	writeTools(&b, "Rescored", changes.Rescored)
	return b.String()
}

func writeTools(b *strings.Builder, heading string, tools []scorecard.ToolChange) {
	if len(tools) == 0 {
		return
	}
	fmt.Fprintf(b, "<h3>%s</h3><ul>", heading)
	for _, tool := range tools[:min(len(tools), maxTools)] {
		fmt.Fprintf(b, "<li><code>%s</code> %s", text(tool.Name), movement(tool.From, tool.To))
		for _, flag := range tool.NewFlags {
			fmt.Fprintf(b, "<br>New flag: %s", text(string(flag)))
		}
		for _, note := range tool.Notes {
			fmt.Fprintf(b, "<br>%s", text(note))
		}
		b.WriteString("</li>")
	}
	if more := len(tools) - maxTools; more > 0 {
		fmt.Fprintf(b, "<li>and %d more</li>", more)
	}
	b.WriteString("</ul>")
}

func text(s string) string { return html.EscapeString(plain.Line(s)) }
