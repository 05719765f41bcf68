package prose

import (
	"iter"
	"slices"
	"strings"
)

// maxGap is the most words that * stands for.
const maxGap = 4

// Phrases finds many short patterns in one pass, each with a value of type T.
//
// A pattern is lower-case words separated by spaces:
//
//	use|call   either word
//	fail~      the word with any ending
//	#          a number
//	*          up to four other words
//	^          first in a pattern: the start of a sentence or a clause
//
// It must start with words. Fill a Phrases before use; it is then safe for
// concurrent use.
type Phrases[T any] struct {
	byFirst Table[[]phrase[T]]
}

type phrase[T any] struct {
	value T
	opens bool
	steps []step
}

type step struct {
	gap, number bool
	words       []string
	stems       []Stem
}

// Add adds patterns, separated by commas, that all have one value.
func (p *Phrases[T]) Add(value T, patterns string) *Phrases[T] {
	for pattern := range strings.SplitSeq(patterns, ",") {
		pattern, opens := strings.CutPrefix(strings.TrimSpace(pattern), "^")
		steps := stepsOf(pattern)
		firsts := slices.Clone(steps[0].stems)
		for _, word := range steps[0].words {
			firsts = append(firsts, StemOf(word))
		}
		slices.Sort(firsts)
		for _, stem := range slices.Compact(firsts) {
			list := p.byFirst.At(stem)
			*list = append(*list, phrase[T]{value, opens, steps})
		}
	}
	return p
}

func stepsOf(pattern string) []step {
	var steps []step
	var next step
	for field := range strings.FieldsSeq(pattern) {
		if field == "*" {
			next.gap = true
			continue
		}
		for word := range strings.SplitSeq(field, "|") {
			if root, ok := strings.CutSuffix(word, "~"); ok {
				next.stems = append(next.stems, StemOf(root))
			} else if word == "#" {
				next.number = true
			} else {
				next.words = append(next.words, word)
			}
		}
		steps, next = append(steps, next), step{}
	}
	return steps
}

// Match is a pattern found at tokens[From:To].
type Match[T any] struct {
	Value    T
	From, To int
}

// In yields every match in the tokens of one sentence, leftmost first.
func (p *Phrases[T]) In(tokens []Token) iter.Seq[Match[T]] {
	return func(yield func(Match[T]) bool) {
		for i := range tokens {
			phrases := p.byFirst.Get(tokens[i].Stem)
			for k := range phrases {
				if phrases[k].opens && !OpensClause(tokens, i) {
					continue
				}
				if end, ok := matchSteps(phrases[k].steps, tokens, i); ok && !yield(Match[T]{phrases[k].value, i, end}) {
					return
				}
			}
		}
	}
}

// Opens reports whether any pattern starts with a word of this stem.
func (p *Phrases[T]) Opens(stem Stem) bool { return len(p.byFirst.Get(stem)) > 0 }

// First returns the leftmost match in the tokens of one sentence.
func (p *Phrases[T]) First(tokens []Token) (Match[T], bool) {
	for m := range p.In(tokens) {
		return m, true
	}
	return Match[T]{}, false
}

func matchSteps(steps []step, tokens []Token, at int) (end int, ok bool) {
	if len(steps) == 0 {
		return at, true
	}
	s, last := &steps[0], at
	if s.gap {
		last += maxGap
	}
	for i := at; i <= last && i < len(tokens); i++ {
		t := &tokens[i]
		if s.number && t.Kind == Number || slices.Contains(s.stems, t.Stem) || slices.Contains(s.words, t.Text) {
			if end, ok := matchSteps(steps[1:], tokens, i+1); ok {
				return end, true
			}
		}
	}
	return 0, false
}

// OpensClause reports whether tokens[i] starts its sentence, or follows a
// semicolon, a colon, a dash or an opening bracket.
func OpensClause(tokens []Token, i int) bool {
	pause := tokens[i].Pause
	return i == 0 || pause == ';' || pause == ':' || pause == '-' || pause == '('
}

// Negated reports whether a word such as "not" or "without" comes shortly
// before tokens[i] in its clause, as in "does not create, change or delete".
func Negated(tokens []Token, i int) bool {
	for k := i; k > 0 && k > i-7 && !OpensClause(tokens, k); k-- {
		switch word := tokens[k-1].Text; word {
		case "not", "never", "no", "without", "cannot", "nor", "neither", "nothing":
			return true
		case "but", "then", "so":
			return false
		default:
			if strings.HasSuffix(word, "n't") {
				return true
			}
		}
	}
	return false
}
