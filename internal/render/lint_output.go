package render

import (
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/scorer/lint"
)

func severitySpan(severity lint.Severity) terminal.Span {
	style := terminal.Cyan
	switch severity {
	case lint.Error:
		style = terminal.Red
	case lint.Warning:
		style = terminal.Yellow
	}
	return style.And(terminal.Bold).Of(string(severity))
}

// Text returns the findings for a terminal. The totals come last, where they
// stay on the screen.
func (l Lint) Text(screen terminal.Screen) string {
	p := terminal.NewPage(screen)
	p.Heading(name(l.Report.Server.Name), dim("· "+l.about()))
	for _, g := range l.groups() {
		p.Gap()
		p.Text(0, severitySpan(g.severity), bold(g.rule), dim(g.note()))
		for _, e := range g.entries {
			p.Item(2, dim("·"), 1, append([]terminal.Span{bold(strings.Join(e.places, ", ")), dim("—"), text(e.message)}, fixSpans(e.fix)...)...)
		}
		if g.more > 0 {
			p.Item(2, dim("·"), 1, dim(fmt.Sprintf("--details shows %d more.", g.more)))
		}
		p.Item(2, dim("Why:"), 4, dim(g.why))
		if fix := fixSpans(g.fix); fix != nil {
			p.Item(2, fix[0], 4, fix[1])
		}
	}

	tools, more := l.suggestions()
	for _, tool := range tools {
		p.Heading("Suggested annotations for " + name(tool.Name))
		if len(tool.Suggestion.Annotations) > 0 {
			p.Block(2, terminal.Green, annotationsBlock(tool.Suggestion, "\n  ", "\n"))
		}
		for _, hint := range tool.Suggestion.Hints {
			p.Item(2, text(hintValue(hint)), 23, dim(hint.Reason))
		}
	}
	if more > 0 {
		p.Gap()
		p.Text(0, dim(fmt.Sprintf("--details suggests annotations for %s more.", plain.Count(more, "tool"))))
	}

	p.Heading("Directory readiness")
	for _, r := range l.Report.Readiness {
		verdict, reason := l.readiness(r)
		style := terminal.Red
		if r.Ready {
			style = terminal.Green
		}
		p.Item(2, text(r.Profile.Label()), 10, style.Of(verdict+":"), dim(reason))
	}
	p.Heading(l.totals())
	return p.String()
}

// Markdown returns the findings as a pull request comment.
func (l Lint) Markdown() string {
	var c markdown.Comment
	c.Paragraph("## %s: %s", markdown.Text(name(l.Report.Server.Name)), strings.ToLower(l.totals()))
	c.Paragraph("%s", l.about())
	c.Table(3, "Directory", "Readiness", "Why")
	for _, r := range l.Report.Readiness {
		verdict, reason := l.readiness(r)
		c.Row(r.Profile.Label(), "**"+verdict+"**", reason)
	}
	for _, g := range l.groups() {
		if g.severity == lint.Info {
			c.Fold("info: "+g.rule+" "+g.note(), func() { groupMarkdown(&c, g) })
			continue
		}
		c.Paragraph("#### %s: `%s` %s", g.severity, g.rule, g.note())
		groupMarkdown(&c, g)
	}
	if tools, more := l.suggestions(); len(tools) > 0 {
		c.Fold("Suggested annotations", func() {
			for _, tool := range tools {
				c.Line("- %s: %s", markdown.Code(name(tool.Name)), markdown.Code(annotationsBlock(tool.Suggestion, " ", " ")))
				for _, hint := range tool.Suggestion.Hints {
					c.Line("  - %s %s", markdown.Code(hintValue(hint)), markdown.Text(hint.Reason))
				}
			}
			if more > 0 {
				c.Line("- `--details` shows %d more.", more)
			}
		})
	}
	return c.String()
}

func groupMarkdown(c *markdown.Comment, g ruleGroup) {
	c.Paragraph("%s%s", markdown.Text(g.why), fixMarkdown(g.fix))
	for _, e := range g.entries {
		c.Line("- **%s** — %s%s", markdown.Text(plain.Cut(strings.Join(e.places, ", "), 4000)), markdown.Text(e.message), fixMarkdown(e.fix))
	}
	if g.more > 0 {
		c.Line("- `--details` shows %d more.", g.more)
	}
}
