// Package local is the offline judge: it needs no model and no network, and
// gives the same definition the same score every time.
package local

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// Judge grades definitions from cues in their text. It is safe for concurrent use.
type Judge struct{}

// New returns the local judge.
func New() *Judge { return &Judge{} }

// Info names the judge.
func (*Judge) Info() scorer.JudgeInfo { return scorer.JudgeInfo{Name: "local", Version: "0"} }

// JudgeTool grades one tool from its definition alone.
func (*Judge) JudgeTool(_ context.Context, tool *scorer.Tool, _ []string) (scorer.Judgement, error) {
	text, s := tool.Description, tool.Signals
	words := len(strings.Fields(text))
	find := func(cue string, phrases ...string) (found []scorer.Evidence) {
		lower := strings.Map(func(r rune) rune {
			if r < unicode.MaxASCII {
				return unicode.ToLower(r)
			}
			return r
		}, text)
		for _, phrase := range phrases {
			if at := strings.Index(lower, phrase); at >= 0 {
				found = append(found, scorer.Evidence{Cue: cue, Start: at, End: at + len(phrase)})
			}
		}
		return found
	}
	trigger := find("trigger", "use this", "use when", "useful for", "before", "instead")
	effects := find("disclosed behavior", "requires", "fails", "permanent", "cannot", "limit", "error")
	returns := find("result", "returns")
	var j scorer.Judgement
	v := &j.Verdicts
	v.Purpose = verdict(3+one(words > 3)+one(words > 12), nil, "The description has "+plain.Count(words, "word")+".",
		"Say exactly what the tool acts on, and what sets it apart.")
	v.Usage = verdict(2+one(words > 25)+min(2, len(trigger)), trigger, "It gives "+plain.Count(len(trigger), "cue")+" on when to call it.",
		"Say when to call this tool, and which tool to call otherwise.")
	for _, word := range strings.Fields(text) {
		if word = strings.Trim(word, ".,;:`'\"()"); len(trigger) > 0 && strings.Contains(word, "_") && word != tool.Name &&
			!strings.Contains(string(tool.Raw), `"`+word+`"`) && !slices.Contains(v.Usage.NamedTools, word) {
			v.Usage.NamedTools = append(v.Usage.NamedTools, word)
		}
	}
	v.Behavior = verdict(2+one(s.HasAnnotations || words > 30)+min(2, len(effects)), effects, "It discloses "+plain.Count(len(effects), "limit")+".",
		"Say what a call changes, and how it can fail.")
	v.Parameters = verdict(2+one(s.SchemaDescriptionCoverage > 80)+one(s.ParamCount == 0 || words > 40), nil,
		fmt.Sprintf("The schema describes %d of %d parameters.", s.ParamsWithDescriptions, s.ParamCount), "Give each parameter's format or an example.")
	v.Conciseness = verdict(3+one(words < 150)+one(words > 3 && words < 50), nil, "The description has "+plain.Count(words, "word")+".",
		"Put the point first and keep to a few sentences.")
	v.Completeness = verdict(2+one(words > 12)+one(len(returns) > 0 || s.HasOutputSchema)+one(len(effects) > 1), returns,
		"It has "+plain.Count(len(returns), "statement")+" of the result.", "Say what comes back.")
	if hint := s.AnnotationValues.ReadOnly; hint != nil && *hint {
		for _, verb := range []string{"Create", "Delete", "Update"} {
			if strings.HasPrefix(text, verb) {
				j.Contradiction = true
				v.Behavior = verdict(1, nil, "The description says that it writes, but readOnlyHint is true.", "Set readOnlyHint to false.")
			}
		}
	}
	if len(text) > 2*len([]rune(text)) {
		j.LowConfidence = "The description is not in English, so it was scored from its structure."
	}
	j.Summary = "Scored from the description's length and wording."
	return j, nil
}

// JudgeSet grades a server's tools as a whole.
func (*Judge) JudgeSet(_ context.Context, set scorer.Set) (scorer.SetJudgement, error) {
	n, snake, descriptions := len(set.Tools), 0, map[string]bool{}
	for _, tool := range set.Tools {
		snake += one(strings.Contains(tool.Name, "_"))
		descriptions[tool.Description] = true
	}
	j := scorer.SetJudgement{Summary: "The server has " + plain.Count(n, "tool") + "."}
	j.Verdicts = scorer.PerAspect[scorer.Verdict]{
		Disambiguation: verdict(5-one(n > 8)-one(len(descriptions) < n), nil, j.Summary, "Say how similar tools differ."),
		Naming:         verdict(5-one(snake > 0 && snake < n), nil, fmt.Sprintf("%d of %d names are in snake case.", snake, n), "Use one pattern."),
		ToolCount:      verdict(5-2*one(n < 3 || n > 15)-one(n > 25)-one(n >= 50), nil, j.Summary, "Aim for 3 to 15 tools."),
		Completeness:   verdict(3+one(n > 3), nil, j.Summary, "Cover each resource's life cycle."),
	}
	for _, c := range set.Candidates {
		if set.Tools[c.ToolIndex].Description == set.Tools[c.SiblingIndex].Description {
			j.Shadows = append(j.Shadows, scorer.ShadowVerdict{Overlaps: true, Justification: "The two have the same description."})
		} else {
			j.Shadows = append(j.Shadows, scorer.ShadowVerdict{Justification: "The two describe different jobs."})
		}
	}
	return j, nil
}

func verdict(score int, evidence []scorer.Evidence, justification, fix string) scorer.Verdict {
	v := scorer.Verdict{Score: score, Justification: justification, Evidence: evidence}
	if score < 5 {
		v.Fix, v.FixScore = fix, score+1
	}
	return v
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
