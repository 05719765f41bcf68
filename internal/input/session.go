package input

import (
	"bytes"
	"regexp"
	"sync"
)

// parseSession reads the JSON-RPC messages of a saved event stream, a stdio
// transcript or a client's log. It returns nil, nil if text has none.
func parseSession(text []byte) (*Document, error) {
	masked, isStream := withoutEventFields(text)
	if !isStream && !bytes.Contains(text, []byte(`"jsonrpc"`)) {
		return nil, nil
	}
	var messages []value
	for offset, tries := 0, 0; ; tries++ {
		brace := bytes.IndexByte(masked[offset:], '{')
		if brace < 0 {
			break
		}
		if tries == maxValues {
			return nil, errTooManyValues()
		}
		offset += brace
		length, err := firstValue(masked[offset:])
		candidate := value{masked[offset : offset+length], offset}
		if err == nil {
			if f := candidate.fields(); f["jsonrpc"].kind() == '"' || (isStream && f.has("result", "tools")) {
				messages = append(messages, candidate)
			}
		} else if opensToolList().Match(candidate.raw) {
			// Anything else is noise, but passing over a broken page would lose tools.
			return nil, syntaxError(text, offset+length, err)
		}
		offset += max(1, length)
	}
	if len(messages) == 0 {
		return nil, nil
	}
	return gather(masked, messages)
}

var opensToolList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"tools"\s*:\s*\[`) })

// withoutEventFields blanks the "data:" that starts a line of an event
// stream, which joins a message that was sent over several lines.
func withoutEventFields(text []byte) (masked []byte, isStream bool) {
	const field = "data:"
	masked = bytes.Clone(text)
	for line := range bytes.Lines(masked) {
		if bytes.HasPrefix(line, []byte(field)) {
			blank(line[:len(field)])
			if bytes.Contains(line, []byte(noBreakSpace)) {
				copy(line, relax(line))
			}
			isStream = true
		}
	}
	return masked, isStream
}
