package render

import (
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Rules is the list of lint rules.
type Rules []lint.Rule

// Text returns a line or two for each rule.
func (rules Rules) Text(screen terminal.Screen) string {
	p := terminal.NewPage(screen)
	width := 0
	for _, rule := range rules {
		width = max(width, len(rule.ID))
	}
	for i, rule := range rules {
		if i == 0 || rules[i-1].Group != rule.Group {
			p.Heading(rule.Group)
		}
		p.Item(2, text(rule.ID), width+1, severitySpan(rule.Severity), text(rule.Summary))
	}
	p.Gap()
	p.Text(0, dim("For one rule's reasons and examples, use --explain RULE."))
	return p.String()
}

// Markdown returns a table of the rules.
func (rules Rules) Markdown() string {
	var c markdown.Comment
	c.Table(3, "Rule", "Severity", "Finds")
	for _, rule := range rules {
		c.Row(markdown.Code(rule.ID), string(rule.Severity), markdown.Text(rule.Summary))
	}
	return c.String()
}

// Rule is the explanation of one lint rule.
type Rule lint.Rule

func (r Rule) traits() string {
	traits := []string{r.Group, "exact: it follows from the JSON"}
	if r.Inferred {
		traits[1] = "inferred: it reads English prose, and can be wrong"
	}
	for _, profile := range r.RequiredBy {
		traits = append(traits, "an error with --profile "+string(profile))
	}
	if len(r.OnlyWith) > 0 {
		traits = append(traits, "silent without a profile")
	}
	return strings.Join(traits, " · ")
}

func exampleText(e lint.Example) string {
	if e.Tools == "" {
		return string(jsonvalue.Encode(e.Endpoint))
	}
	return e.Tools
}

// Text returns the explanation for a terminal.
func (r Rule) Text(screen terminal.Screen) string {
	p := terminal.NewPage(screen)
	p.Heading(r.ID, severitySpan(r.Severity))
	p.Text(2, dim(r.traits()))
	p.Gap()
	p.Item(2, bold("Finds"), 6, text(r.Summary))
	p.Item(2, bold("Why"), 6, text(r.Why))
	p.Item(2, bold("Fix"), 6, text(r.Fix))
	p.Heading("Bad")
	p.Block(2, terminal.Red, exampleText(r.Bad))
	p.Heading("Good")
	p.Block(2, terminal.Green, exampleText(r.Good))
	return p.String()
}

// Markdown returns the explanation as a document.
func (r Rule) Markdown() string {
	var c markdown.Comment
	c.Paragraph("## `%s` (%s)", r.ID, r.Severity)
	c.Paragraph("%s", r.traits())
	c.Paragraph("%s%s", markdown.Text(r.Summary+" "+r.Why), fixMarkdown(r.Fix))
	c.Paragraph("Bad:\n\n```json\n%s\n```", exampleText(r.Bad))
	c.Paragraph("Good:\n\n```json\n%s\n```", exampleText(r.Good))
	return c.String()
}
