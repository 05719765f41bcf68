package grade

import (
	"strconv"
	"strings"

	c "github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/scorer"
)

// maxRemedies is how many remedies one fix may ask for.
const maxRemedies = 3

// remedy is a change that an author can make.
type remedy struct {
	name string
	// family is shared by remedies of which a fix should ask for only one.
	family string
	// gap says, for the justification, what the remedy would supply.
	gap string
	// advice is an order with no capital and no period. It may hold one of the
	// slots that [sheet.fill] knows.
	advice string
	// when reports whether the remedy suits the tool.
	when func(s *sheet) bool
	// effect changes the counts as a modest attempt at the remedy would.
	effect func(n *c.Counts)
}

// plan is the remedies that make up one fix, and the score that they reach.
type plan struct {
	remedies [maxRemedies]*remedy
	count    int
	score    int
}

// plan finds the fewest remedies that raise a score, by scoring the counts
// that each would leave. Where none would, it keeps the most helpful one, and
// the score as it is.
func (s *sheet) plan(d scorer.Dimension, model *ordinal.Model, score int) plan {
	var buffer [12]*remedy
	open := buffer[:0]
	for _, r := range *remedies.At(d) {
		if r.when(s) {
			open = append(open, r)
		}
	}
	p, base := plan{score: score}, s.Counts
	for p.count < maxRemedies && p.score == score {
		best, nearest := -1, 0
		for i, r := range open {
			if r == nil {
				continue
			}
			s.trial = base
			r.effect(&s.trial)
			s.trial.Derive()
			sums := model.Sums(s.trial[:])
			if reached := sums.Score(); reached > score {
				best, p.score = i, reached
				break // the list has the most useful remedy first
			}
			if best < 0 || sums[score-1] > nearest {
				best, nearest = i, sums[score-1]
			}
		}
		if best < 0 {
			break
		}
		p.remedies[p.count] = open[best]
		p.count++
		open[best].effect(&base)
		for i, chosen := 0, open[best]; i < len(open); i++ {
			if open[i] == chosen || open[i] != nil && chosen.family != "" && open[i].family == chosen.family {
				open[i] = nil
			}
		}
	}
	if p.score == score {
		p.count = min(1, p.count)
	}
	return p
}

// advise words a plan as one fix.
func (s *sheet) advise(p *plan) string {
	s.text = s.text[:0]
	for i, r := range p.remedies[:p.count] {
		if i > 0 {
			s.text = append(s.text, "Also "...)
		}
		before, rest, hasSlot := strings.Cut(r.advice, "{")
		if s.text = append(s.text, before...); hasSlot {
			slot, after, _ := strings.Cut(rest, "}")
			s.fill(slot)
			s.text = append(s.text, after...)
		}
		s.text = append(s.text, ". "...)
	}
	s.text[0] -= 'a' - 'A'
	if s.Counts[c.Foreign] > 0 && p.remedies[0] != describeInSchema {
		s.text = append(s.text, "This judge reads only English. "...)
	}
	return string(s.text[:len(s.text)-1])
}

// fill writes the part of the definition that a slot stands for.
func (s *sheet) fill(slot string) {
	switch slot {
	case "undescribed":
		s.names(4, func(p *c.Param) bool { return p.Schema == "" })
	case "thin":
		s.names(4, func(p *c.Param) bool { return p.Schema == "" && p.Treatment < c.Explained })
	case "described":
		s.firstNames(2, func(p *c.Param) bool { return p.Schema != "" })
	case "params":
		s.firstNames(2, func(*c.Param) bool { return true })
	case "bad input":
		if len(s.Params) == 0 || !s.Params[0].Required {
			s.text = append(s.text, "there is nothing to return or act on"...)
			return
		}
		s.firstNames(1, func(*c.Param) bool { return true })
		s.text = append(s.text, " is invalid or unknown"...)
	case "name":
		s.text = append(append(append(s.text, '`'), safeName(s.tool.Name)...), '`')
	case "shorter":
		s.text = strconv.AppendInt(s.text, int64(shorter(s.Counts[c.Length])), 10)
	case "half":
		s.text = strconv.AppendInt(s.text, int64(muchShorter(s.Counts[c.Length])), 10)
	}
}

// firstNames writes the first parameters that match, and returns how many more do.
func (s *sheet) firstNames(most int, match func(*c.Param) bool) (more int) {
	var buffer [4]string
	names := buffer[:0]
	for i := range s.Params {
		if !match(&s.Params[i]) {
			continue
		}
		if len(names) < most {
			names = append(names, safeName(s.Params[i].Name))
		} else {
			more++
		}
	}
	s.text = appendList(s.text, names, "`")
	return more
}

func (s *sheet) names(most int, match func(*c.Param) bool) {
	if more := s.firstNames(most, match); more > 0 {
		s.text = append(strconv.AppendInt(append(s.text, " (and "...), int64(more), 10), " more)"...)
	}
}

func (s *sheet) anyParam(match func(*c.Param) bool) bool {
	for i := range s.Params {
		if match(&s.Params[i]) {
			return true
		}
	}
	return false
}
