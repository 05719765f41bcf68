package render

import (
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/scorer/diff"
)

// Diff is the changes between two named tool lists. Its JSON adds to that of
// the [diff.Diff].
type Diff struct {
	Old      string `json:"old"`
	New      string `json:"new"`
	Judge    string `json:"judge"`
	Breaking bool   `json:"breaking"`
	Risky    bool   `json:"risky"`
	// LowConfidence is true when either overall score rests on rough ones.
	LowConfidence bool `json:"lowConfidence,omitempty"`
	*diff.Diff
}

// group is the changes to one tool, or to the server itself.
type group struct {
	sign  string
	style terminal.Style
	diff.Tool
	// alike names the other tools that had the very same small changes.
	alike []string
}

// groups puts first what a reviewer must see, and last the small changes, which
// often touch every tool in the same way.
func (d Diff) groups() []group {
	var grave, small []group
	if len(d.Server) > 0 {
		grave = append(grave, group{sign: "~", style: terminal.Yellow, Tool: diff.Tool{Name: "(the server)", Changes: d.Server}})
	}
	for _, tool := range d.Removed {
		grave = append(grave, group{sign: "-", style: terminal.Red, Tool: tool})
	}
	for _, tool := range d.Added {
		grave = append(grave, group{sign: "+", style: terminal.Green, Tool: tool})
	}
	first := map[string]int{}
	for _, tool := range d.Changed {
		g, key := group{sign: "~", style: terminal.Yellow, Tool: tool}, string(jsonvalue.Encode(tool.Changes))
		at, seen := first[key]
		switch {
		case tool.Breaking() || tool.Risky() || len(tool.Dimensions) > 0:
			grave = append(grave, g)
		case seen:
			small[at].alike, small[at].Score = append(small[at].alike, name(tool.Name)), diff.Scores{}
		default:
			first[key], small = len(small), append(small, g)
		}
	}
	return append(grave, small...)
}

func (g group) names() []string { return append([]string{name(g.Name)}, g.alike...) }

func (d Diff) summary() string {
	if d.Empty() {
		return "No changes in " + plain.Count(d.Unchanged, "tool") + "."
	}
	breaking, risky := 0, 0
	for _, change := range d.All() {
		if change.Breaking {
			breaking++
		}
		if change.Risky {
			risky++
		}
	}
	return fmt.Sprintf("Tools: %d added, %d removed, %d changed, %d unchanged. Changes: %d breaking, %d risky.",
		len(d.Added), len(d.Removed), len(d.Changed), d.Unchanged, breaking, risky)
}

// movement writes a score before and after, or once if it has only one.
func movement(s diff.Scores) []terminal.Span {
	switch {
	case s.Old == nil && s.New == nil:
		return nil
	case s.Old == nil:
		return []terminal.Span{gradeSpan(*s.New)}
	case s.New == nil:
		return []terminal.Span{dim("was"), gradeSpan(*s.Old)}
	case s.Delta() == 0:
		return []terminal.Span{gradeSpan(*s.New)}
	default:
		return []terminal.Span{gradeSpan(*s.Old), text("→"), gradeSpan(*s.New)}
	}
}

func (d Diff) overall() []terminal.Span {
	spans := movement(d.Score)
	if d.Score.New == nil {
		spans = append([]terminal.Span{text("unscored")}, spans...)
	}
	if d.LowConfidence {
		spans = append(spans, terminal.Yellow.Of("(low confidence)"))
	}
	return spans
}

func movedDimensions(tool diff.Tool) string {
	var moved []string
	for _, d := range tool.Dimensions {
		moved = append(moved, fmt.Sprintf("%s %d → %d", strings.ToLower(d.Dimension.Label()), d.Old, d.New))
	}
	if moved == nil {
		return ""
	}
	return "(" + strings.Join(moved, ", ") + ")"
}

func tags(change diff.Change) string {
	switch {
	case change.Breaking && change.Risky:
		return "breaking, risky"
	case change.Breaking:
		return "breaking"
	case change.Risky:
		return "risky"
	default:
		return ""
	}
}

// Text returns the changes for a terminal.
func (d Diff) Text(screen terminal.Screen) string {
	p := terminal.NewPage(screen)
	p.Heading(d.Old + " → " + d.New)
	p.Text(2, append([]terminal.Span{text("Overall")}, d.overall()...)...)
	p.Text(2, text(d.summary()))
	for _, g := range d.groups() {
		p.Gap()
		heading := append([]terminal.Span{g.style.And(terminal.Bold).Of(strings.Join(g.names(), ", "))}, movement(g.Score)...)
		p.Item(0, g.style.Of(g.sign), 1, append(heading, dim(movedDimensions(g.Tool)))...)
		for _, change := range g.Changes {
			line := []terminal.Span{text(change.Message)}
			if tags := tags(change); tags != "" {
				line = append(line, terminal.Red.Of("["+tags+"]"))
			}
			p.Item(2, dim("·"), 1, line...)
			if words := wordChanges(change); len(words) > 0 {
				p.Text(6, wordSpans(words)...)
			}
		}
	}
	return p.String()
}

// Markdown returns the changes as a pull request comment.
func (d Diff) Markdown() string {
	var c markdown.Comment
	c.Paragraph("## Tool changes: %s", joined(d.overall()))
	c.Paragraph("%s → %s", markdown.Code(name(d.Old)), markdown.Code(name(d.New)))
	c.Paragraph("%s", d.summary())
	groups := d.groups()
	list := func() {
		for _, g := range groups {
			codes := g.names()
			for i := range codes {
				codes[i] = markdown.Code(codes[i])
			}
			c.Line("- %s", strings.TrimSpace(strings.Join(codes, ", ")+" "+joined(movement(g.Score))+" "+movedDimensions(g.Tool)))
			for _, change := range g.Changes {
				changeMarkdown(&c, change)
			}
		}
	}
	if len(groups) <= 10 {
		list()
	} else {
		c.Fold("All changes", list)
	}
	return c.String()
}

func changeMarkdown(c *markdown.Comment, change diff.Change) {
	label := ""
	if tags := tags(change); tags != "" {
		label = " **(" + tags + ")**"
	}
	c.Line("  - %s%s", markdown.Text(change.Message), label)
	if words := wordChanges(change); len(words) > 0 {
		c.Line("    > %s", wordsMarkdown(words))
	}
}

// joined is the text of spans that hold only our own words.
func joined(spans []terminal.Span) string {
	texts := make([]string, len(spans))
	for i, span := range spans {
		texts[i] = span.Text
	}
	return strings.Join(texts, " ")
}
