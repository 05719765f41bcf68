package volatile

import (
	"slices"
	"strings"
	"unicode"
)

// Track follows one value. Its text is Fixed[0], Spans[0], Fixed[1] and so on,
// ending in fixed text.
type Track struct {
	Place
	Fixed []string `json:"fixed"`
	Spans []Span   `json:"spans"`
}

func (t *Track) valid() bool { return len(t.Fixed) == len(t.Spans)+1 }

func (t *Track) join(value func(*Span) string) string {
	var b strings.Builder
	for i := range t.Spans {
		b.WriteString(t.Fixed[i])
		b.WriteString(value(&t.Spans[i]))
	}
	return b.String() + t.Fixed[len(t.Spans)]
}

// advance takes the value at one more check, and reports whether all that sets
// it apart from the published one is muted.
func (t *Track) advance(now leaf) (explained bool) {
	values, ok := t.match(now.text)
	if !ok || t.loosen(values) {
		t.relearn(now)
		return false
	}
	explained = true
	for i, value := range values {
		span := &t.Spans[i]
		unexpected := value != span.Last && !span.mutes(value)
		span.observe(value)
		if value != span.Published && (unexpected || span.quiet()) {
			explained = false
		}
	}
	return explained
}

// match splits text into the track's fixed text and a value of the right kind
// for each span.
func (t *Track) match(text string) (values []string, ok bool) {
	if text, ok = strings.CutPrefix(text, t.Fixed[0]); !ok {
		return nil, false
	}
	for i, span := range t.Spans {
		n := span.extent(text, t.Fixed[i+1], i == len(t.Spans)-1)
		if n < 0 || n > len(text) || text[:n] != span.Last && !span.admits(text[:n]) {
			return nil, false
		}
		values = append(values, text[:n])
		if text, ok = strings.CutPrefix(text[n:], t.Fixed[i+1]); !ok {
			return nil, false
		}
	}
	return values, text == ""
}

// extent returns how much of text is the span's, given the fixed text after it.
func (s *Span) extent(text, next string, isLast bool) int {
	switch {
	case isLast:
		return len(text) - len(next)
	case s.Kind == Time:
		return timeLength(text)
	case s.Kind == Order, s.Kind == Text && strings.HasPrefix(text, s.Last+next):
		return len(s.Last)
	}
	first := atomLength(text)
	if n := strings.Index(text[first:], next); n >= 0 {
		return first + n
	}
	return -1
}

func (s *Span) admits(value string) bool {
	return s.Kind == Text || s.Kind == Token && !isProse(value) || s.Kind == kindOf(s.Last, value)
}

// loosen turns back into fixed text each span that proves too wide for what
// varies in it. Such a span took in a real edit, which must not be muted along
// with the noise beside it.
func (t *Track) loosen(values []string) (loosened bool) {
	t.forget(func(i int) bool {
		wide := t.Spans[i].tooWideFor(values[i])
		loosened = loosened || wide
		return wide
	})
	return loosened
}

func (s *Span) tooWideFor(value string) bool {
	switch {
	case s.Kind == Time || s.Kind == Order || value == s.Last || slices.Contains(s.Samples, value):
		return false
	case s.Kind == Token && s.Muted:
		return false
	}
	finer := Track{Fixed: []string{s.Last}}
	finer.relearn(leaf{text: value})
	if s.Kind == Token {
		return isShuffle(s.Last, value) || strings.ContainsFunc(strings.Join(finer.Fixed, ""), unicode.IsLetter)
	}
	// Two sayings that differ in a word are a coincidence, and not a finer span.
	return !slices.ContainsFunc(finer.Spans, func(f Span) bool {
		return f.Kind == Text || f.Kind == Token && s.Muted && !strings.ContainsFunc(f.Last, unicode.IsDigit)
	})
}

func (t *Track) forgetQuietSpans() {
	t.forget(func(i int) bool { return t.Spans[i].quiet() && t.Spans[i].Last == t.Spans[i].Published })
}

// forget makes the chosen spans fixed text, with their last values.
func (t *Track) forget(chosen func(i int) bool) {
	var b builder
	for i, span := range t.Spans {
		if b.fixed.WriteString(t.Fixed[i]); chosen(i) {
			b.fixed.WriteString(span.Last)
		} else {
			b.add(span)
		}
	}
	b.fixed.WriteString(t.Fixed[len(t.Spans)])
	b.finish(t)
}

// builder puts a track together from left to right.
type builder struct {
	track Track
	fixed strings.Builder
}

func (b *builder) add(span Span) {
	b.track.Fixed, b.track.Spans = append(b.track.Fixed, b.fixed.String()), append(b.track.Spans, span)
	b.fixed.Reset()
}

func (b *builder) finish(t *Track) {
	b.track.Fixed = append(b.track.Fixed, b.fixed.String())
	t.Fixed, t.Spans = b.track.Fixed, b.track.Spans
}
