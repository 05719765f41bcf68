package render

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/internal/trial"
)

// Trial shows one measurement of a suite.
type Trial struct{ *trial.Result }

// Text returns the report for a terminal.
func (t Trial) Text(screen terminal.Screen) string { return asText(screen, t.write) }

// Markdown returns the report as Markdown.
func (t Trial) Markdown() string { return asMarkdown(t.write) }

func (t Trial) write(s sheet) {
	s.heading(fmt.Sprintf("Trial of %s with %s: %s, %s each", t.Suite, t.Model,
		plain.Count(len(t.Scenarios), "scenario"), plain.Count(t.RunsPerScenario, "run")))
	if t.Stopped != "" {
		s.paragraph(terminal.Yellow, "Stopped early: "+t.Stopped+". The figures cover the runs that finished.")
	}
	var rows [][]string
	for i, rate := range trialRates(t.Metrics) {
		rows = append(rows, []string{trialRateNames[i], rate.String(), rateInterval(rate), rateCounts(rate)})
	}
	s.table([]string{"Metric", "Rate", "95% interval", "Runs"}, rows)

	rows = nil
	for _, scenario := range t.Scenarios {
		row := []string{scenario.ID}
		for _, rate := range trialRates(scenario.Metrics) {
			row = append(row, rateCounts(rate))
		}
		rows = append(rows, row)
	}
	s.table([]string{"Scenario", "Hit", "Arguments", "Extra", "Success"}, rows)

	if rows = nil; len(t.Confusions) > 0 {
		for _, c := range t.Confusions {
			rows = append(rows, []string{c.Expected, cmp.Or(c.Chosen, "(no tool)"), strconv.Itoa(c.Runs)})
		}
		s.table([]string{"Expected", "Chosen instead", "Runs"}, rows)
	}
	if n := t.Metrics.Unfinished; n > 0 {
		s.paragraph(terminal.Yellow, fmt.Sprintf("Left out of every figure: %s that could not be finished. The first: %s", plain.Count(n, "run"), t.firstError()))
	}
	if n := t.Metrics.Refused; n > 0 {
		s.paragraph(terminal.Yellow, fmt.Sprintf("Counted but not carried out: %s of tools that are not read-only.", plain.Count(n, "call")))
	}
	writeModelUsage(s, t.Usage)
}

func (t Trial) firstError() string {
	for _, scenario := range t.Scenarios {
		for _, run := range scenario.Runs {
			if run.Error != "" {
				return run.Error
			}
		}
	}
	return ""
}

var trialRateNames = [...]string{"Hit rate", "Argument correctness", "Extra-call rate", "Strict success"}

func trialRates(m trial.Metrics) [len(trialRateNames)]trial.Rate {
	return [...]trial.Rate{m.Hit, m.Arguments, m.Extra, m.Success}
}

func rateCounts(r trial.Rate) string { return fmt.Sprintf("%d/%d", r.Count, r.Of) }

func rateInterval(r trial.Rate) string {
	if r.Of == 0 {
		return "n/a"
	}
	low, high := r.Interval()
	return fmt.Sprintf("%.0f–%.0f%%", 100*low, 100*high)
}

func writeModelUsage(s sheet, u trial.Usage) {
	text := fmt.Sprintf("Used %s in %s: %d sent and %d received.",
		plain.Count(u.Tokens(), "token"), plain.Count(u.Calls, "model call"), u.PromptTokens, u.CompletionTokens)
	if u.Estimated {
		text += " The endpoint gave no counts, so these are estimates."
	}
	s.paragraph(terminal.Dim, text)
}

// Comparison shows two trials side by side.
type Comparison struct{ *trial.Comparison }

// Text returns the report for a terminal.
func (c Comparison) Text(screen terminal.Screen) string { return asText(screen, c.write) }

// Markdown returns the report as Markdown.
func (c Comparison) Markdown() string { return asMarkdown(c.write) }

func (c Comparison) write(s sheet) {
	verdict := map[trial.Verdict]string{trial.Better: "Better", trial.Worse: "Worse", trial.WithinNoise: "Within noise"}[c.Verdict]
	s.heading(fmt.Sprintf("%s: strict success went from %s to %s (%s)", verdict, c.Before.Success, c.After.Success, c.PValue()))

	var rows [][]string
	after := trialRates(c.After)
	for i, before := range trialRates(c.Before) {
		rows = append(rows, []string{trialRateNames[i], before.String(), rateInterval(before), after[i].String(), rateInterval(after[i])})
	}
	s.table([]string{"Metric", "Before", "95% interval", "After", "95% interval"}, rows)

	rows = nil
	for _, scenario := range c.Scenarios {
		if scenario.Before.Value() != scenario.After.Value() {
			rows = append(rows, []string{scenario.ID, rateCounts(scenario.Before), rateCounts(scenario.After)})
		}
	}
	if len(rows) > 0 {
		s.table([]string{"Scenario that moved", "Before", "After"}, rows)
	}
	for _, caveat := range c.Caveats {
		s.paragraph(terminal.Yellow, caveat)
	}
}
