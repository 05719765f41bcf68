package report

import (
	"fmt"
	"slices"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/ui"
)

// maxSteps is as many tools as an author takes on at one sitting.
const maxSteps = 3

type step struct {
	scorer.TierStep
	tool Tool
}

// firstSteps returns the start of the path to the next tier and counts the
// rest. An A has no such path, and gets the best fix of its weakest tools.
func firstSteps(report *scorer.Report, tools []Tool) (steps []step, more int) {
	if path := report.NextTier; path != nil {
		for _, s := range path.Steps[:min(len(path.Steps), maxSteps)] {
			if i := slices.IndexFunc(tools, func(t Tool) bool { return t.Definition.Signals.InputHash == s.InputHash }); i >= 0 {
				steps = append(steps, step{s, tools[i]})
			}
		}
		return steps, len(path.Steps) - len(steps)
	}
	for _, tool := range tools {
		if tool.Report == nil || len(steps) == maxSteps {
			break
		}
		if fix, ok := bestFix(tool.Report); ok {
			from := tool.Report.TDQS
			steps = append(steps, step{scorer.TierStep{From: from, To: from + fix.Gain, Fixes: []scorer.TierFix{fix}}, tool})
		}
	}
	return steps, 0
}

// goal says where the steps lead.
func goal(report *scorer.Report, steps int) string {
	path := report.NextTier
	if steps == 0 {
		return "The judge has no fix to suggest for these descriptions."
	}
	if path == nil {
		return "This is the top tier. The weakest tool counts most, so these would raise the score further."
	}
	fixes := 0
	for _, s := range path.Steps {
		fixes += len(s.Fixes)
	}
	work := ui.Count(fixes, "change") + " to " + ui.Count(len(path.Steps), "tool")
	if !path.Reachable {
		return fmt.Sprintf("The judge expects %s to bring the score to %s. Tier %s will take more than that.", work, path.OverallScore, path.Tier)
	}
	return fmt.Sprintf("The judge expects %s to reach tier %s, at %s.", work, path.OverallScore.Tier(), path.OverallScore)
}
