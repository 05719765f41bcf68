package render

import (
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/scorer"
)

// Text returns the report for a terminal.
func (s Score) Text(screen terminal.Screen) string {
	p := terminal.NewPage(screen)
	tools := s.weakestFirst()
	p.Heading(name(s.Report.Server.Name), dim("· "+s.about()))
	p.Gap()
	if score := s.Report.ServerScore; score != nil {
		for _, part := range partsOf(score) {
			p.Item(2, text(part.label), 20, gradeSpan(part.score), dim(part.madeOf))
		}
	}
	for _, note := range reservations(s.Report) {
		p.Text(2, terminal.Yellow.Of(note))
	}
	if len(tools) == 0 {
		return p.String()
	}

	if len(s.Tools) == 0 {
		toolTable(p, tools)
	}
	s.remarksText(p, tools)
	if len(s.Tools) == 0 {
		s.coherenceText(p)
		adviceText(p, s.advice(tools))
	}
	if len(s.Tools) == 0 && !s.Details {
		p.Gap()
		p.Text(0, dim("For the reasons behind each score, add --tool NAME or --details."))
		return p.String()
	}
	for _, tool := range tools {
		toolText(p, tool)
	}
	return p.String()
}

func toolTable(p *terminal.Page, tools []*scorer.ToolReport) {
	columns := []terminal.Column{{Title: "Tool"}, {Title: "Score"}}
	for i, short := range [...]string{"Pur", "Use", "Beh", "Par", "Con", "Com"} {
		columns = append(columns, terminal.Column{Title: scorer.Dimensions()[i].Label(), Short: short, Optional: p.Width < 56})
	}
	columns = append(columns, terminal.Column{Title: "Tokens", Optional: true}, terminal.Column{})
	rows := make([][]terminal.Span, len(tools))
	for i, tool := range tools {
		rows[i] = []terminal.Span{text(name(tool.Name)), gradeSpan(tool.TDQS)}
		for _, points := range tool.Scores.All() {
			rows[i] = append(rows[i], pointSpan(points))
		}
		rows[i] = append(rows[i], dim(thousands(tool.ContextSignals.DefinitionTokens)), terminal.Red.Of(marks(tool)))
	}
	p.Gap()
	p.Table(columns, rows)
}

func (s Score) remarksText(p *terminal.Page, tools []*scorer.ToolReport) {
	for i, remark := range s.remarks(tools) {
		if i == 0 {
			p.Heading("Flags and caveats")
		}
		style, mark := terminal.Yellow, "~"
		if remark.isFlag {
			style, mark = terminal.Red, "!"
		}
		p.Item(2, style.Of(mark), 1, style.Of(remark.kind+":"), bold(names(remark.tools)))
		p.Text(4, text(remark.why))
	}
}

func (s Score) coherenceText(p *terminal.Page) {
	for i, aspect := range s.setAspects() {
		if i == 0 {
			p.Heading("The tool set")
		}
		verdictText(p, aspect.Label(), *s.Report.ServerScore.CoherenceJustifications.At(aspect))
	}
}

func adviceText(p *terminal.Page, a advice) {
	if len(a.steps) == 0 {
		return
	}
	p.Heading(a.title)
	p.Text(2, dim(a.lead))
	for _, step := range a.steps {
		p.Gap()
		line := []terminal.Span{bold(name(step.Tool)), gradeSpan(step.From), text("→"), gradeSpan(step.To)}
		if step.OverallScore > 0 {
			line = append(line, dim(fmt.Sprintf("(overall %s)", step.OverallScore)))
		}
		p.Text(2, line...)
		for _, fix := range step.Fixes {
			p.Item(4, terminal.Green.Of(fmt.Sprintf("+%s %s", fix.Gain, fix.Dimension.Label())), 17, text(fix.Fix))
		}
	}
	if a.more > 0 {
		p.Gap()
		p.Text(2, dim(fmt.Sprintf("--details shows the other %s.", plain.Count(a.more, "tool"))))
	}
}

func toolText(p *terminal.Page, tool *scorer.ToolReport) {
	p.Heading(name(tool.Name), gradeSpan(tool.TDQS), terminal.Red.Of(marks(tool)))
	p.Text(2, dim(signalsLine(tool)))
	if strings.TrimSpace(tool.Summary) != "" {
		p.Text(2, text(tool.Summary))
	}
	p.Gap()
	for d, verdict := range tool.Justifications.All() {
		verdictText(p, d.Label(), verdict)
	}
}

func verdictText(p *terminal.Page, label string, verdict scorer.Verdict) {
	const labelWidth = 17
	points := pointSpan(verdict.Score)
	p.Item(2, points.Style.Of(points.Text+" "+label), labelWidth, text(verdict.Justification), terminal.Yellow.Of(verdict.Caveat))
	if verdict.Fix != "" {
		p.Item(2, terminal.Span{}, labelWidth, fixSpans(verdict.Fix)...)
	}
}
