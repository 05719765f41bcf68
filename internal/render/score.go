package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// Score is a report, and how much of it to show.
type Score struct {
	Report *scorer.Report
	// Details shows the reasons for every score.
	Details bool
	// Tools, if set, shows only the tools of these names, with their reasons.
	Tools []string
}

// maxSteps is how many tools get advice when no details are asked for.
const maxSteps = 8

// weakestFirst returns the tools to show.
func (s Score) weakestFirst() []*scorer.ToolReport {
	var tools []*scorer.ToolReport
	for i := range s.Report.Tools {
		if tool := &s.Report.Tools[i]; len(s.Tools) == 0 || slices.Contains(s.Tools, tool.Name) {
			tools = append(tools, tool)
		}
	}
	slices.SortFunc(tools, func(a, b *scorer.ToolReport) int {
		return cmp.Or(cmp.Compare(a.TDQS, b.TDQS), cmp.Compare(a.Name, b.Name),
			cmp.Compare(a.ContextSignals.InputHash, b.ContextSignals.InputHash))
	})
	return tools
}

func tokensOf(report *scorer.Report) int {
	total := 0
	for i := range report.Tools {
		total += report.Tools[i].ContextSignals.DefinitionTokens
	}
	return total
}

func (s Score) about() string {
	r := s.Report
	return fmt.Sprintf("%s, about %s tokens of context · judge %s · TDQS %s",
		plain.Count(r.Server.ToolCount, "tool"), thousands(tokensOf(r)), r.Judge, r.SpecVersion)
}

// part is one line of a grade's make-up.
type part struct {
	label  string
	score  scorer.Score
	madeOf string
}

func partsOf(s *scorer.ServerScore) []part {
	return []part{
		{"Overall", s.OverallScore, "70% description quality, 30% coherence"},
		{"Description quality", s.DescriptionQualityScore, fmt.Sprintf("60%% the mean (%s), 40%% the weakest tool (%s)", s.MeanTDQS, s.MinTDQS)},
		{"Coherence", s.CoherenceScore, fmt.Sprintf("disambiguation %d, naming %d, tool count %d, completeness %d",
			s.Disambiguation, s.NamingConsistency, s.ToolCountAppropriateness, s.Completeness)},
	}
}

// reservations says how far the grade can be relied on.
func reservations(r *scorer.Report) []string {
	var notes []string
	switch {
	case r.Server.ToolCount == 0:
		notes = append(notes, "Unscored: the server lists no tools.")
	case r.ServerScore == nil:
		notes = append(notes, fmt.Sprintf("Unscored: the judge did not finish. %d of %d tools have a score.", len(r.Tools), r.Server.ToolCount))
	case r.ServerScore.Partial():
		notes = append(notes, fmt.Sprintf("Partial: the judge gave no score for %s.", names(r.Unscored)))
	}
	if r.ServerScore != nil && r.ServerScore.LowConfidenceToolCount > 0 {
		notes = append(notes, fmt.Sprintf("Low confidence in %d of the %d tool scores, marked ~.", r.ServerScore.LowConfidenceToolCount, len(r.Tools)))
	}
	return notes
}

func names(all []string) string {
	const most = 6
	shown := make([]string, min(len(all), most))
	for i := range shown {
		shown[i] = name(all[i])
	}
	if len(all) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(all)-most)
	}
	return strings.Join(shown, ", ")
}

// marks is ! for a flag and ~ for low confidence.
func marks(tool *scorer.ToolReport) string {
	out := ""
	if len(tool.Flags)+len(tool.ServerFlags) > 0 {
		out = "!"
	}
	if tool.LowConfidence != "" {
		out += "~"
	}
	return out
}

// remark is something to know about some tools' scores.
type remark struct {
	kind, why string
	isFlag    bool
	tools     []string
}

// remarks lists flags, then low confidence and caveats. Tools share an entry
// where its words are the same.
func (s Score) remarks(tools []*scorer.ToolReport) []remark {
	var all []remark
	index := map[[2]string]int{}
	add := func(tool *scorer.ToolReport, kind, why string, isFlag bool) {
		at, ok := index[[2]string{kind, why}]
		if !ok {
			at, index[[2]string{kind, why}] = len(all), len(all)
			all = append(all, remark{kind: kind, why: why, isFlag: isFlag})
		}
		all[at].tools = append(all[at].tools, tool.Name)
	}
	shadows := map[string]string{}
	if score := s.Report.ServerScore; score != nil {
		for _, risk := range score.ShadowingRisks {
			shadows[risk.Tool] = fmt.Sprintf("An agent may call %s instead, which is easier to call (cost %d against %d). %s",
				name(risk.CheaperSibling), risk.CheaperSiblingInvocationCost, risk.InvocationCost, risk.Justification)
		}
	}
	for _, tool := range tools {
		for _, flag := range slices.Concat(tool.Flags, tool.ServerFlags) {
			why := tool.Justifications.Purpose.Justification
			switch flag {
			case scorer.FlagContradiction:
				why = tool.Justifications.Behavior.Justification + " " + tool.Justifications.Behavior.Fix
			case scorer.FlagShadowing:
				why = shadows[tool.Name]
			}
			add(tool, string(flag), why, true)
		}
	}
	for _, tool := range tools {
		if tool.LowConfidence != "" {
			add(tool, "Low confidence", tool.LowConfidence, false)
		}
		for d, verdict := range tool.Justifications.All() {
			if verdict.Caveat != "" {
				add(tool, "Caveat on "+strings.ToLower(d.Label()), verdict.Caveat, false)
			}
		}
	}
	return all
}

// advice is what an author should write next.
type advice struct {
	title, lead string
	steps       []scorer.TierStep
	// more counts the steps left out.
	more int
}

func (s Score) advice(tools []*scorer.ToolReport) advice {
	a := advice{title: "What to write next", lead: "The best fix for each of the weakest tools."}
	if path := s.Report.NextTier; path != nil && len(path.Steps) > 0 {
		fixes := 0
		for _, step := range path.Steps {
			fixes += len(step.Fixes)
		}
		work := fmt.Sprintf("%s in %s", plain.Count(fixes, "edit"), plain.Count(len(path.Steps), "tool"))
		a = advice{title: "Path to " + string(path.Tier), steps: path.Steps}
		a.lead = fmt.Sprintf("%s should lift the overall score to %s. Gains are the judge's estimates.", work, path.OverallScore)
		if !path.Reachable {
			a.lead = fmt.Sprintf("%s should lift the overall score to %s, short of %s: the tool set needs work too.", work, path.OverallScore, path.Tier.Floor())
		}
	} else {
		for _, tool := range tools {
			if step, ok := bestFix(tool); ok && len(a.steps) < 3 {
				a.steps = append(a.steps, step)
			}
		}
	}
	if !s.Details && len(a.steps) > maxSteps {
		a.steps, a.more = a.steps[:maxSteps], len(a.steps)-maxSteps
	}
	return a
}

func bestFix(tool *scorer.ToolReport) (scorer.TierStep, bool) {
	step := scorer.TierStep{Tool: tool.Name, From: tool.TDQS, To: tool.TDQS}
	for d, verdict := range tool.Justifications.All() {
		scores := tool.Scores
		*scores.At(d) = min(5, cmp.Or(verdict.FixScore, verdict.Score+1))
		if after := scorer.TDQS(scores); verdict.Fix != "" && after > step.To {
			step.To, step.Fixes = after, []scorer.TierFix{{Dimension: d, Fix: verdict.Fix, Gain: after - tool.TDQS}}
		}
	}
	return step, step.Fixes != nil
}

// setAspects returns the aspects of coherence that are worth a reader's time.
func (s Score) setAspects() []scorer.Aspect {
	if s.Report.ServerScore == nil {
		return nil
	}
	all := scorer.Aspects()
	return slices.DeleteFunc(all[:], func(a scorer.Aspect) bool {
		return !s.Details && s.Report.ServerScore.CoherenceJustifications.At(a).Score >= 4
	})
}

func signalsLine(tool *scorer.ToolReport) string {
	s := tool.ContextSignals
	parameters := plain.Count(s.ParamCount, "parameter")
	if s.ParamCount > 0 {
		parameters += fmt.Sprintf(" (%d required, %d described)", s.RequiredParamCount, s.ParamsWithDescriptions)
	}
	return fmt.Sprintf("%s · invocation cost %d · about %s tokens · hash %s", parameters, s.InvocationCost, thousands(s.DefinitionTokens), s.InputHash)
}
