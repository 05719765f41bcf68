// Package report shows scores and lint findings, the same way on a scorecard, on
// a tool's page and in the playground. It is the application's own, not an API
// for other programs.
package report

//go:generate go tool -modfile=../../tools/go.mod templ generate

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/ui"
)

// Tool is one tool among its siblings.
type Tool struct {
	Definition *scorer.Tool
	// Report is nil while the tool waits for the judge.
	Report *scorer.ToolReport
	// Path leads to its details. It is empty if there are none.
	Path string
}

// The orders of [Sort], beside the dimensions' keys.
const (
	byScore  = "score"
	byName   = "name"
	byTokens = "tokens"
)

// Sort orders tools by a column of the heat map: by default the weakest first.
func Sort(tools []Tool, column string) {
	dimension := scorer.Dimension(column)
	key := func(t Tool) int {
		switch {
		case column == byName:
			return 0
		case column == byTokens:
			return -t.Definition.Signals.DefinitionTokens
		case t.Report == nil:
			return 1000
		case dimension.Weight() > 0:
			return 100**t.Report.Scores.At(dimension) + int(t.Report.TDQS)
		default:
			return int(t.Report.TDQS)
		}
	}
	slices.SortStableFunc(tools, func(a, b Tool) int {
		if c := cmp.Compare(key(a), key(b)); c != 0 {
			return c
		}
		return cmp.Compare(a.Definition.Name, b.Definition.Name)
	})
}

// Means returns each dimension's mean over the reports, to one decimal.
func Means(reports []scorer.ToolReport) (means scorer.PerDimension[scorer.Score]) {
	for _, d := range scorer.Dimensions() {
		sum := 0
		for i := range reports {
			sum += *reports[i].Scores.At(d)
		}
		if n := len(reports); n > 0 {
			*means.At(d) = scorer.Score((20*sum + n) / (2 * n))
		}
	}
	return means
}

// heat is the class of a whole score from 1 to 5.
func heat(score int) string { return "h" + strconv.Itoa(score) }

// FlagTone is the color of a flag. Shadowing alone moves no score.
func FlagTone(flag scorer.Flag) ui.Tone {
	if flag == scorer.FlagShadowing {
		return ui.Warn
	}
	return ui.Bad
}

// FlagMeaning says in a sentence what a flag stands for.
func FlagMeaning(flag scorer.Flag) string {
	switch flag {
	case scorer.FlagNoDescription:
		return "The description is missing or blank, so every dimension is 1."
	case scorer.FlagTautological:
		return "The description only repeats the name or the title, which caps purpose at 2."
	case scorer.FlagContradiction:
		return "The description contradicts an annotation, which sets behavior to 1."
	case scorer.FlagShadowing:
		return "A sibling that is much easier to call answers the same question, so an agent may pick that one. It moves no score."
	default:
		return ""
	}
}

// Question is what a dimension asks of a description.
func Question(d scorer.Dimension) string {
	questions := scorer.PerDimension[string]{
		Purpose:      "Does it say what the tool does, and to what?",
		Usage:        "Does it say when to call the tool, and when not to?",
		Behavior:     "Does it say what a call changes, needs and costs, and how it fails?",
		Parameters:   "Does it add meaning to the schema’s parameters?",
		Conciseness:  "Does the point come first, with no idle sentence?",
		Completeness: "Is there enough for a first call to succeed?",
	}
	return *questions.At(d)
}
