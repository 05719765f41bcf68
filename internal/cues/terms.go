package cues

import "github.com/toolscore/toolscore/internal/prose"

// Place is where in a description a term stands.
type Place uint8

// The places. A word is a term both Anywhere and in its own place.
const (
	Anywhere Place = iota
	InLead
	InProse
	InParameter
	InResult
	OpensLead
	OpensProse
	OpensParameter
	OpensResult
	// PlaceCount is how many places there are.
	PlaceCount
)

func (p Place) String() string {
	return [PlaceCount]string{
		"anywhere", "lead", "prose", "parameter", "result", "opens lead", "opens prose", "opens parameter", "opens result",
	}[p]
}

// The words that stand for any number, and for any proper name or identifier,
// so that no product is worth more than another.
const (
	anyNumber = "#"
	anyName   = "@"
)

// Term is a word, or two in a row, in a sentence that counts. The lists behind
// the cues hold the wordings that we thought of; terms let a fit find the rest.
type Term struct {
	Key   TermKey
	Place Place
	// Words has an empty second word for a term of one.
	Words [2]string
}

// TermKey identifies a term, whatever the endings of its words.
type TermKey = prose.Stem

// KeyOf returns the key of a term of lower-case words.
func KeyOf(place Place, words [2]string) TermKey {
	if words[1] == "" {
		return keyOf(place, prose.StemOf(words[0]), 0)
	}
	return keyOf(place, prose.StemOf(words[0]), prose.StemOf(words[1]))
}

func keyOf(place Place, first, second prose.Stem) TermKey {
	const odd = 0x9e3779b97f4a7c15
	return (first*odd+second)*odd + 2*prose.Stem(place)
}

// maxTerms is reached at about 500 words.
const maxTerms = 1500

// readTerms leaves out a sentence that has no tie to the tool, and one that names
// another tool, so that no choice of words can make that cost anything.
func (r *reader) readTerms(l *line) {
	if r.Counts[Foreign] > 0 || len(l.mentions) > 0 && !l.lead || l.worth != solid || len(r.Terms) > maxTerms {
		return
	}
	place := l.termPlace()
	var before word
	for i := range l.Tokens {
		w := wordOf(&l.Tokens[i], i)
		r.addTerm(Anywhere, w, word{})
		if r.addTerm(place, w, word{}); i == 0 {
			r.addTerm(place+OpensLead-InLead, w, word{})
		} else {
			r.addTerm(Anywhere, before, w)
		}
		before = w
	}
}

// word is one word of a term.
type word struct {
	text string
	stem prose.Stem
}

// wordOf returns what the token at index i of a sentence counts as.
func wordOf(t *prose.Token, i int) word {
	switch {
	case t.Kind == prose.Number:
		return word{anyNumber, prose.StemOf(anyNumber)}
	case t.Kind > prose.Compound, i > 0 && t.Capital && t.Class == prose.Specific:
		return word{anyName, prose.StemOf(anyName)}
	}
	return word{t.Text, t.Stem}
}

func (r *reader) addTerm(place Place, first, second word) {
	r.Terms = append(r.Terms, Term{keyOf(place, first.stem, second.stem), place, [2]string{first.text, second.text}})
}

func (l *line) termPlace() Place {
	switch {
	case l.lead:
		return InLead
	case l.param >= 0 || l.section == argumentSection:
		return InParameter
	case l.section == resultSection:
		return InResult
	}
	return InProse
}
