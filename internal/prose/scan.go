package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLabel is the most words that a label or a heading has.
const maxLabel = 6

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
		if next := s.peek(s.at); (isSpace(next) || next == '[' || next == '*') && !s.afterAbbreviation() {
			s.endSentence()
		}
	case ':':
		s.colon()
	case ',', ';', '(', ')', '/', '=', '|':
		s.pause = c
	case '-':
		if isSpace(s.peek(s.at)) {
			s.pause = c
		}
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

// wide reads a character outside ASCII.
func (s *scanner) wide() {
	r, size := utf8.DecodeRuneInString(s.source[s.at:])
	switch {
	case isIdeograph(r):
		end := s.at + size
		if next, size := utf8.DecodeRuneInString(s.source[end:]); isIdeograph(next) {
			end += size
		}
		s.emit(end, Foreign)
		return
	case unicode.IsLetter(r):
		s.word()
		return
	case r == '。' || r == '！' || r == '？':
		s.endSentence()
	case r == '：':
		s.colon()
	case r == '，' || r == '、':
		s.pause = ','
	case r == '—' || r == '–' || r == '→':
		s.pause = '-'
	}
	s.at += size
}

// isIdeograph reports whether r is of a script written without spaces.
func isIdeograph(r rune) bool {
	return 0x3040 <= r && r <= 0x30ff || 0x3400 <= r && r <= 0x9fff || 0x0e00 <= r && r <= 0x0e7f
}

func (s *scanner) word() {
	i, kind := s.at, Word
	if isDigit(s.source[i]) {
		kind = Number
	}
	for i < len(s.source) {
		if isLower(s.source[i]) {
			i++
			continue
		}
		size, shape := s.inner(i)
		if size == 0 {
			break
		}
		if kind != Number {
			kind = max(kind, shape)
		}
		i += size
	}
	if s.peek(i) == ':' && strings.HasPrefix(s.source[i:], "://") {
		for kind = URL; !isSpace(s.peek(i)) && s.source[i] < utf8.RuneSelf; {
			i++
		}
		i = s.at + len(strings.TrimRight(s.source[s.at:i], ".,;)'\"`"))
	}
	s.emit(i, kind)
}

// inner returns the size of the character at i if it belongs to the word being
// read, and the kind of word that it makes.
func (s *scanner) inner(i int) (int, Kind) {
	switch c := s.source[i]; {
	case isUpper(c) && isLower(s.peek(i-1)) && isLower(s.source[s.at]), c == '_':
		return 1, Identifier
	case isAlnum(c), c == '\'' && isLower(s.peek(i+1)):
		return 1, Word
	case c == '-' && isAlnum(s.peek(i+1)):
		return 1, Compound
	case c == '.' && (isLower(s.peek(i+1)) || isDigit(s.peek(i+1))):
		return 1, Identifier
	case c < utf8.RuneSelf:
		return 0, Word
	}
	r, size := utf8.DecodeRuneInString(s.source[i:])
	switch {
	case r == '’' && isLower(s.peek(i+size)):
		return size, Word
	case (unicode.IsLetter(r) || unicode.IsMark(r)) && !isIdeograph(r):
		return size, Foreign
	}
	return 0, Word
}

// runsOn reports whether a word that ends at end starts a sentence although no
// period ended the last, as in "Lists pets Use it to...".
func (s *scanner) runsOn(word string, class Class, end int) bool {
	sentence := s.text.Tokens[s.first:]
	if !isUpper(s.source[s.at]) || s.peek(s.at-1) != ' ' || s.pause != 0 || s.heading || len(sentence) < 2 ||
		!isLower(s.peek(s.at+1)) || sentence[len(sentence)-1].Class == Function {
		return false
	}
	next, afterTitle := s.peek(end), sentence[len(sentence)-1].Capital
	switch word {
	case "this", "it", "use", "do", "returns", "requires", "when", "if", "you", "always", sentence[0].Text:
		return true
	}
	return class == OtherLanguage && len(word) > 3 || !afterTitle && (class == Function || class != Specific && (next == '.' || next == ':' || next == ','))
}

func (s *scanner) emit(end int, kind Kind) {
	text := s.lower[s.at:end]
	if len(text) > 4 && kind == Word && strings.IndexByte(text, "’"[0]) >= 0 {
		text = strings.ReplaceAll(text, "’", "'")
	}
	quote, stem := s.peek(s.at-1), StemOf(text)
	class := ClassOf(stem)
	if s.runsOn(text, class, end) {
		s.endSentence()
	}
	s.text.Tokens = append(s.text.Tokens, Token{
		Span: Span{s.at, end}, Text: text, Stem: stem, Kind: kind, Class: class, Pause: s.pause,
		Quoted:  (quote == '`' || quote == '\'' || quote == '"') && (s.peek(end) == quote || s.peek(end) == '('),
		Capital: isUpper(s.source[s.at]),
	})
	s.at, s.pause = end, 0
}
