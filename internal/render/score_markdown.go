package render

import (
	"fmt"
	"strconv"

	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// Markdown returns the report as a pull request comment. What matters most
// comes first, since a very long one is cut.
func (s Score) Markdown() string {
	var c markdown.Comment
	tools := s.weakestFirst()
	score, result := s.Report.ServerScore, "unscored"
	if score != nil {
		result = grade(score.OverallScore)
	}
	c.Paragraph("## %s: %s", markdown.Text(name(s.Report.Server.Name)), result)
	c.Paragraph("%s", markdown.Text(s.about()))
	if score != nil {
		c.Table(3, "Part", "Grade", "Made of")
		for _, part := range partsOf(score) {
			c.Row(part.label, "**"+grade(part.score)+"**", part.madeOf)
		}
	}
	for _, note := range reservations(s.Report) {
		c.Paragraph("> %s", markdown.Text(note))
	}
	for i, remark := range s.remarks(tools) {
		if i == 0 {
			c.Paragraph("### Flags and caveats")
		}
		c.Line("- **%s** (%s): %s", remark.kind, markdown.Text(names(remark.tools)), markdown.Text(remark.why))
	}
	if len(s.Tools) == 0 && len(tools) > 0 {
		adviceMarkdown(&c, s.advice(tools))
		for i, aspect := range s.setAspects() {
			if i == 0 {
				c.Paragraph("### The tool set")
			}
			verdictMarkdown(&c, aspect.Label(), *score.CoherenceJustifications.At(aspect))
		}
		toolTableMarkdown(&c, tools)
	}
	if len(s.Tools) > 0 || s.Details {
		for _, tool := range tools {
			c.Paragraph("#### %s: %s", markdown.Code(name(tool.Name)), grade(tool.TDQS))
			c.Paragraph("%s", markdown.Text(tool.Summary+" ("+signalsLine(tool)+")"))
			for d, verdict := range tool.Justifications.All() {
				verdictMarkdown(&c, d.Label(), verdict)
			}
		}
	}
	return c.String()
}

func adviceMarkdown(c *markdown.Comment, a advice) {
	if len(a.steps) == 0 {
		return
	}
	c.Paragraph("### %s", a.title)
	c.Paragraph("%s", a.lead)
	for _, step := range a.steps {
		c.Line("- %s: %s → %s", markdown.Code(name(step.Tool)), grade(step.From), grade(step.To))
		for _, fix := range step.Fixes {
			c.Line("  - **+%s %s.** %s", fix.Gain, fix.Dimension.Label(), markdown.Text(fix.Fix))
		}
	}
	if a.more > 0 {
		c.Line("- `--details` shows the other %s.", plain.Count(a.more, "tool"))
	}
}

func toolTableMarkdown(c *markdown.Comment, tools []*scorer.ToolReport) {
	table := func() {
		titles := []string{"Tool", "Score"}
		for _, d := range scorer.Dimensions() {
			titles = append(titles, d.Label())
		}
		c.Table(2, append(titles, "Tokens")...)
		for _, tool := range tools {
			row := []string{markdown.Code(name(tool.Name)), markdown.Text(grade(tool.TDQS) + " " + marks(tool))}
			for _, points := range tool.Scores.All() {
				row = append(row, strconv.Itoa(points))
			}
			c.Row(append(row, thousands(tool.ContextSignals.DefinitionTokens))...)
		}
	}
	c.Paragraph("### Tools")
	if len(tools) <= 15 {
		table()
		return
	}
	c.Fold(fmt.Sprintf("All %d, weakest first", len(tools)), table)
}

func verdictMarkdown(c *markdown.Comment, label string, verdict scorer.Verdict) {
	c.Line("- **%s %d.** %s%s", label, verdict.Score, markdown.Text(verdict.Justification+" "+verdict.Caveat), fixMarkdown(verdict.Fix))
}
