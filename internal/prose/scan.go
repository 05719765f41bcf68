package prose

import (
	"strings"
	"unicode/utf8"
)

const (
	// maxLabel is the most words that a label or a heading has.
	maxLabel = 6
	// maxSentence is the most that a sentence has, so that callers may compare
	// each of its words with the others.
	maxSentence = 150
)

type scanner struct {
	text          *Text
	source, lower string
	at            int

	// The sentence being read starts at token first.
	first int
	open  Sentence
	pause byte
	// heading is true on a line that starts with '#'.
	heading bool
}

func (s *scanner) run() {
	s.lineStart()
	for s.at < len(s.source) {
		switch c := s.source[s.at]; {
		case c == ' ':
			s.at++
		case isAlnum(c) || c == '_':
			s.word()
		case c == '\n':
			s.newline()
		case c >= utf8.RuneSelf:
			s.wide()
		default:
			s.punctuation(c)
		}
	}
	s.endSentence()

	// Tokens may have moved as it grew, so sentences take their slices last.
	rest := s.text.Tokens
	for i := range s.text.Sentences {
		n := len(s.text.Sentences[i].Tokens)
		s.text.Sentences[i].Tokens, rest = rest[:n:n], rest[n:]
	}
}

func (s *scanner) peek(i int) byte {
	if i < 0 || i >= len(s.source) {
		return '\n'
	}
	return s.source[i]
}

func (s *scanner) punctuation(c byte) {
	s.at++
	switch c {
	case '.', '!', '?':
		if next := s.peek(s.at); (isSpace(next) || next == '[' || next == '*' || isUpper(next) && isLower(s.peek(s.at+1)) && isLower(s.peek(s.at-2))) && !s.afterAbbreviation() {
			s.endSentence()
		}
	case ':':
		s.colon()
	case '>':
		s.tag()
	case ',', ';', '(', '/', '=', '|':
		s.pause = c
	case ')':
		if s.pause = c; s.peek(s.at-2) == '(' {
			s.pause = 0 // as in "call ping() first"
		}
	case '-':
		if isSpace(s.peek(s.at)) {
			s.pause = c
		}
	}
}

// tag reads <examples> as a heading, and drops </examples>.
func (s *scanner) tag() {
	last := len(s.text.Tokens) - 1
	if last < s.first || s.text.Tokens[last].End != s.at-1 {
		return
	}
	switch start := s.text.Tokens[last].Start; {
	case strings.HasSuffix(s.source[:start], "</"):
		s.text.Tokens = s.text.Tokens[:last]
		s.open.Label = min(s.open.Label, last-s.first)
		s.endSentence()
	case s.peek(start-1) == '<' && last == s.first:
		s.open.Label = 1
		s.endSentence()
	}
}

func (s *scanner) colon() {
	s.pause = ':'
	if n := len(s.text.Tokens) - s.first; s.open.Label == 0 && n <= maxLabel {
		s.open.Label = n
	}
}

func (s *scanner) afterAbbreviation() bool {
	if len(s.text.Tokens) == s.first {
		return false
	}
	switch s.text.Tokens[len(s.text.Tokens)-1].Text {
	case "e.g", "i.e", "eg", "ie", "vs", "approx", "incl", "cf", "u.s":
		return true
	case "etc":
		return isLower(s.peek(s.at + 1))
	}
	return false
}

// newline ends the sentence, unless the line was only wrapped.
func (s *scanner) newline() {
	breaks := 0
	for ; s.at < len(s.source) && isSpace(s.source[s.at]); s.at++ {
		if s.source[s.at] == '\n' {
			breaks++
		}
	}
	if breaks == 1 && !s.heading && s.pause != ':' && len(s.text.Tokens)-s.first > 4 && s.continues() {
		return
	}
	s.open.Introduces = s.pause == ':' && len(s.text.Tokens) > s.first
	s.endSentence()
	s.open.Breaks += breaks
	s.lineStart()
}

// continues reports whether the line starts with a lower-case word that labels nothing.
func (s *scanner) continues() bool {
	i := s.at
	for isAlnum(s.peek(i)) || s.peek(i) == '_' {
		i++
	}
	return isLower(s.peek(s.at)) && s.peek(i) != ':' && s.peek(i+1) != '(' && s.peek(i+1) != ':' && s.peek(i+1) != '-'
}

// lineStart skips a bullet, an item's number or a heading's marks.
func (s *scanner) lineStart() {
	for s.peek(s.at) == ' ' {
		s.at++
	}
	s.heading = s.peek(s.at) == '#'
	i := s.at
	for isDigit(s.peek(i)) && i < s.at+2 {
		i++
	}
	switch c := s.peek(i); {
	case i > s.at && (c == '.' || c == ')') && s.peek(i+1) == ' ', i == s.at && (c == '-' || c == '*') && s.peek(i+1) == ' ':
		s.open.Item, s.at = true, i+1
	case strings.HasPrefix(s.source[s.at:], "•"):
		s.open.Item = true
	}
}

func (s *scanner) endSentence() {
	if tokens := s.text.Tokens[s.first:]; len(tokens) > 0 {
		s.open.Tokens, s.open.Span = tokens, SpanOf(tokens)
		if s.heading && s.open.Label == 0 && len(tokens) <= maxLabel {
			s.open.Label = len(tokens)
		}
		s.text.Sentences = append(s.text.Sentences, s.open)
		s.first, s.open = len(s.text.Tokens), Sentence{}
	}
	s.pause = 0
}
