package diff

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Op says what happened to a [Span].
type Op string

// The three things that can happen to text.
const (
	Equal  Op = "equal"
	Delete Op = "delete"
	Insert Op = "insert"
)

// Span is a stretch of text in a word diff.
type Span struct {
	Op   Op     `json:"op"`
	Text string `json:"text"`
}

// Words compares two texts word by word, and character by character in scripts
// that are written without spaces. The Equal and Delete spans spell before, and
// the Equal and Insert spans spell after.
//
// Its cost is bounded: texts with very many differences are compared by
// sentence, and failing that, shown as one replacement.
func Words(before, after string) []Span {
	var b spanBuilder
	head, tail := sharedEnds(before, after)
	was, now := before[head:len(before)-tail], after[head:len(after)-tail]
	b.add(Equal, before[:head])
	if len(was)+len(now) > maxAligned ||
		!b.align(split(was, wordEnd), split(now, wordEnd)) && !b.align(split(was, sentenceEnd), split(now, sentenceEnd)) {
		b.add(Delete, was)
		b.add(Insert, now)
	}
	b.add(Equal, before[len(before)-tail:])
	return b.finish()
}

// maxAligned is the most bytes that are split into words, which takes many
// times their own memory.
const maxAligned = 1 << 20

// sharedEnds returns how many bytes of whole words a and b start with, and end with.
func sharedEnds(a, b string) (head, tail int) {
	for head < len(a) {
		n := wordEnd(a[head:])
		if !strings.HasPrefix(b[head:], a[head:head+n]) || wordEnd(b[head:]) != n {
			break
		}
		head += n
	}
	for n := 1; n <= min(len(a), len(b))-head && a[len(a)-n] == b[len(b)-n]; n++ {
		if c := a[len(a)-n]; c == ' ' || c == '\n' {
			tail = n
		}
	}
	return head, tail
}

func split(text string, end func(string) int) []string {
	var pieces []string
	for text != "" {
		n := end(text)
		pieces, text = append(pieces, text[:n]), text[n:]
	}
	return pieces
}

// wordEnd returns the length of the word, the white space or the single other
// character that text starts with.
func wordEnd(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	continues := unicode.IsMark
	if unicode.IsSpace(first) {
		continues = unicode.IsSpace
	} else if inWord(first) {
		continues = inWord
	}
	return len(text) - len(strings.TrimLeftFunc(text[size:], continues))
}

func inWord(r rune) bool {
	if r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
		return false
	}
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func sentenceEnd(text string) int {
	i := strings.IndexAny(text, ".\n。")
	if i < 0 {
		return len(text)
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	return i + size
}

// align adds a shortest edit script from a to b, by Myers's algorithm. It adds
// nothing and reports false if that would cost too much.
func (s *spanBuilder) align(a, b []string) bool {
	const maxEdits = 1500
	if len(a) == 0 || len(b) == 0 {
		s.add(Delete, a...)
		s.add(Insert, b...)
		return true
	}
	steps := 4_000_000 + 8*(len(a)+len(b))
	// rows[d][i] is how far into a one gets with d edits, i of them deletions.
	var rows [][]int32
	for d := 0; d <= maxEdits && steps > 0; d++ {
		row := make([]int32, d+1)
		rows = append(rows, row)
		for i := range row {
			x, _ := stepBack(rows, d, i)
			start := x
			for y := x - (2*i - d); x < len(a) && y < len(b) && a[x] == b[y]; y++ {
				x++
			}
			row[i], steps = int32(x), steps-1-(x-start)
			if x == len(a) && x-(2*i-d) == len(b) {
				s.trace(rows, i, a, b)
				return true
			}
		}
	}
	return false
}

// stepBack returns where in a the last edit of rows[d][i] ends, and what it was.
func stepBack(rows [][]int32, d, i int) (x int, op Op) {
	switch {
	case d == 0:
		return 0, Equal
	case i == 0 || i < d && rows[d-1][i-1] < rows[d-1][i]:
		return int(rows[d-1][i]), Insert
	default:
		return int(rows[d-1][i-1]) + 1, Delete
	}
}

func (s *spanBuilder) trace(rows [][]int32, i int, a, b []string) {
	type step struct {
		op     Op
		pieces []string
	}
	var steps []step
	for d, row := range slices.Backward(rows) {
		x, op := stepBack(rows, d, i)
		steps = append(steps, step{Equal, a[x:row[i]]})
		if y := x - (2*i - d); op == Insert {
			steps = append(steps, step{Insert, b[y-1 : y]})
		} else if op == Delete {
			steps, i = append(steps, step{Delete, a[x-1 : x]}), i-1
		}
	}
	for _, st := range slices.Backward(steps) {
		s.add(st.op, st.pieces...)
	}
}

// spanBuilder joins pieces into spans. A rewritten phrase comes out as one
// deletion and one insertion, though the spaces within it match.
type spanBuilder struct {
	spans                    []Span
	deleted, inserted, equal strings.Builder
}

func (s *spanBuilder) add(op Op, pieces ...string) {
	for _, piece := range pieces {
		if op == Equal || piece == "" {
			s.equal.WriteString(piece)
			continue
		}
		if gap := s.equal.String(); gap == " " && s.deleted.Len()+s.inserted.Len() > 0 {
			s.deleted.WriteString(gap)
			s.inserted.WriteString(gap)
			s.equal.Reset()
		} else if gap != "" {
			s.finish()
		}
		if op == Delete {
			s.deleted.WriteString(piece)
		} else {
			s.inserted.WriteString(piece)
		}
	}
}

// finish moves what is pending into spans, and returns them.
func (s *spanBuilder) finish() []Span {
	for _, span := range []Span{{Delete, s.deleted.String()}, {Insert, s.inserted.String()}, {Equal, s.equal.String()}} {
		if span.Text != "" {
			s.spans = append(s.spans, span)
		}
	}
	*s = spanBuilder{spans: s.spans}
	return s.spans
}
