// Package terms turns names and texts into the terms of the search index. What
// is stored and what is searched for both pass through it.
package terms

import (
	"maps"
	"slices"
	"strings"
)

const maxExactRunes = 100

// Field is where a word stands. It is the prefix of the word's term.
type Field string

// The fields, from the most telling to the least.
const (
	Name Field = "n:"
	// About is a server's description.
	About Field = "a:"
	// ToolNames are the names of a server's tools.
	ToolNames Field = "t:"
	Body      Field = ""
)

// Facet is something to filter by. It is the prefix of a label.
type Facet string

// The facets.
const (
	Tier   Facet = "tier:"
	Flag   Facet = "flag:"
	Smell  Facet = "smell:"
	Status Facet = "status:"
	Rule   Facet = "rule:"
	Ready  Facet = "ready:"
	// Score is a tool's TDQS, in tenths.
	Score Facet = "s:"
)

// Label returns the term for one value of the facet.
func (f Facet) Label(value string) string { return string(f) + value }

// Exact returns the term of a whole name, however its words are joined.
func Exact(words ...string) string { return "=" + head(strings.Join(words, ""), maxExactRunes) }

// Vocabulary maps words to their stems.
type Vocabulary map[string]string

// Document collects the terms of one server or tool.
type Document struct {
	// Vocabulary has the words that a typo may be corrected to. Documents may share one.
	Vocabulary Vocabulary

	terms, stems map[string]bool
}

// NewDocument returns an empty document.
func NewDocument() *Document { return &Document{Vocabulary{}, map[string]bool{}, map[string]bool{}} }

// Add adds terms as they are.
func (d *Document) Add(terms ...string) {
	for _, term := range terms {
		d.terms[term] = true
	}
}

// AddExact lets a search for exactly this name find the document first.
func (d *Document) AddExact(name string) {
	var words []string
	for word := range Split(name) {
		words = append(words, word.Text)
	}
	if len(words) > 0 {
		d.Add(Exact(words...))
	}
}

// AddText adds the words of text. A word keeps the first field that it is given,
// so add the most telling field first.
func (d *Document) AddText(field Field, text string) {
	for word := range Split(text) {
		if word.Unspaced {
			for _, r := range word.Text {
				d.addWord(field, string(r))
			}
		} else {
			d.addWord(field, word.Text)
		}
		for _, part := range word.Parts {
			d.addWord(field, part)
		}
	}
}

func (d *Document) addWord(field Field, word string) {
	if field != Name && Filler(word) {
		return
	}
	stem := Stem(word)
	if Spellable(word) {
		d.Vocabulary[word] = stem
	}
	if !d.stems[stem] {
		d.stems[stem], d.terms[string(field)+stem] = true, true
	}
}

// Words counts the distinct words so far.
func (d *Document) Words() int { return len(d.stems) }

// Terms returns the terms, sorted.
func (d *Document) Terms() []string { return slices.Sorted(maps.Keys(d.terms)) }
