// Package spec writes a design sheet for one tool: what its definition settles,
// in the author's own words, and a question for each thing that it does not.
//
// The outline of eight sections is Bespoke Prompting's.
package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Deployment is what is known of how the server runs. What is not known is zero.
type Deployment struct {
	// Transport is "stdio", "streamable-http" or "sse".
	Transport string
	Protocol  string
	URL       string
	// Users is "one" or "many".
	Users string
}

// sheet is the writing of one design sheet.
type sheet struct {
	*scorer.Tool
	list       *scorer.List
	deployment Deployment
	report     lint.ToolReport
	text       *prose.Text
	effects    effects.Effects
	statements []statement
	input      fields
	output     fields

	out       strings.Builder
	questions []string
	asked     int
}

// Sheet returns the design sheet of list.Tools[index], in Markdown.
func Sheet(list *scorer.List, index int, deployment Deployment) string {
	tool := list.Tools[index]
	s := &sheet{
		Tool: tool, list: list, deployment: deployment, text: prose.Parse(tool.Description),
		report: lint.Check(list, lint.Options{}).Tools[index],
		input:  fieldsOf(tool.InputSchema), output: fieldsOf(tool.OutputSchema),
	}
	s.effects = effects.Of(tool, s.text)
	s.statements = statementsOf(s.text, s.effects.Lead, s.input)

	for i, section := range []struct {
		title string
		write func()
	}{
		{"Identity", s.identity},
		{"Signature", s.signature},
		{"Description and trigger", s.trigger},
		{"Data sources and scopes", s.sources},
		{"Logic", s.logic},
		{"Output and errors", s.outcomes},
		{"Guardrails", s.guardrails},
		{"Deployment", s.running},
	} {
		s.block("## %d. %s", i+1, section.title)
		section.write()
		s.flushQuestions()
	}
	s.block("---")
	s.line("The eight-part outline is Bespoke Prompting's.")

	head := fmt.Sprintf("# Design sheet: %s\n\nAll that is stated here comes from the definition, and quotations are its own words. What it leaves open is asked, in %s.\n",
		code(tool.Name), plain.Count(s.asked, "question"))
	if warnings := s.warnings(); len(warnings) > 0 {
		head += "\n> [!WARNING]\n> - " + strings.Join(warnings, "\n> - ") + "\n"
	}
	return head + s.out.String()
}

// block starts a paragraph, a heading or a table.
func (s *sheet) block(format string, args ...any) {
	s.gap()
	s.line(format, args...)
	s.gap()
}

func (s *sheet) gap() {
	if !strings.HasSuffix(s.out.String(), "\n\n") {
		s.out.WriteString("\n")
	}
}

func (s *sheet) line(format string, args ...any) { fmt.Fprintf(&s.out, format+"\n", args...) }

func (s *sheet) table(titles ...string) {
	s.gap()
	s.row(titles...)
	s.line("|%s", strings.Repeat("---|", len(titles)))
}

func (s *sheet) row(cells ...string) { s.line("| %s |", strings.Join(cells, " | ")) }

// fact states something that is settled. value is Markdown.
func (s *sheet) fact(label, value string) { s.line("- **%s:** %s", label, value) }

// ask adds a question to the end of the section.
func (s *sheet) ask(format string, args ...any) {
	s.questions = append(s.questions, fmt.Sprintf(format, args...))
	s.asked++
}

func (s *sheet) flushQuestions() {
	if len(s.questions) == 0 {
		return
	}
	s.block("To decide:")
	for _, question := range s.questions {
		s.line("- [ ] %s", question)
	}
	s.questions = nil
}

// finding returns the first of the tool's findings from any of rules.
func (s *sheet) finding(rules ...string) (lint.Finding, bool) {
	for _, f := range s.report.Findings {
		if slices.Contains(rules, f.Rule) {
			return f, true
		}
	}
	return lint.Finding{}, false
}

// findings states what rules have found.
func (s *sheet) findings(rules ...string) {
	for _, f := range s.report.Findings {
		if slices.Contains(rules, f.Rule) {
			s.fact("Lint", markdown.Text(f.Message)+" ("+code(f.Rule)+")")
		}
	}
}

func code(text string) string { return markdown.Code(plain.Cut(text, 200)) }

func quote(text string) string { return "“" + markdown.Text(plain.Cut(text, 400)) + "”" }

// codes lists the first few of names.
func codes(names []string) string {
	const limit = 8
	var shown []string
	for _, name := range names[:min(len(names), limit)] {
		shown = append(shown, code(name))
	}
	if len(names) > limit {
		shown = append(shown, fmt.Sprintf("and %d more", len(names)-limit))
	}
	return strings.Join(shown, ", ")
}
