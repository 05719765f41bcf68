package cues

import (
	"strings"

	"github.com/toolscore/toolscore/internal/filler"
	"github.com/toolscore/toolscore/internal/prose"
)

func (r *reader) fillerOdds(tokens []prose.Token) int {
	return filler.Odds(tokens, func(stem prose.Stem) bool { return r.has(inName, stem) })
}

// doubt sets aside a sentence that is worded as filler is. That is a guess, so
// the sentence earns nothing, but no justification calls it filler.
func (r *reader) doubt(l *line) {
	if !l.lead && l.worth >= loose && l.param < 0 && len(l.mentions) == 0 && r.Counts[Foreign] == 0 && r.fillerOdds(l.Tokens) >= filler.Likely {
		l.worth = aside
	}
}

// splitOffFiller ends a sentence where filler was added to it with no period
// before, since what is part of a good sentence would count with it.
func (r *reader) splitOffFiller() {
	const maxTries = 32 // bounds the work on a text of capitals
	tries := 0
	for n := 0; n < len(r.text.Sentences) && tries < maxTries; n++ { // a split adds a sentence
		tokens := r.text.Sentences[n].Tokens
		for i := 2; i+1 < len(tokens) && tries < maxTries; i++ {
			if !r.mayOpen(&tokens[i-1], &tokens[i], &tokens[i+1]) {
				continue
			}
			limit := 2 * filler.Likely // a capital may only mark a product's name
			if tokens[i].Class != prose.Specific && len(tokens[i].Text) > 1 && !tokens[i+1].Capital {
				limit = 0
			}
			if tries++; r.fillerOdds(tokens[i:]) >= limit && r.fillerOdds(tokens[:i]) < 2*filler.Likely {
				r.text.Split(n, i)
				break
			}
		}
	}
}

// mayOpen reports whether a token in the middle of a sentence looks like the start of another.
func (r *reader) mayOpen(before, t, after *prose.Token) bool {
	if gap := r.text.Source[before.End:t.Start]; strings.Contains(gap, " ") && strings.ContainsAny(gap, "{[<#") {
		return true
	}
	if !t.Capital || t.Pause != 0 && t.Pause != '(' && t.Pause != ')' || before.Class == prose.Function || r.has(inName, t.Stem) {
		return false
	}
	// Capitals also mark a title, a name and emphasis.
	isWord := r.text.Source[t.End-1] >= 'a' || len(t.Text) == 1 || after.Pause == ':' && !before.Capital
	return isWord && (!after.Capital || after.Pause != 0 || !before.Capital && t.Class != prose.Specific) && (t.Class != prose.Specific || filler.Leans(t.Stem))
}
