package grade

import (
	"slices"
	"strconv"

	c "github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// A million justifications are stored, so each cites little.
const (
	maxCredits    = 2
	maxFaults     = 2
	maxQuoteBytes = 72
	maxNamedRunes = 64
	// minPull is the least weight that is worth a mention.
	minPull = 15
)

// sayings complete "It ...". The words that fired the cue follow in quotes.
var sayings = [c.Count]string{
	c.Object:      "says what it does",
	c.Distinction: "draws a distinction",
	c.Key:         "says what it goes by",
	c.Contents:    "says what is included",
	c.VagueVerb:   "has a vague verb",
	c.OnlyName:    "opens with little more than the name",
	c.VagueObject: "has a vague object",
	c.LateLead:    "does not open with what it does",
	c.Preamble:    "opens with words that say nothing",

	c.Trigger:      "says when to call it",
	c.UseCase:      "says what it is good for",
	c.Exclusion:    "limits when to call it",
	c.Alternative:  "points to another tool",
	c.NamedTool:    "names another tool",
	c.Sequence:     "gives an order of steps",
	c.Precondition: "states a precondition",
	c.VagueTrigger: "says when to call it in words too general to count",
	c.Directive:    "instructs the caller",
	c.Advice:       "advises on use",

	c.Failure:      "mentions failure",
	c.Limit:        "states a limit",
	c.Paging:       "mentions paging",
	c.Access:       "states the access needed",
	c.Irreversible: "says whether it is final",
	c.SideEffect:   "states an effect",
	c.Boundary:     "says what does not happen",
	c.Cost:         "mentions cost",
	c.Timing:       "mentions timing",
	c.Fallback:     "covers a special case",
	c.Ordering:     "gives the order of results",
	c.Mechanism:    "says how it works",
	c.Fact:         "says more of a call",
	c.SafetyStated: "says that it is safe to call",
	c.Result:       "says what comes back",
	c.Example:      "gives an example",

	c.MadeUpFor:     "covers what the schema does not",
	c.Elaborated:    "adds to the schema",
	c.Illustrated:   "adds values to the schema",
	c.ValueDetail:   "gives values or formats",
	c.ImplicitInput: "says what stands in for input",
	c.Restated:      "repeats the schema",

	c.Filler:       "has a sentence with nothing particular to this tool",
	c.Repetition:   "repeats itself",
	c.EmptyHeading: "has a heading with nothing under it",
	c.Shouting:     "uses capitals for emphasis",

	c.Annotated:       "declares annotations",
	c.OutputSchema:    "has an output schema",
	c.OutputDescribed: "describes fields of its output schema",
}

// cited are the cues that each dimension's justification may cite. The model
// weighs others too, such as the number of distinct words, that have no one
// place in the text.
var cited = scorer.PerDimension[[]c.Cue]{
	Purpose: []c.Cue{c.Object, c.Distinction, c.Alternative, c.Result, c.VagueVerb, c.OnlyName, c.VagueObject, c.LateLead},
	Usage: []c.Cue{
		c.Alternative, c.Trigger, c.Exclusion, c.Sequence, c.UseCase, c.Precondition, c.NamedTool, c.Advice, c.Directive, c.Key,
	},
	Behavior: []c.Cue{
		c.Irreversible, c.SideEffect, c.Failure, c.Access, c.Limit, c.Cost, c.Boundary, c.Timing, c.Paging, c.Fallback, c.Ordering,
		c.Mechanism, c.Fact, c.Result, c.Contents, c.SafetyStated, c.Annotated,
	},
	Parameters:  []c.Cue{c.MadeUpFor, c.Illustrated, c.Elaborated, c.ValueDetail, c.ImplicitInput},
	Conciseness: []c.Cue{c.Filler, c.Repetition, c.EmptyHeading, c.OnlyName, c.LateLead, c.Preamble, c.Restated, c.Shouting},
	Completeness: []c.Cue{
		c.Result, c.Contents, c.OutputDescribed, c.OutputSchema, c.Failure, c.Trigger, c.Alternative, c.Sequence, c.Precondition, c.Example,
		c.ValueDetail, c.Annotated, c.OnlyName,
	},
}

// justify writes the facts that set the bar, the cues that pulled hardest each
// way, what the plan found missing, and whether wording tipped the score.
func (s *sheet) justify(d scorer.Dimension, v *scorer.Verdict, p *plan) {
	s.text = s.text[:0]
	s.state(d)
	s.shareOutPulls()
	if d == scorer.Purpose && s.Counts[c.ResultDetail] < 2 {
		s.pulls[c.Result] = 0 // "returns the result" tells nothing of the purpose
	}
	if v.Score > 2 {
		s.cite(v, *cited.At(d), +1, maxCredits)
	}
	if v.Score < 5 {
		s.cite(v, *cited.At(d), -1, maxFaults)
	}
	if d == scorer.Usage && v.Score == 3 && len(s.text) == 0 && s.Counts[c.Foreign] == 0 {
		s.text = append(s.text, "Its use is only implied by what it does. "...)
	}
	switch gap := s.gap(p); {
	case s.Counts[c.Foreign] > 0 && d != scorer.Parameters:
		s.text = append(s.text, "Not in English: scored from length and structure. "...)
	case d == scorer.Usage && gap != "" && p.remedies[0] == stateTrigger && s.Counts[c.VagueTrigger] > 0:
		s.pulls[c.VagueTrigger] = -minPull
		s.cite(v, []c.Cue{c.VagueTrigger}, -1, 1)
	case gap != "" && (p.remedies[0] != sharpenLead || !cites(v, c.OnlyName)):
		s.text = append(append(s.text, gap...), ' ')
	case len(s.text) == 0:
		s.text = append(s.text, "Scored from how much the description says: "...)
		s.text = append(appendCount(s.text, s.Counts[c.Vocabulary], "distinct word"), ". "...)
	}
	s.citeWording(d, v.Score)
	v.Justification = string(s.text[:len(s.text)-1])
}

// citeWording quotes nothing, since it is many small weights that tip a score.
func (s *sheet) citeWording(d scorer.Dimension, score int) {
	unworded := s.models.At(d).Shifted(-*s.wording.At(d))
	if without := unworded.Score(s.Counts[:]); score > without {
		s.text = append(s.text, "It is a close call, tipped up by its choice of words. "...)
	} else if score < without {
		s.text = append(s.text, "It is a close call, tipped down by its choice of words. "...)
	}
}

func cites(v *scorer.Verdict, cue c.Cue) bool {
	return slices.ContainsFunc(v.Evidence, func(e scorer.Evidence) bool { return e.Cue == cue.String() })
}

// gap returns what the plan's first remedy would supply.
func (s *sheet) gap(p *plan) string {
	if p.count == 0 {
		return ""
	}
	r := p.remedies[0]
	if r.partly != "" && s.Counts[r.partlyIf] > 0 {
		return r.partly
	}
	return r.gap
}

// shareOutPulls gives the weight of a total to the cues that make it up.
func (s *sheet) shareOutPulls() {
	share := func(pull int, from, to c.Cue) {
		for cue := from; cue < to; cue++ {
			if s.Counts[cue] > 0 {
				s.pulls[cue] += pull / s.Counts.Kinds(from, to)
			}
		}
	}
	share(s.pulls[c.Guidance]+s.pulls[c.GuidanceWords]+s.pulls[c.Invitation], c.Trigger, c.Guidance)
	share(s.pulls[c.FactWords]+s.pulls[c.ChangeDisclosures], c.Failure, c.Disclosures)
	s.pulls[c.Result] += s.pulls[c.ResultDetail] + s.pulls[c.ReadDetail]
	s.pulls[c.MadeUpFor] += s.pulls[c.MadeUpForWell]
	if s.Counts[c.Verb] > 0 && s.Counts[c.OnlyName]+s.Counts[c.VagueVerb] == 0 {
		s.pulls[c.Object] += s.pulls[c.Verb] + s.pulls[c.BeyondName] + s.pulls[c.Narrative]
	} else {
		s.pulls[c.Object] = 0
	}
}

// state writes the plain facts that a dimension starts from.
func (s *sheet) state(d scorer.Dimension) {
	signals := &s.tool.Signals
	switch {
	case d == scorer.Conciseness && s.Counts[c.Foreign] == 0:
		s.text = append(appendCount(s.text, s.Counts[c.Length], "word"), ". "...)
		if s.Counts[c.Verb] > 0 && s.Counts[c.VagueVerb]+s.Counts[c.LateLead]+s.Counts[c.Preamble]+s.Counts[c.OnlyName] == 0 {
			s.text = append(s.text[:len(s.text)-2], ", with the point first. "...)
		}
	case d != scorer.Parameters:
	case signals.ParamCount == 0:
		s.text = append(s.text, "The schema has no parameters. "...)
	default:
		s.text = append(strconv.AppendInt(append(s.text, "The schema describes "...), int64(signals.ParamsWithDescriptions), 10), " of "...)
		s.text = append(appendCount(s.text, signals.ParamCount, "parameter"), ". "...)
	}
}

// cite writes one sentence on the cues that pull hardest in one direction.
func (s *sheet) cite(v *scorer.Verdict, cues []c.Cue, sign, most int) {
	var buffer [maxCredits + maxFaults]prose.Span
	quoted := buffer[:0]
	for len(quoted) < most {
		best, strongest := c.Count, minPull-1
		for _, cue := range cues {
			if pull := sign * s.pulls[cue]; pull > strongest && s.isCitable(cue, quoted) {
				best, strongest = cue, pull
			}
		}
		if best == c.Count {
			break
		}
		s.text = append(append(s.text, [...]string{"It ", " and "}[min(1, len(quoted))]...), sayings[best]...)
		span := s.Spans[best]
		if span.End > 0 {
			s.text = append(appendQuote(append(s.text, " (“"...), s.tool.Description[span.Start:span.End]), "”)"...)
			v.Evidence = append(v.Evidence, scorer.Evidence{Cue: best.String(), Start: span.Start, End: span.End, Against: sign < 0})
		}
		s.pulls[best], quoted = 0, append(quoted, span)
	}
	if len(quoted) > 0 {
		s.text = append(s.text, ". "...)
	}
}

// isCitable keeps the same words from being quoted twice in a sentence.
func (s *sheet) isCitable(cue c.Cue, quoted []prose.Span) bool {
	span := s.Spans[cue]
	if span.End == 0 {
		return s.Counts[cue] > 0 && cue >= c.Foreign && (cue != c.OutputSchema || s.Counts[c.OutputDescribed] == 0)
	}
	return !slices.ContainsFunc(quoted, func(q prose.Span) bool { return q.Start < span.End && span.Start < q.End })
}
