package scorer

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Flag marks a fault that the rubric names.
type Flag string

// The rubric's flags. FlagShadowing depends on a tool's siblings, so it stands
// in [ToolReport.ServerFlags].
const (
	FlagNoDescription Flag = "No Description"
	FlagTautological  Flag = "Tautological Description"
	FlagContradiction Flag = "Annotation Contradiction"
	FlagShadowing     Flag = "Shadowing Risk"
)

// Flags lists every flag.
func Flags() []Flag {
	return []Flag{FlagNoDescription, FlagTautological, FlagContradiction, FlagShadowing}
}

// ToolReport is the score of one tool.
type ToolReport struct {
	Name           string                `json:"name"`
	TDQS           Score                 `json:"tdqs"`
	Tier           Tier                  `json:"tier"`
	Scores         PerDimension[int]     `json:"scores"`
	Justifications PerDimension[Verdict] `json:"justifications"`
	// Smells are the dimensions under 3.
	Smells      []Dimension `json:"smells"`
	Flags       []Flag      `json:"flags"`
	ServerFlags []Flag      `json:"serverFlags"`
	Summary     string      `json:"summary"`
	// LowConfidence, when not empty, says why the score is a rough one.
	LowConfidence  string  `json:"lowConfidence,omitempty"`
	ContextSignals Signals `json:"contextSignals"`
}

// Gates returns the flags that follow from the description with no judge.
func (t *Tool) Gates() []Flag {
	switch description := strings.TrimSpace(t.Description); {
	case description == "":
		return []Flag{FlagNoDescription}
	case strings.EqualFold(description, strings.TrimSpace(t.Name)), strings.EqualFold(description, strings.TrimSpace(t.Title)):
		return []Flag{FlagTautological}
	default:
		return []Flag{}
	}
}

// ScoreTool takes one tool through the rubric: gates, judge, caps and weights.
// siblings names the server's other tools; it may be nil for a judge that does
// not read them.
func ScoreTool(ctx context.Context, judge Judge, tool *Tool, siblings []string) (ToolReport, error) {
	flags := tool.Gates()
	if slices.Contains(flags, FlagNoDescription) {
		return toolReport(tool, undescribed(), flags), nil
	}
	judgement, err := judge.JudgeTool(ctx, tool, siblings)
	if err != nil {
		return ToolReport{}, fmt.Errorf("judge tool %q: %w", tool.Name, err)
	}
	for d, verdict := range judgement.Verdicts.All() {
		if err := verdict.check(string(d)); err != nil {
			return ToolReport{}, fmt.Errorf("judge tool %q: %w", tool.Name, err)
		}
	}
	if purpose := &judgement.Verdicts.Purpose; slices.Contains(flags, FlagTautological) && purpose.Score > 2 {
		purpose.Score = 2
		purpose.Justification = "The description only repeats the name or the title, which caps purpose at 2."
		purpose.Fix = "Say what the tool does in a full sentence: a specific verb and what it acts on."
		purpose.FixScore = 4
	}
	if judgement.Contradiction {
		judgement.Verdicts.Behavior.Score = 1
		flags = append(flags, FlagContradiction)
	}
	return toolReport(tool, judgement, flags), nil
}

func (v Verdict) check(key string) error {
	if v.Score < 1 || v.Score > 5 {
		return fmt.Errorf("%s is %d, outside 1 to 5", key, v.Score)
	}
	return nil
}

func toolReport(tool *Tool, judgement Judgement, flags []Flag) ToolReport {
	r := ToolReport{
		Name:           tool.Name,
		Justifications: judgement.Verdicts,
		Smells:         []Dimension{},
		Flags:          flags,
		ServerFlags:    []Flag{},
		Summary:        judgement.Summary,
		LowConfidence:  judgement.LowConfidence,
		ContextSignals: tool.Signals,
	}
	for d, verdict := range judgement.Verdicts.All() {
		*r.Scores.At(d) = verdict.Score
		if verdict.Score < 3 {
			r.Smells = append(r.Smells, d)
		}
	}
	r.TDQS = TDQS(r.Scores)
	r.Tier = r.TDQS.Tier()
	return r
}

// undescribed is the rubric's fixed verdict on a tool with no description.
func undescribed() Judgement {
	missing := func(fix string, after int) Verdict {
		return Verdict{Score: 1, Justification: "The tool has no description.", Fix: fix, FixScore: after}
	}
	return Judgement{
		Summary: "With no description, an agent has only the name to go on.",
		Verdicts: PerDimension[Verdict]{
			Purpose:      missing("Write a first sentence with a specific verb and what it acts on.", 4),
			Usage:        missing("Say when to call this tool, and which tool to call otherwise.", 4),
			Behavior:     missing("Say what a call changes, or that it changes nothing, and how it can fail.", 3),
			Parameters:   missing("Say what each parameter means, with its format or an example.", 3),
			Conciseness:  missing("Put the point first and keep to a few sentences.", 4),
			Completeness: missing("Say what comes back.", 3),
		},
	}
}
