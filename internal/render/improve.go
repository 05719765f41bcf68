package render

import (
	"cmp"
	"fmt"

	"github.com/toolscore/toolscore/internal/improve"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
)

// Improvement shows descriptions before and after, and why each was kept.
type Improvement struct{ *improve.Report }

// Text returns the report for a terminal.
func (r Improvement) Text(screen terminal.Screen) string { return asText(screen, r.write) }

// Markdown returns the report as Markdown.
func (r Improvement) Markdown() string { return asMarkdown(r.write) }

func (r Improvement) write(s sheet) {
	basis := "unmeasured"
	if r.Measured {
		basis = "measured with " + r.Model
	}
	s.heading(fmt.Sprintf("%s: %s kept, %s", cmp.Or(r.Server, "Server"), plain.Count(len(r.Changes), "rewrite"), basis))
	if r.Stopped != "" {
		s.paragraph(terminal.Yellow, "Stopped early: "+r.Stopped+".")
	}
	r.writeOutcome(s)
	for _, c := range r.Changes {
		s.heading(fmt.Sprintf("%s: score %s to %s, tokens %d to %d", c.Tool, c.Before.Score, c.After.Score, c.Before.Tokens, c.After.Tokens))
		s.item("Before", cmp.Or(c.Before.Description, "(none)"))
		s.item("After", c.After.Description)
	}
	if len(r.Candidates) > 0 {
		s.heading("Candidates by " + r.Writer + ", as round.number")
	}
	for _, c := range r.Candidates {
		label := fmt.Sprintf("%d.%d", c.Round, c.Number)
		s.item(label, fmt.Sprintf("%s: %s.", c.Outcome, cmp.Or(c.Reason, "it was not tried")))
		for _, rewrite := range c.Rewrites {
			if rewrite.Rejected != "" {
				s.item(label, fmt.Sprintf("rejected its rewrite of %s: %s.", rewrite.Tool, rewrite.Rejected))
			}
		}
	}
	writeModelUsage(s, r.Usage)
}

func (r Improvement) writeOutcome(s sheet) {
	score := fmt.Sprintf("The overall score went from %s to %s.", r.ScoreBefore, r.ScoreAfter)
	switch {
	case len(r.Changes) > 0 && !r.Measured:
		s.paragraph(terminal.Yellow, score+" The rewrites were kept by score alone: no agent has tried them. Check each for truth, and measure them with a suite.")
	case len(r.Changes) > 0:
		s.paragraph(terminal.Plain, score+" The gain below holds only for this model and these scenarios. Check each rewrite for truth.")
		if r.Comparison != nil {
			Comparison{r.Comparison}.write(s)
		}
	case !r.Measured:
		s.paragraph(terminal.Plain, fmt.Sprintf("No rewrite scored better. The overall score stays at %s.", r.ScoreBefore))
	case r.Baseline.Success.Value() == 1 && r.Stopped == "":
		s.paragraph(terminal.Plain, "Every run succeeded already, so no gain could be shown. Add harder scenarios, or measure a smaller model.")
	default:
		s.paragraph(terminal.Plain, fmt.Sprintf("No rewrite was shown to beat the baseline, whose strict success is %s (%s).", r.Baseline.Success, rateCounts(r.Baseline.Success)))
	}
}
