package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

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
	case "this", "it", "use", "do", "returns", "requires", "when", "if", "you", "always", "think", "try", "avoid", "call", sentence[0].Text:
		return true
	}
	switch {
	case class == OtherLanguage:
		return len(word) > 3
	case class == Specific:
		return false
	case afterTitle:
		return class != General && isLower(s.peek(end+1))
	}
	// A common word with a capital may also begin a name, as in "Basic Memory".
	return class == Function || next == '.' || next == ':' || next == ',' || (len(word) > 7 || class == Empty) && isLower(s.peek(end+1))
}

func (s *scanner) emit(end int, kind Kind) {
	text := s.lower[s.at:end]
	if len(text) > 4 && kind == Word && strings.IndexByte(text, "’"[0]) >= 0 {
		text = strings.ReplaceAll(text, "’", "'")
	}
	quote, stem := s.peek(s.at-1), StemOf(text)
	class := ClassOf(stem)
	if len(s.text.Tokens)-s.first == maxSentence || s.runsOn(text, class, end) {
		s.endSentence()
	}
	s.text.Tokens = append(s.text.Tokens, Token{
		Span: Span{s.at, end}, Text: text, Stem: stem, Kind: kind, Class: class, Pause: s.pause,
		Quoted:  (quote == '`' || quote == '\'' || quote == '"') && (s.peek(end) == quote || s.peek(end) == '('),
		Capital: isUpper(s.source[s.at]),
	})
	s.at, s.pause = end, 0
}
