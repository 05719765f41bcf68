// Package volatile finds the parts of a tool list that differ at nearly every
// check, such as a time stamp or a shuffled default, so that they can be muted.
//
// It follows spans within strings, numbers, and the order of arrays. A span is
// muted after it has changed at three of five checks, and then only for values
// like those it has had. Any other difference is to be published at once. When
// a span stops varying, its last value is published and it is forgotten.
package volatile

import (
	"slices"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// State is what is remembered of one server between checks. The zero value is
// ready to use. Its JSON is stored, so fields may only be added.
type State struct {
	Tracks []Track `json:"tracks,omitempty"`
}

// These bound a State and the work of a check. What is past them is never muted.
const (
	maxValueBytes = 64 << 10
	maxTotalBytes = 4 << 20
	// trackBytes is what a track counts for beside its text.
	trackBytes = 200
)

// Empty reports whether nothing is being followed.
func (s *State) Empty() bool { return len(s.Tracks) == 0 }

// Observe takes a check whose list differs from the published one. It reports
// true if all the difference is muted. Otherwise the caller must publish seen.
func (s *State) Observe(published, seen *scorer.List) (muted bool) {
	if published == nil {
		*s = State{}
		return false
	}
	before, after := index(published), index(seen)
	changed, reshaped := differences(before, after)
	muted = !reshaped && len(changed) > 0

	room := maxTotalBytes
	fits := func(value leaf) bool {
		if len(value.text) > maxValueBytes {
			return false
		}
		room -= trackBytes + len(value.text)
		return room >= 0
	}
	tracked := make(map[Place]bool, len(s.Tracks))
	kept := s.Tracks[:0]
	for _, track := range s.Tracks {
		now, ok := after.leaf(track.Place)
		if !ok || !track.valid() || !fits(now) {
			continue
		}
		// The caller may have failed to publish what it was last told to.
		was, _ := before.leaf(track.Place)
		inStep := was.text == track.join(publishedValue)
		if explained := track.advance(now); was.text != now.text && (!explained || !inStep) {
			muted = false
		}
		tracked[track.Place], kept = true, append(kept, track)
	}
	s.Tracks = kept

	for _, place := range changed {
		if tracked[place] {
			continue
		}
		was, _ := before.leaf(place)
		now, _ := after.leaf(place)
		if muted = false; len(was.text) <= maxValueBytes && fits(now) {
			track := Track{Place: place, Fixed: []string{was.text}}
			track.relearn(now)
			s.Tracks = append(s.Tracks, track)
		}
	}
	s.settle(func(t *Track) bool {
		was, _ := before.leaf(t.Place)
		return !muted || was.text == t.join(lastValue)
	})
	return muted
}

// Steady takes a check whose list equals the published one.
func (s *State) Steady() {
	s.Tracks = slices.DeleteFunc(s.Tracks, func(t Track) bool { return !t.valid() })
	for _, track := range s.Tracks {
		for i := range track.Spans {
			track.Spans[i].observe(track.Spans[i].Published)
		}
	}
	s.settle(func(*Track) bool { return true })
}

// settle notes which tracks now stand published as last seen, and forgets the
// spans that have stopped varying.
func (s *State) settle(isPublished func(*Track) bool) {
	for i := range s.Tracks {
		track := &s.Tracks[i]
		if isPublished(track) {
			for k := range track.Spans {
				track.Spans[k].Published = track.Spans[k].Last
			}
		}
		track.forgetQuietSpans()
	}
	if s.Tracks = slices.DeleteFunc(s.Tracks, func(t Track) bool { return len(t.Spans) == 0 }); s.Empty() {
		s.Tracks = nil
	}
}

// Part is a muted span, for display. Its text is the server's own, shortened.
type Part struct {
	// Tool is empty for the server's instructions, whose Pointer is "/instructions".
	Tool    string `json:"tool"`
	Pointer string `json:"pointer"`
	// Sample is the latest value, and Before and After the text around it.
	Before string `json:"before"`
	Sample string `json:"sample"`
	After  string `json:"after"`
}

// Parts returns what is muted. A server that has any is volatile.
func (s *State) Parts() []Part {
	const context, sample = 60, 200
	var parts []Part
	for _, track := range s.Tracks {
		for i, span := range track.Spans {
			if !span.Muted || !track.valid() {
				continue
			}
			before := []rune(track.Fixed[i])
			if len(before) > context {
				before = append([]rune{'…'}, before[len(before)-context+1:]...)
			}
			parts = append(parts, Part{track.Tool, track.Pointer, string(before), plain.Cut(span.Last, sample), plain.Cut(track.Fixed[i+1], context)})
		}
	}
	return parts
}
