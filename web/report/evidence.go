package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// maxMarks bounds the highlights of one description.
const maxMarks = 300

// span is a stretch of a description, with the evidence that covers it.
type span struct {
	text string
	// class and title are empty where there is none.
	class, title string
}

type mark struct {
	scorer.Evidence
	dimension scorer.Dimension
}

// inside reports whether e is whole characters of text. A model's may not be.
func inside(e scorer.Evidence, text string) bool {
	return 0 <= e.Start && e.Start < e.End && e.End <= len(text) &&
		utf8.RuneStart(text[e.Start]) && (e.End == len(text) || utf8.RuneStart(text[e.End]))
}

// highlight cuts text wherever a piece of evidence starts or ends, since pieces overlap.
func highlight(text string, report *scorer.ToolReport) []span {
	var marks []mark
	cuts := []int{0, len(text)}
	if report != nil {
		for d, verdict := range report.Justifications.All() {
			for _, e := range verdict.Evidence {
				if inside(e, text) && len(marks) < maxMarks {
					marks, cuts = append(marks, mark{e, d}), append(cuts, e.Start, e.End)
				}
			}
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	spans := make([]span, len(cuts)-1)
	for i := range spans {
		var classes, titles []string
		for _, m := range marks {
			if m.Start <= cuts[i] && cuts[i+1] <= m.End {
				classes = append(classes, string(m.dimension))
				titles = append(titles, m.dimension.Label()+": "+plain.Line(m.Cue))
				if m.Against {
					classes = append(classes, "against")
				}
			}
		}
		spans[i] = span{
			plain.Text(text[cuts[i]:cuts[i+1]]),
			strings.Join(slices.Compact(classes), " "), strings.Join(slices.Compact(titles), "; "),
		}
	}
	return spans
}

// cues names what the judge saw for one dimension, each once.
func cues(verdict scorer.Verdict, text string) (found []scorer.Evidence) {
	for _, e := range verdict.Evidence {
		same := func(other scorer.Evidence) bool { return other.Cue == e.Cue }
		if inside(e, text) && len(found) < 6 && !slices.ContainsFunc(found, same) {
			found = append(found, e)
		}
	}
	return found
}

// gain is what the judge expects a dimension's fix to add to the tool's score.
func gain(report *scorer.ToolReport, d scorer.Dimension) scorer.Score {
	verdict, scores := report.Justifications.At(d), report.Scores
	if verdict.Fix == "" {
		return 0
	}
	*scores.At(d) = min(5, max(verdict.Score, cmp.Or(verdict.FixScore, verdict.Score+1)))
	return scorer.TDQS(scores) - report.TDQS
}

// bestFix returns the fix that adds most to a tool's score, unless there is a
// contradiction to mend first.
func bestFix(report *scorer.ToolReport) (scorer.TierFix, bool) {
	all := scorer.Dimensions()
	d := slices.MaxFunc(all[:], func(a, b scorer.Dimension) int { return cmp.Compare(gain(report, a), gain(report, b)) })
	if slices.Contains(report.Flags, scorer.FlagContradiction) && gain(report, scorer.Behavior) > 0 {
		d = scorer.Behavior
	}
	fix := scorer.TierFix{Dimension: d, Fix: report.Justifications.At(d).Fix, Gain: gain(report, d)}
	return fix, fix.Gain > 0
}
