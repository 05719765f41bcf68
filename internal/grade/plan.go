package grade

import (
	"slices"

	c "github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/scorer"
)

const (
	// maxRemedies is how many remedies one fix may ask for.
	maxRemedies = 3
	// leading is how many of the most useful remedies may be a fix by themselves.
	leading = 3
)

// remedy is a change that an author can make.
type remedy struct {
	name string
	// family is shared by remedies of which a fix should ask for only one.
	family string
	// gap says, for the justification, what the remedy would supply.
	gap string
	// partly stands in for gap when the definition has the cue partlyIf.
	partly   string
	partlyIf c.Cue
	// structural is true when the remedy asks for no prose in the description.
	structural bool
	// advice is an order with no capital and no period. It may hold the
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
// that each would leave. Where none would, it keeps the most useful one, and
// the score as it is.
func (s *sheet) plan(d scorer.Dimension, model *ordinal.Table, score int) plan {
	var buffer [12]*remedy
	open := buffer[:0]
	for _, r := range *remedies.At(d) {
		if r.when(s) {
			open = append(open, r)
		}
	}
	p, base := plan{score: score}, s.Counts
	for len(open) > 0 && p.count < maxRemedies && p.score == score {
		var chosen *remedy
		if p.count > 0 {
			chosen, p.score = s.choose(open, model, &base, score)
		} else if chosen, p.score = s.choose(open[:min(len(open), leading)], model, &base, score); p.score == score {
			chosen = open[0]
		}
		p.remedies[p.count] = chosen
		p.count++
		chosen.effect(&base)
		open = slices.DeleteFunc(open, func(r *remedy) bool { return r == chosen || r.family != "" && r.family == chosen.family })
	}
	if p.score == score {
		p.count = 1
	} else if p.count == maxRemedies {
		s.dropIdleFirst(&p, model)
	}
	return p
}

// choose returns the first remedy that raises the score, or else the one that
// comes nearest.
func (s *sheet) choose(open []*remedy, model *ordinal.Table, base *c.Counts, score int) (best *remedy, reached int) {
	nearest := 0
	for _, r := range open {
		s.trial = *base
		r.effect(&s.trial)
		s.trial.Derive()
		sums := model.Sums(s.trial[:])
		if sums.Score() > score {
			return r, sums.Score()
		}
		if best == nil || sums[score-1] > nearest {
			best, nearest = r, sums[score-1]
		}
	}
	return best, score
}

// dropIdleFirst leaves out the first remedy of a full plan if the others do
// without it.
func (s *sheet) dropIdleFirst(p *plan, model *ordinal.Table) {
	s.trial = s.Counts
	for _, r := range p.remedies[1:] {
		r.effect(&s.trial)
	}
	if s.trial.Derive(); model.Score(s.trial[:]) >= p.score {
		p.count = copy(p.remedies[:], p.remedies[1:])
	}
}
