package ui

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// TierClass is the CSS class that gives an element the color of a score's tier.
func TierClass(score scorer.Score) string { return "tier-" + string(score.Tier()) }

// Sentence makes an error's text fit to stand alone.
func Sentence(text string) string {
	text = plain.Line(text)
	if text == "" {
		return ""
	}
	// A first word such as a host name or a JSON key keeps its case.
	word, _, _ := strings.Cut(text, " ")
	if !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}

// Number writes n with its thousands set apart.
func Number[N int | int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Count writes n with its noun, as in "1 tool" or "5,000 tools".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Date writes t's day in UTC.
func Date(t time.Time) string { return t.UTC().Format("Jan 2, 2006") }

// Stamp writes t to the minute.
func Stamp(t time.Time) string { return t.UTC().Format("Jan 2, 2006, 15:04 UTC") }

// Ago writes how long before now t was, or its date once that is over a month.
func Ago(t, now time.Time) string {
	const day = 24 * time.Hour
	switch age := now.Sub(t); {
	case age < -time.Minute || age > 30*day:
		return Date(t)
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return plain.Count(int(age/time.Minute), "minute") + " ago"
	case age < 2*day:
		return plain.Count(int(age/time.Hour), "hour") + " ago"
	default:
		return plain.Count(int(age/day), "day") + " ago"
	}
}
