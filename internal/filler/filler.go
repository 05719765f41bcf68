// Package filler tells a sentence that would suit any tool from one that says
// something of a particular tool. No list of ours could hold every empty word,
// so each word's weight is fitted to examples of both kinds.
package filler

import (
	"cmp"
	_ "embed" // the committed weights
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/toolscore/toolscore/internal/prose"
)

//go:embed words.tsv
var committed string

// The entries of [Weights] that are not words.
const (
	Base       = "(base)"
	number     = "(number)"
	identifier = "(identifier)"
)

// Likely is the odds from which a sentence is taken for filler. At lower ones,
// more real sentences are lost than padding is caught.
const Likely = 100

// unknown is the weight of a word that no example has. It is most often a term
// of the tool's own field, which is what sets real guidance apart from empty.
const unknown = -100

// Weights has what each word adds to the log odds, in hundredths, that a
// sentence is filler.
type Weights map[string]int

// TSV returns the weights in the form of words.tsv.
func (w Weights) TSV() []byte {
	b := []byte("word\tweight\n")
	for _, word := range slices.Sorted(maps.Keys(w)) {
		b = fmt.Appendf(b, "%s\t%d\n", word, w[word])
	}
	return b
}

// IsCommitted reports whether the program was built with these weights.
func (w Weights) IsCommitted() bool {
	return slices.Equal(strings.Fields(string(w.TSV())), strings.Fields(committed))
}

var table = sync.OnceValue(func() *prose.Table[int16] {
	t := new(prose.Table[int16])
	for pair := range slices.Chunk(strings.Fields(committed)[2:], 2) {
		weight, _ := strconv.Atoi(pair[1]) // a test holds the file to what a fit writes
		*t.At(prose.StemOf(pair[0])) = int16(weight)
	}
	return t
})

// Words yields what is weighed of a sentence. The words of the tool's name are
// left out, since any template can be filled with them.
func Words(tokens []prose.Token, inName func(prose.Stem) bool) iter.Seq2[string, prose.Stem] {
	return func(yield func(string, prose.Stem) bool) {
		for i := range tokens {
			t := &tokens[i]
			word, stem := t.Text, t.Stem
			switch {
			case t.Class == prose.Specific && inName(stem):
				continue
			case t.Kind == prose.Number:
				word, stem = number, prose.StemOf(number)
			case t.Kind > prose.Compound:
				word, stem = identifier, prose.StemOf(identifier)
			}
			if !yield(word, stem) {
				return
			}
		}
	}
}

// Odds returns the log odds, in hundredths, that a sentence is filler.
func Odds(tokens []prose.Token, inName func(prose.Stem) bool) int {
	t := table()
	sum := int(t.Get(prose.StemOf(Base)))
	for _, stem := range Words(tokens, inName) {
		sum += cmp.Or(int(t.Get(stem)), unknown)
	}
	return sum
}

// Leans reports whether a word is known, and commoner in filler than elsewhere.
func Leans(stem prose.Stem) bool { return table().Get(stem) > 0 }
