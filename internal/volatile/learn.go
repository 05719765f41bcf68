package volatile

import (
	"slices"

	"github.com/toolscore/toolscore/scorer/diff"
)

// maxSpans bounds a track. Past it the rest is fixed text, so never muted.
const maxSpans = 100

// cell is a stretch of the last text, and what stands there in the new one.
type cell struct{ oldStart, oldEnd, newStart, newEnd int }

// placed is a span, and where it stands in the last text.
type placed struct {
	Span
	start, end int
}

// relearn lays the track out afresh for a text that it does not fit. Spans
// that are still there keep their past.
func (t *Track) relearn(now leaf) {
	before, after := t.join(lastValue), now.text
	var spans []placed
	at := 0
	for i, span := range t.Spans {
		at += len(t.Fixed[i]) + len(span.Last)
		spans = append(spans, placed{span, at - len(span.Last), at})
	}
	cells := []cell{{0, len(before), 0, len(after)}}
	if !now.isArray {
		cells = joinShuffles(changedCells(before, after, spans), before, after)
	}

	var b builder
	at = 0
	for _, c := range cells[:min(len(cells), maxSpans)] {
		var past []Span
		for ; len(spans) > 0 && spans[0].end <= c.oldEnd; spans = spans[1:] {
			if spans[0].start >= c.oldStart {
				past = append(past, spans[0].Span)
			}
		}
		was := before[c.oldStart:c.oldEnd]
		start, end := narrow(after, c, was, past)
		kind := kindOf(was, after[start:end])
		if now.isArray {
			kind = Order
		}
		b.fixed.WriteString(after[at:start])
		b.add(succeed(past, kind, was, after[start:end]))
		at = end
	}
	b.fixed.WriteString(after[at:])
	b.finish(t)
}

// succeed returns the span that takes the place of past.
func succeed(past []Span, kind Kind, was, value string) Span {
	span := Span{Kind: kind, Last: was}
	if len(past) == 1 && past[0].Last == was && (was == value || past[0].admits(value)) {
		span = past[0]
	} else {
		for _, p := range past {
			if p.Kind == kind {
				span.Changes, span.Muted, span.Novel = span.Changes|p.Changes, span.Muted || p.Muted, max(span.Novel, p.Novel)
			}
		}
	}
	span.observe(value)
	span.Published = value
	return span
}

// narrow returns the part of a cell that its span goes on in. That is all of
// it, unless words were put right beside a time or a token.
func narrow(after string, c cell, was string, past []Span) (start, end int) {
	value := after[c.newStart:c.newEnd]
	if len(past) != 1 || past[0].Last != was || past[0].Kind == Text || past[0].Kind == Order || !isProse(value) {
		return c.newStart, c.newEnd
	}
	for i, n := 0, 0; i < len(value); i += n {
		n = atomLength(value[i:])
		if atom := value[i : i+n]; (isDigit(atom[0]) || n > 1) && past[0].admits(atom) && (past[0].Kind == Time || alphabetOf(atom) == alphabetOf(was)) {
			return c.newStart + i, c.newStart + i + n
		}
	}
	return c.newStart, c.newEnd
}

// changedCells aligns two texts, and returns the cells that differ or hold a
// span. No cell splits an atom or a span.
func changedCells(before, after string, spans []placed) []cell {
	oldCuts, newCuts := boundaries(before), boundaries(after)
	inSpan := make([]bool, len(before))
	for _, s := range spans {
		for i := s.start; i < s.end; i++ {
			inSpan[i], oldCuts[i] = true, oldCuts[i] && i == s.start
		}
	}
	var cells []cell
	var c cell
	cut := func(i, k int) {
		c.oldEnd, c.newEnd = i, k
		// A word diff folds a lone space into the change beside it.
		if i > c.oldStart && k > c.newStart && before[i-1] == ' ' && after[k-1] == ' ' && !inSpan[i-1] {
			c.oldEnd, c.newEnd = i-1, k-1
		}
		if before[c.oldStart:i] != after[c.newStart:k] || slices.Contains(inSpan[c.oldStart:i], true) {
			cells = append(cells, c)
		}
		c = cell{oldStart: i, newStart: k}
	}
	i, k := 0, 0
	for _, piece := range diff.Words(before, after) {
		for n := 0; piece.Op == diff.Equal && n <= len(piece.Text); n++ {
			if oldCuts[i+n] && newCuts[k+n] {
				cut(i+n, k+n)
			}
		}
		if piece.Op != diff.Insert {
			i += len(piece.Text)
		}
		if piece.Op != diff.Delete {
			k += len(piece.Text)
		}
	}
	cut(i, k)
	return cells
}

// joinShuffles makes one cell of each run whose atoms only changed places.
func joinShuffles(cells []cell, before, after string) []cell {
	// Such a run starts and ends where the balance of atoms is the same.
	balance := make([]uint64, len(cells)+1)
	for i, c := range cells {
		balance[i+1] = balance[i] + bag(after[c.newStart:c.newEnd]) - bag(before[c.oldStart:c.oldEnd])
	}
	ends, next := make([]int, len(cells)), map[uint64]int{}
	for i := range slices.Backward(cells) {
		next[balance[i+1]] = i
		ends[i] = max(i, next[balance[i]])
	}
	var joined []cell
	for i := 0; i < len(cells); i = ends[i] + 1 {
		first, last := cells[i], cells[ends[i]]
		joined = append(joined, cell{first.oldStart, last.oldEnd, first.newStart, last.newEnd})
	}
	return joined
}
