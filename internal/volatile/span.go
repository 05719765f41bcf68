package volatile

import (
	"math/bits"
	"slices"
)

// Kind is how a span varies.
type Kind string

// The kinds of span.
const (
	Time  Kind = "time"  // a date or a time
	Order Kind = "order" // the same items, shuffled
	Token Kind = "token" // a number, an ID or a single word
	Text  Kind = "text"  // several words
)

func kindOf(before, after string) Kind {
	switch {
	case isTime(before) && isTime(after):
		return Time
	case isShuffle(before, after):
		return Order
	case isProse(before) || isProse(after):
		return Text
	default:
		return Token
	}
}

// Span is a stretch of a value that has changed lately.
type Span struct {
	Kind Kind `json:"kind"`
	// Published is its text in the published list, and Last at the last check.
	Published string `json:"published"`
	Last      string `json:"last"`
	// Changes has a bit for each recent check at which it changed, the latest lowest.
	Changes uint32 `json:"changes"`
	Muted   bool   `json:"muted,omitempty"`
	// Samples are the latest different values of a Token or Text, and Novel
	// counts the changes since one of them last came back.
	Samples []string `json:"samples,omitempty"`
	Novel   int      `json:"novel,omitempty"`
}

const (
	maxSamples     = 16
	maxSampleBytes = 16 << 10
	// novelProse is how many new wordings in a row it takes to mute the next.
	// People do edit a sentence several times running.
	novelProse = 6
)

func publishedValue(s *Span) string { return s.Published }

func lastValue(s *Span) string { return s.Last }

// observe records the span's value at one more check.
func (s *Span) observe(value string) {
	if s.Changes <<= 1; value == s.Last {
		return
	}
	s.Changes |= 1
	s.Muted = s.Muted || bits.OnesCount32(s.Changes&0b11111) >= 3
	if s.Kind == Token || s.Kind == Text {
		s.sample(s.Last)
		if s.Novel++; slices.Contains(s.Samples, value) {
			s.Novel = 0
		}
		s.sample(value)
	}
	s.Last = value
}

func (s *Span) sample(value string) {
	s.Samples = append(slices.DeleteFunc(s.Samples, func(old string) bool { return old == value }), value)
	size := 0
	for i, sample := range slices.Backward(s.Samples) {
		if size += len(sample); len(s.Samples)-i > maxSamples || size > maxSampleBytes && len(s.Samples)-i > 3 {
			s.Samples = s.Samples[i+1:]
			return
		}
	}
}

// mutes reports whether a change to value, which is of the span's kind, can go
// unpublished.
func (s *Span) mutes(value string) bool {
	switch {
	case !s.Muted:
		return false
	case s.Kind == Time || s.Kind == Order || slices.Contains(s.Samples, value):
		return true
	case s.Kind == Text && s.Novel < novelProse:
		return false
	}
	// It takes two samples to vouch for anything, so that one odd value does
	// not open the door to more.
	var once, twice alphabet
	longEnough := 0
	for _, sample := range s.Samples {
		set := alphabetOf(sample)
		once, twice = once|set, twice|once&set
		if len(value) <= len(sample)+len(sample)/2+2 {
			longEnough++
		}
	}
	return alphabetOf(value)&^twice == 0 && longEnough >= 2
}

// quiet reports whether the span has stopped varying. One that has paused
// before, as a shuffle of two items does, is given longer.
func (s *Span) quiet() bool {
	still := bits.TrailingZeros32(s.Changes)
	pause := 0
	for rest := s.Changes >> still >> 1; rest != 0; {
		gap := bits.TrailingZeros32(rest)
		pause, rest = max(pause, gap), rest>>gap>>1
	}
	return still >= min(3+3*pause, 12)
}
