// Package grade is the local judge behind scorer/local. It weighs the cues of
// a definition with a fitted model, and says what moved each score and what
// would raise it.
package grade

import (
	"context"
	"slices"
	"sync"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// Version changes whenever the judge's output can. TestVersion enforces that.
const Version = "2"

const unreadable = "Much of the description is not in English, so it was scored from its length and structure."

// Judge grades with one set of weights. It is safe for concurrent use.
type Judge struct {
	tool    scorer.PerDimension[*ordinal.Table]
	set     scorer.PerAspect[*ordinal.Table]
	wording *lexicon
}

// New returns a judge that grades with weights.
func New(weights *Weights) *Judge {
	j := &Judge{wording: weights.Wording.lexicon()}
	for d, model := range weights.Tool.All() {
		*j.tool.At(d) = model.Table()
	}
	for a, model := range weights.Set.All() {
		*j.set.At(a) = model.Table()
	}
	return j
}

// Info names the judge.
func (*Judge) Info() scorer.JudgeInfo { return scorer.JudgeInfo{Name: "local", Version: Version} }

// sheet is the work on one tool.
type sheet struct {
	cues.Reading
	tool *scorer.Tool
	// wording is the weight of the terms, which models have in them.
	wording scorer.PerDimension[int]
	models  scorer.PerDimension[ordinal.Table]
	// The rest is scratch space.
	counted      prose.Table[bool]
	pulls, trial cues.Counts
	text         []byte
}

var sheets = sync.Pool{New: func() any { return new(sheet) }}

// JudgeTool grades one tool from its definition alone.
func (j *Judge) JudgeTool(_ context.Context, tool *scorer.Tool, _ []string) (scorer.Judgement, error) {
	s := sheets.Get().(*sheet)
	defer sheets.Put(s)
	j.read(tool, s)

	var judgement scorer.Judgement
	for _, d := range scorer.Dimensions() {
		*judgement.Verdicts.At(d) = s.verdict(d)
	}
	judgement.Contradiction = s.contradict(&judgement.Verdicts.Behavior, &s.models.Behavior)
	judgement.Summary = s.summary(&judgement)
	if s.Unreadable {
		judgement.LowConfidence = unreadable
	}
	return judgement, nil
}

func (j *Judge) read(tool *scorer.Tool, s *sheet) {
	s.tool = tool
	cues.Read(tool, &s.Reading)
	s.wording = j.wording.weigh(s)
	for d, weight := range s.wording.All() {
		*s.models.At(d) = (*j.tool.At(d)).Shifted(weight)
	}
}

func (s *sheet) verdict(d scorer.Dimension) scorer.Verdict {
	model := s.models.At(d)
	v := scorer.Verdict{Score: model.Score(s.Counts[:])}
	var p plan
	if v.Score < 5 {
		p = s.plan(d, model, v.Score)
		v.Fix, v.FixScore = s.advise(&p), p.score
	}
	model.Pulls(s.Counts[:], v.Score, s.pulls[:])
	s.justify(d, &v, &p)
	if s.creditsNames(d, model, v.Score) {
		v.NamedTools = s.NamedTools
	}
	return v
}

// creditsNames reports whether a score owes anything to naming other tools. On
// usage that is always so, since the sentence around a name earns credit too.
func (s *sheet) creditsNames(d scorer.Dimension, model *ordinal.Table, score int) bool {
	if len(s.NamedTools) == 0 || d == scorer.Usage {
		return len(s.NamedTools) > 0 && score > 2
	}
	s.trial = s.Counts
	s.trial[cues.NamedTool], s.trial[cues.Alternative] = 0, 0
	s.trial.Derive()
	return model.Score(s.trial[:]) < score
}

// contradict replaces the verdict on behavior if an annotation is surely wrong.
func (s *sheet) contradict(v *scorer.Verdict, model *ordinal.Table) bool {
	for _, c := range s.Effects.Contradictions(s.tool.Signals.AnnotationValues) {
		if !c.Sure {
			continue
		}
		s.trial = s.Counts
		if s.Spans[cues.SafetyStated].End == 0 {
			s.trial[cues.SafetyStated] = 0 // it came from the hint
		}
		*v = scorer.Verdict{Score: 1, Justification: c.Message, Fix: c.Fix, FixScore: model.Score(s.trial[:])}
		if c.Source == effects.Description {
			v.Evidence = []scorer.Evidence{{Cue: "contradicts " + c.Hint, Start: c.Start, End: c.End, Against: true}}
		}
		return true
	}
	return false
}

// topics name the dimensions in a sentence, in the rubric's order.
var topics = [...]string{"purpose", "usage", "behavior", "parameters", "conciseness", "completeness"}

func (s *sheet) summary(j *scorer.Judgement) string {
	if j.Contradiction {
		return "An annotation contradicts what the definition says that the tool does."
	}
	var scores [len(topics)]int
	for i, d := range scorer.Dimensions() {
		scores[i] = j.Verdicts.At(d).Score
	}
	return s.contrast(topics[:], scores[:])
}

// contrast names the strong and the weak among scores.
func (s *sheet) contrast(names []string, scores []int) string {
	lowest := slices.Min(scores)
	if lowest >= 4 {
		return "Strong on every count."
	}
	var strongBuffer, weakBuffer [len(topics)]string
	strong, weak := strongBuffer[:0], weakBuffer[:0]
	for i, score := range scores {
		if score >= 4 {
			strong = append(strong, names[i])
		} else if score <= max(2, lowest) {
			weak = append(weak, names[i])
		}
	}
	word := "Weak on "
	if lowest == 3 {
		word = "Only adequate on "
	}
	s.text = s.text[:0]
	if len(strong) > 0 {
		s.text = append(appendList(append(s.text, "Strong on "...), strong, ""), ". "...)
	}
	s.text = append(appendList(append(s.text, word...), weak, ""), '.')
	return string(s.text)
}
