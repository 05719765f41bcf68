// Package plain makes other people's text safe to show or store as text.
package plain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text writes control and direction-changing characters as visible escapes,
// such as \x1b, and keeps line breaks and tabs. The result is valid UTF-8 with
// no NUL, so a terminal, a feed and PostgreSQL all take it as it is.
func Text(s string) string {
	return escape(strings.ReplaceAll(s, "\r\n", "\n"))
}

// Line is [Text] on one line: each run of white space becomes one space.
func Line(s string) string {
	return escape(strings.Join(strings.Fields(s), " "))
}

// Cut shortens s to at most limit characters, ending in an ellipsis.
func Cut(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	end := 0
	for range limit - 1 {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	return strings.TrimRight(s[:end], " ") + "…"
}

// Count writes n with its noun, as in "1 tool" or "3 tools".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func escape(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !unsafe(r):
			b.WriteRune(r)
		case r < utf8.RuneSelf:
			fmt.Fprintf(&b, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	return b.String()
}

func unsafe(r rune) bool {
	switch {
	case r == '\n' || r == '\t':
		return false
	case r <= unicode.MaxLatin1:
		return unicode.IsControl(r)
	case r == '\u2028' || r == '\u2029' || r == '\ufffe' || r == '\uffff':
		return true
	case r >= 0xe0000 && r <= 0xe007f: // tag characters spell text that no one sees
		return true
	default:
		return unicode.Is(unicode.Bidi_Control, r)
	}
}
