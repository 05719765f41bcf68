package grade

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/prose"
)

// appendQuote writes other people's words on one line, cut at a word if long.
func appendQuote(b []byte, words string) []byte {
	words = strings.ReplaceAll(words, "**", "")
	cut := len(words) > maxQuoteBytes
	if cut {
		words = prose.Head(words, maxQuoteBytes)
		if space := strings.LastIndexByte(words, ' '); space > maxQuoteBytes/2 {
			words = strings.TrimRight(words[:space], " ,;:(")
		}
	}
	if !isPlain(words) {
		words = plain.Line(words)
	}
	if b = append(b, words...); cut {
		b = append(b, "…"...)
	}
	return b
}

// isPlain reports whether text is printable ASCII with no run of spaces.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf-1 || text[i] == ' ' && i > 0 && text[i-1] == ' ' {
			return false
		}
	}
	return true
}

// safeName is a tool's or a parameter's name, fit to stand in a sentence.
func safeName(name string) string {
	if len(name) <= maxNamedRunes && isPlain(name) {
		return name
	}
	return plain.Cut(plain.Line(prose.Head(name, 4*maxNamedRunes+4)), maxNamedRunes)
}

func appendCount(b []byte, n int, noun string) []byte {
	if b = append(append(strconv.AppendInt(b, int64(n), 10), ' '), noun...); n != 1 {
		b = append(b, 's')
	}
	return b
}

// appendList writes "a, b and c", each between two of mark.
func appendList(b []byte, items []string, mark string) []byte {
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			b = append(b, " and "...)
		} else if i > 0 {
			b = append(b, ", "...)
		}
		b = append(append(append(b, mark...), item...), mark...)
	}
	return b
}
