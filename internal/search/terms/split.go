package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"

	"github.com/toolscore/toolscore/internal/prose"
)

const maxWordRunes = 48

// Word is a run of letters and digits, in lower case and without Latin accents.
type Word struct {
	Text string
	// Parts are the words of one written in camelCase, or the pairs of
	// characters of one in a script that has no spaces.
	Parts []string
	// Unspaced is true for the latter, whose Text may be a whole sentence.
	Unspaced bool
}

// Split returns the words of a name or a text.
func Split(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		text, start, inUnspaced := fold(text)+" ", -1, false
		for i, r := range text {
			letter := unicode.IsLetter(r) || unicode.IsDigit(r) || start >= 0 && unicode.IsMark(r)
			if start >= 0 && (!letter || unspaced(r) != inUnspaced) {
				if !yield(wordOf(text[start:i], inUnspaced)) {
					return
				}
				start = -1
			}
			if letter && start < 0 {
				start, inUnspaced = i, unspaced(r)
			}
		}
	}
}

func wordOf(run string, unspaced bool) Word {
	if unspaced {
		word, runes := Word{Text: run, Unspaced: true}, []rune(run)
		for i := 1; i < len(runes); i++ {
			word.Parts = append(word.Parts, string(runes[i-1:i+1]))
		}
		return word
	}
	run = head(run, maxWordRunes)
	word := Word{Text: strings.ToLower(run)}
	if word.Text != run {
		if parts := prose.SplitName(run); len(parts) > 1 {
			for _, part := range parts {
				word.Parts = append(word.Parts, strings.ToLower(part))
			}
		}
	}
	return word
}

func unspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// fold makes look-alike forms of a letter one, and drops the accents of Latin letters.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	latin := false
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			latin = unicode.Is(unicode.Latin, r)
		} else if latin {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

func head(text string, runes int) string {
	for i := range text {
		if runes--; runes < 0 {
			return text[:i]
		}
	}
	return text
}

// Stem is the form in which a word is stored and looked up. Rows that are
// already stored do not follow a change to it.
func Stem(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	return english.Stem(word, true)
}

// Filler reports whether a word says too little to search for.
func Filler(word string) bool {
	switch word {
	case "a", "an", "and", "are", "as", "at", "be", "by", "can", "do", "for", "from", "how", "i", "if", "in", "is", "it",
		"its", "my", "of", "or", "that", "the", "this", "to", "with", "you", "your":
		return true
	default:
		return false
	}
}

// Spellable reports whether a word can be a typo, or the correction of one.
func Spellable(word string) bool {
	length := utf8.RuneCountInString(word)
	return length >= 3 && length <= 32 && !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsDigit(r) || unspaced(r) })
}
