// Package prose splits tool descriptions and names into sentences and words,
// and finds phrases in them. It uses no regular expressions, and its work is
// linear in the length of the text.
package prose

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Span is a range of UTF-8 bytes in a text.
type Span struct{ Start, End int }

// Kind is the shape of a token.
type Kind uint8

// The kinds of token.
const (
	Word       Kind = iota // letters, as in "issue" or "doesn't"
	Number                 // starts with a digit
	Compound               // joined by hyphens, as in "read-only" or "list-issues"
	Identifier             // snake_case, camelCase or dotted
	URL
	Foreign // has letters outside ASCII; two Chinese or Japanese characters count as one
)

// Token is one word of a text.
type Token struct {
	Span
	// Text is the word with its ASCII letters in lower case.
	Text  string
	Stem  Stem
	Kind  Kind
	Class Class
	// Pause is the last of , ; : ( ) / = | or a dash (as '-') between the
	// previous word and this one, or zero.
	Pause byte
	// Quoted is true when the word stands alone in quotes or backticks.
	Quoted bool
	// Capital is true when it was written with an upper-case first letter.
	Capital bool
}

// Sentence is a sentence, a heading or an item of a list.
type Sentence struct {
	Span
	// Tokens is never empty.
	Tokens []Token
	// Label counts the opening tokens that name what follows, as "Returns" does
	// in "Returns: a list". It is len(Tokens) for a heading.
	Label int
	// Item is true for a bulleted or numbered line.
	Item bool
	// Introduces is true when it ends its line with a colon.
	Introduces bool
	// Breaks counts the line breaks before the sentence.
	Breaks int
}

// IsHeading reports whether the sentence only introduces what follows it.
func (s *Sentence) IsHeading() bool { return s.Label == len(s.Tokens) }

// Text is a parsed description.
type Text struct {
	Source    string
	Tokens    []Token
	Sentences []Sentence
}

// MaxBytes is how much of a text [Parse] reads. It is several times the
// longest description that real servers send.
const MaxBytes = 64 << 10

// Parse splits source into sentences and words.
func Parse(source string) *Text {
	t := new(Text)
	t.Reset(source)
	return t
}

// Reset is [Parse] into t's own memory. What t held before is overwritten.
func (t *Text) Reset(source string) {
	t.Source, t.Tokens, t.Sentences = source, t.Tokens[:0], t.Sentences[:0]
	source = Head(source, MaxBytes)
	if t.Tokens == nil {
		t.Tokens = make([]Token, 0, len(source)/6+4)
	}
	s := scanner{text: t, source: source, lower: lowerASCII(source)}
	s.run()
}

// Split ends sentence n before its token i, and makes the rest the next sentence.
func (t *Text) Split(n, i int) {
	first := &t.Sentences[n]
	rest := Sentence{Tokens: first.Tokens[i:], Introduces: first.Introduces}
	if first.Label > i {
		rest.Label, first.Label = first.Label-i, 0
	} else {
		head := rest.Tokens[1:min(len(rest.Tokens), 1+maxLabel)]
		rest.Label = 1 + slices.IndexFunc(head, func(t Token) bool { return t.Pause == ':' })
	}
	first.Tokens, first.Introduces = first.Tokens[:i:i], false
	first.Span, rest.Span = SpanOf(first.Tokens), SpanOf(rest.Tokens)
	t.Sentences = slices.Insert(t.Sentences, n+1, rest)
}

// Slice returns the source text of a span.
func (t *Text) Slice(s Span) string { return t.Source[s.Start:s.End] }

// SpanOf returns the span from the first of tokens to the last.
func SpanOf(tokens []Token) Span { return Span{tokens[0].Start, tokens[len(tokens)-1].End} }

// Head returns at most the first n bytes of s, and never half a character.
func Head(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// lowerASCII keeps every byte offset, which strings.ToLower does not.
func lowerASCII(s string) string {
	for i := range len(s) {
		if !isUpper(s[i]) {
			continue
		}
		var b strings.Builder
		b.Grow(len(s))
		done := 0
		for ; i < len(s); i++ {
			if isUpper(s[i]) {
				b.WriteString(s[done:i])
				b.WriteByte(s[i] + 'a' - 'A')
				done = i + 1
			}
		}
		b.WriteString(s[done:])
		return b.String()
	}
	return s
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isAlnum(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }
func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }
