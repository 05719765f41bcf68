package search

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/search/terms"
)

// These bound the work of one query.
const (
	maxWords       = 10
	maxParts       = 10
	maxTypos       = 3
	maxCorrections = 4
	maxLonger      = 4
)

// read splits text into words, and corrects those that the registry has never
// seen. If loose, it corrects the others too.
func (x *Index) read(ctx context.Context, text string, loose bool) (phrase, error) {
	var p phrase
	for found := range terms.Split(text) {
		w := word{typed: found.Text, unspaced: found.Unspaced}
		for _, part := range found.Parts[:min(len(found.Parts), maxParts)] {
			w.parts = append(w.parts, word{typed: part})
		}
		if p = append(p, w); len(p) == maxWords {
			break
		}
	}
	words := p.spellable()
	if len(words) == 0 {
		return p, nil
	}
	stems := make([]string, len(words))
	for i, w := range words {
		stems[i] = terms.Stem(w.typed)
	}
	known, err := x.db.KnownStems(ctx, stems)
	if err != nil {
		return nil, err
	}
	typos := 0
	for i, w := range words {
		if w.longer, err = x.longer(ctx, w.typed); err != nil {
			return nil, err
		}
		if seen := slices.Contains(known, stems[i]); typos < maxTypos && (loose || !seen && len(w.longer) == 0 || !seen && len(words) > 1) {
			typos++
			if w.corrections, err = x.correct(ctx, w.typed, !seen); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

func (p phrase) spellable() (words []*word) {
	for i := range p {
		if w := &p[i]; w.parts != nil {
			words = append(words, w.parts.spellable()...)
		} else if terms.Spellable(w.typed) && !terms.Filler(w.typed) {
			words = append(words, w)
		}
	}
	return words[:min(len(words), maxWords)]
}

// longer returns the shortest words that begin with prefix and are not forms of it.
func (x *Index) longer(ctx context.Context, prefix string) ([]string, error) {
	words, err := x.db.WordsStartingWith(ctx, prefix)
	slices.SortStableFunc(words, func(a, b string) int { return len(a) - len(b) })
	seen := map[string]bool{terms.Stem(prefix): true}
	words = slices.DeleteFunc(words, func(w string) bool {
		stem := terms.Stem(w)
		repeat := seen[stem]
		seen[stem] = true
		return repeat
	})
	return words[:min(len(words), maxLonger)], err
}

// correct returns the known words that are nearest to typo. One slip is found by
// trying every one, which is exact and quick. Two, if far is set, or a slip in
// another alphabet, are found by trigrams.
func (x *Index) correct(ctx context.Context, typo string, far bool) ([]string, error) {
	words, err := x.db.KnownWords(ctx, slips(typo))
	length := utf8.RuneCountInString(typo)
	if err == nil && len(words) == 0 && far && length > 3 {
		allowed := min(2, length/3)
		words, err = x.db.SimilarWords(ctx, typo)
		words = slices.DeleteFunc(words, func(w string) bool { return distance(typo, w) > allowed })
	}
	// Swapped and dropped letters are the likeliest slips.
	slices.SortStableFunc(words, func(a, b string) int {
		return cmp.Or(distance(typo, a)-distance(typo, b), lettersMissing(typo, a)-lettersMissing(typo, b))
	})
	words = slices.Compact(words)
	return words[:min(len(words), maxCorrections)], err
}

// slips returns every word that is one deletion, swap, insertion or replacement away.
func slips(word string) []string {
	var all []string
	runes := []rune(word)
	for i := range len(runes) + 1 {
		before, rest := string(runes[:i]), runes[i:]
		if len(rest) > 1 {
			all = append(all, before+string(rest[1])+string(rest[0])+string(rest[2:]))
		}
		if len(rest) > 0 {
			all = append(all, before+string(rest[1:]))
		}
		for letter := 'a'; letter <= 'z'; letter++ {
			all = append(all, before+string(letter)+string(rest))
			if len(rest) > 0 {
				all = append(all, before+string(letter)+string(rest[1:]))
			}
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(slip string) bool { return slip == word })
}

// lettersMissing counts the letters of typo that word lacks.
func lettersMissing(typo, word string) (n int) {
	have := []rune(word)
	for _, r := range typo {
		if i := slices.Index(have, r); i >= 0 {
			have = slices.Delete(have, i, i+1)
		} else {
			n++
		}
	}
	return n
}

// distance counts the slips between two words, a swap of neighbors as one.
func distance(from, to string) int {
	a, b := []rune(from), []rune(to)
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(previous[j], row[j-1], previous[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = previous[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
