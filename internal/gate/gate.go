// Package gate decides whether a result passes the thresholds of a CI job.
// Each check returns nil, or an error that says what was missed.
package gate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/diff"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Floors are the lowest scores that pass. A nil one is not checked.
type Floors struct {
	Overall, Tool *scorer.Score
}

// Check holds a report to the floors. A server with no score passes neither.
func (f Floors) Check(report *scorer.Report) error {
	if f == (Floors{}) {
		return nil
	}
	if report.ServerScore == nil {
		return errors.New("the server has no score to hold to the threshold")
	}
	var missed []error
	if overall := report.ServerScore.OverallScore; f.Overall != nil && overall < *f.Overall {
		missed = append(missed, fmt.Errorf("the overall score, %s, is under %s", overall, f.Overall))
	}
	var weak []string
	for _, tool := range report.Tools {
		if f.Tool != nil && tool.TDQS < *f.Tool {
			weak = append(weak, fmt.Sprintf("%s (%s)", plain.Cut(plain.Line(tool.Name), 80), tool.TDQS))
		}
	}
	if len(weak) > 0 {
		missed = append(missed, fmt.Errorf("%s scored under %s: %s", plain.Count(len(weak), "tool"), f.Tool, some(weak)))
	}
	return errors.Join(missed...)
}

func some(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// The kinds of change that can fail a diff.
const (
	Any      = "any"
	Risky    = "risky"
	Breaking = "breaking"
	Lower    = "lower"
)

// Changes fails a diff, whose scores are set, on any of the given kinds.
func Changes(d *diff.Diff, kinds []string) error {
	var missed []error
	if slices.Contains(kinds, Any) && !d.Empty() {
		missed = append(missed, errors.New("the tool list has changed"))
	}
	if slices.Contains(kinds, Risky) && d.Risky() {
		missed = append(missed, errors.New("there is a risky change"))
	}
	if slices.Contains(kinds, Breaking) && d.Breaking() {
		missed = append(missed, errors.New("there is a breaking change"))
	}
	if slices.Contains(kinds, Lower) {
		if fallen := fallenScores(d); len(fallen) > 0 {
			missed = append(missed, errors.New("a score is lower: "+some(fallen)))
		}
	}
	return errors.Join(missed...)
}

// fallenScores looks at each changed tool too, since on a large server the
// overall score rounds one tool's fall away.
func fallenScores(d *diff.Diff) []string {
	var fallen []string
	note := func(name string, s diff.Scores) {
		if s.Delta() < 0 {
			fallen = append(fallen, fmt.Sprintf("%s (%s to %s)", plain.Cut(plain.Line(name), 80), s.Old, s.New))
		}
	}
	if d.Score.Old != nil && d.Score.New == nil {
		fallen = append(fallen, "overall (no tools are left)")
	}
	note("overall", d.Score)
	for _, tool := range d.Changed {
		note(tool.Name, tool.Score)
	}
	return fallen
}

// Findings fails a lint report on "error", on "warning" and above, or "never".
func Findings(report *lint.Report, level string) error {
	errs, warnings := report.Count(lint.Error), report.Count(lint.Warning)
	switch {
	case level == string(lint.Warning) && errs+warnings > 0:
		return fmt.Errorf("lint found %s and %s", plain.Count(errs, "error"), plain.Count(warnings, "warning"))
	case level == string(lint.Error) && errs > 0:
		return errors.New("lint found " + plain.Count(errs, "error"))
	default:
		return nil
	}
}
