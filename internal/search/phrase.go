package search

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/search/terms"
)

// maxExactForms bounds the names that the corrections of several words can spell.
const maxExactForms = 16

// phrase is the words of a query.
type phrase []word

// word is one word of a query, with what else it may stand for.
type word struct {
	typed string
	// corrections are near misses of typed, and longer the words that begin with it.
	corrections, longer []string
	// parts, all together, match in place of the word.
	parts    phrase
	unspaced bool
}

// bands returns a tsquery for each band of matches, best first, or one for all of
// them. No document is in two bands. Each also requires filter, which may be empty.
func (p phrase) bands(fields []terms.Field, byRelevance bool, filter string) []string {
	exact, widest := p.exact(), p.in(fields, true)
	if !byRelevance {
		return []string{allOf(anyOf(exact, widest), filter)}
	}
	matches := []string{exact}
	for i := range fields {
		matches = append(matches, p.in(fields[:i+1], false))
	}
	bands := []string{allOf(exact, filter)}
	matches = slices.Compact(append(matches, widest))
	for i := 1; i < len(matches); i++ {
		// From the second on, each match takes in the one before it.
		bands = append(bands, allOf(matches[i], "!"+anyOf(exact, matches[i-1]), filter))
	}
	return bands
}

// exact matches a name that is the whole phrase.
func (p phrase) exact() string {
	forms := []string{""}
	for _, w := range p {
		var next []string
		for _, form := range forms {
			for _, text := range append(slices.Clone(w.corrections), w.typed) {
				next = append(next, form+text)
			}
		}
		forms = next[:min(len(next), maxExactForms)]
	}
	for i, form := range forms {
		forms[i] = terms.Exact(form)
	}
	return quote(forms)[0]
}

// in matches a document that has every word in one of fields.
func (p phrase) in(fields []terms.Field, orLonger bool) string {
	telling := slices.DeleteFunc(slices.Clone(p), func(w word) bool { return terms.Filler(w.typed) })
	if len(telling) == 0 {
		telling = p
	}
	var each []string
	for _, w := range telling {
		each = append(each, w.in(fields, orLonger))
	}
	return allOf(each...)
}

func (w word) in(fields []terms.Field, orLonger bool) string {
	if w.unspaced && w.parts != nil {
		return w.parts.in(fields, false)
	}
	forms := append([]string{w.typed}, w.corrections...)
	if orLonger {
		forms = append(forms, w.longer...)
	}
	var choices []string
	for _, form := range forms {
		for _, field := range fields {
			choices = append(choices, string(field)+terms.Stem(form))
		}
	}
	slices.Sort(choices)
	return anyOf(quote(slices.Compact(choices))[0], w.parts.in(fields, orLonger))
}

// corrected returns the phrase with its typos mended, or "" if it had none. Of
// several corrections it takes one that the first result shows.
func (p phrase) corrected(shown string) string {
	words, mended := make([]string, len(p)), false
	for i, w := range p {
		words[i] = w.typed
		if len(w.corrections) == 0 {
			continue
		}
		var stems []string
		for seen := range terms.Split(shown) {
			stems = append(stems, terms.Stem(seen.Text))
		}
		if !slices.Contains(stems, terms.Stem(w.typed)) {
			best := slices.IndexFunc(w.corrections, func(c string) bool { return strings.Contains(shown, c) })
			words[i], mended = w.corrections[max(best, 0)], true
		}
	}
	if !mended {
		return ""
	}
	return strings.Join(words, " ")
}

// quote returns, for each set of terms, a tsquery that matches any of them. A term
// holds no quote or backslash: it is a word, or a label that was checked.
func quote(sets ...[]string) []string {
	queries := make([]string, len(sets))
	for i, set := range sets {
		queries[i] = "('" + strings.Join(set, "' | '") + "')"
	}
	return queries
}

func allOf(queries ...string) string { return join(queries, " & ") }

func anyOf(queries ...string) string { return join(queries, " | ") }

// join leaves out empty queries, and is empty if they all are.
func join(queries []string, operator string) string {
	queries = slices.Compact(slices.DeleteFunc(queries, func(q string) bool { return q == "" }))
	if len(queries) < 2 {
		return strings.Join(queries, "")
	}
	return "(" + strings.Join(queries, operator) + ")"
}
