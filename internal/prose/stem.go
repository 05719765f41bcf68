package prose

import "strings"

// Stem identifies a word whatever its ending: "delete", "deletes", "deleted"
// and "deleting" share one. It is a hash, so that sets of words cost no memory
// for their letters.
type Stem uint64

// StemOf returns the stem of a lower-case word.
func StemOf(word string) Stem {
	root, silentE := trimEnding(word)
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	hash := Stem(offset)
	for i := range len(root) {
		hash = (hash ^ Stem(root[i])) * prime
	}
	if silentE {
		hash = (hash ^ 'e') * prime
	}
	return hash
}

// trimEnding drops a plural or verb ending. Short roots keep their silent e,
// so that "note" is not "not".
func trimEnding(w string) (root string, silentE bool) {
	if n := len(w); n > 3 && w[n-1] == 's' && w[n-2] != 's' && w[n-2] != 'u' && w[n-2] != 'i' {
		w = strings.TrimSuffix(w[:n-1], "'")
	}
	short, cut := strings.CutSuffix(w, "ing")
	if !cut && !strings.HasSuffix(w, "eed") {
		short, cut = strings.CutSuffix(w, "ed")
	}
	if n := len(short); cut && n > 1 && strings.ContainsAny(short, "aeiouy") {
		if w = short; n <= 3 && isVowel(w[n-2]) && !isVowel(w[n-1]) && w[n-1] < 'w' {
			return w, true
		}
	}
	if n := len(w); n > 4 && w[n-1] == 'e' {
		w = w[:n-1]
	}
	if n := len(w); n > 3 && (w[n-1] == 'y' || w[n-1] == 'i' || w[n-1] == w[n-2] && isLower(w[n-1])) {
		w = w[:n-1]
	}
	return w, false
}

func isVowel(c byte) bool { return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' }

// Words is a set of words, whatever their endings.
type Words map[Stem]struct{}

// NewWords makes a set from lower-case words separated by white space.
func NewWords(list string) Words {
	set := Words{}
	for word := range strings.FieldsSeq(list) {
		set[StemOf(word)] = struct{}{}
	}
	return set
}

// Has reports whether the set has a word with this stem.
func (w Words) Has(stem Stem) bool {
	_, ok := w[stem]
	return ok
}

// Add puts stem in the set, and reports whether it is new there.
func (w Words) Add(stem Stem) bool {
	before := len(w)
	w[stem] = struct{}{}
	return len(w) > before
}

// Find returns the index of the first of tokens that is in the set, or -1.
func (w Words) Find(tokens []Token) int {
	for i := range tokens {
		if w.Has(tokens[i].Stem) {
			return i
		}
	}
	return -1
}
