package volatile

import (
	"hash/fnv"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// A time is one atom, so that a span which was learned from the seconds still
// fits after midnight.
var timePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		weekday = `(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?,? +)?`
		month   = `(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)`
		date    = `(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4}|` + month + ` +\d\d?(?:,? \d{4})?|\d\d? ` + month + `,? \d{4})`
		clock   = `\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?:[ \x{202f}]?[AaPp][Mm]\b)?(?:Z| ?[-+]\d\d:?\d\d)?(?: (?:UTC|GMT|[A-Z]{1,2}[SD]?T)\b(?:[-+]\d{4})?)?`
	)
	return regexp.MustCompile(`^(?:` + weekday + date + `(?:(?:T|,? +|,? at )` + clock + `(?: 20\d\d\b)?)?|` + clock + `)`)
})

var uuidPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`)
})

// timeLength returns the length of the date or time that text starts with, or 0.
func timeLength(text string) int {
	const longest = 80
	if len(text) < 4 || !isDigit(text[0]) && strings.IndexByte("ADFJMNOSTW", text[0]) < 0 {
		return 0
	}
	return len(timePattern().FindString(text[:min(len(text), longest)]))
}

// atomLength returns the length of the piece that text starts with, which no
// span may split: a time, a UUID, a number, a word, or else one character.
func atomLength(text string) int {
	if n := timeLength(text); n > 0 {
		return n
	}
	if len(text) >= 36 && text[8] == '-' && uuidPattern().MatchString(text[:36]) {
		return 36
	}
	n := 0
	for n < len(text) && (isDigit(text[n]) || isLetter(text[n]) ||
		text[n] == '.' && n > 0 && n+1 < len(text) && isDigit(text[n-1]) && isDigit(text[n+1])) {
		n++
	}
	if n == 0 {
		_, n = utf8.DecodeRuneInString(text)
	}
	return n
}

// boundaries marks the offsets of text that lie between atoms, both ends included.
func boundaries(text string) []bool {
	marks := make([]bool, len(text)+1)
	for i := 0; i < len(text); i += atomLength(text[i:]) {
		marks[i] = true
	}
	marks[len(text)] = true
	return marks
}

// bag is a hash of the atoms of text that does not depend on their order. The
// bag of two texts is the sum of theirs.
func bag(text string) (sum uint64) {
	hash := fnv.New64a()
	for text != "" {
		n := atomLength(text)
		hash.Reset()
		_, _ = hash.Write([]byte(text[:n])) // a hash never fails
		h := hash.Sum64()
		// FNV alone is too nearly linear to be summed.
		h = (h ^ h>>31) * 0x9e3779b97f4a7c15
		sum, text = sum+(h^h>>29), text[n:]
	}
	return sum
}

// isShuffle reports whether a and b have the same atoms.
func isShuffle(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	count := map[string]int{}
	for sign, text := range map[int]string{+1: a, -1: b} {
		for text != "" {
			n := atomLength(text)
			if count[text[:n]] += sign; count[text[:n]] == 0 {
				delete(count, text[:n])
			}
			text = text[n:]
		}
	}
	return len(count) == 0
}

func isTime(text string) bool { return text != "" && timeLength(text) == len(text) }

// isProse reports whether text could be several words.
func isProse(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf })
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// alphabet is a set of classes of character.
type alphabet uint8

const (
	digits alphabet = 1 << iota
	hexLetters
	otherLetters
	punctuation
	spaces
	otherScripts
)

func alphabetOf(text string) (set alphabet) {
	for i := range len(text) {
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			set |= otherScripts
		case isDigit(c) || c == '.' || c == ',' || c == '-':
			set |= digits
		case 'a' <= c|0x20 && c|0x20 <= 'f':
			set |= hexLetters
		case isLetter(c) || strings.IndexByte("+/=_", c) >= 0: // as in Base64
			set |= otherLetters | hexLetters | digits
		case c <= ' ':
			set |= spaces | punctuation
		default:
			set |= punctuation
		}
	}
	return set
}
