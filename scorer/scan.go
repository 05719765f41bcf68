package scorer

import (
	"bytes"
	"iter"
)

// These scans look only at brackets and strings, which makes them several
// times quicker than a decoder.

// shape counts the values in the JSON that it has checked.
type shape struct{ values int }

// check refuses JSON that is past MaxDepth, or that takes the count past
// MaxValues. data may be invalid.
func (s *shape) check(data []byte) error {
	depth := 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			i = stringEnd(data, i)
		case '{', '[':
			if depth++; depth > MaxDepth {
				return errTooDeep()
			}
			s.values++
		case ',':
			s.values++
		case '}', ']':
			depth--
		}
	}
	if s.values > MaxValues {
		return errTooManyValues()
	}
	return nil
}

// elements yields the members of a valid JSON array.
func elements(array []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		depth, start := 0, 1
		for i := 1; i < len(array); i++ {
			switch c := array[i]; {
			case c == '"':
				i = stringEnd(array, i)
			case c == '{' || c == '[':
				depth++
			case depth > 0 && (c == '}' || c == ']'):
				depth--
			case depth == 0 && (c == ',' || c == ']'):
				member := bytes.TrimSpace(array[start:i:i])
				if len(member) > 0 && !yield(member) {
					return
				}
				start = i + 1
			}
		}
	}
}

// stringEnd returns the index of the quote that closes the string opened at
// data[open], or len(data) if there is none.
func stringEnd(data []byte, open int) int {
	for i := open + 1; ; i++ {
		n := bytes.IndexByte(data[i:], '"')
		if n < 0 {
			return len(data)
		}
		i += n
		slashes := 0
		for data[i-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return i
		}
	}
}
