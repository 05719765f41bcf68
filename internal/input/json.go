package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolscore/toolscore/scorer"
)

// maxValues bounds the messages, blocks or lines of JSON in one input.
const maxValues = 100_000

func errTooManyValues() error { return &scorer.LimitError{Limit: "100,000 JSON values in one file"} }

// relax returns a copy of text without what editors allow and JSON does not:
// comments, trailing commas and the odd spaces that come with pasted text.
func relax(text []byte) []byte {
	out := bytes.Clone(text)
	comma, previous := -1, byte(0)
	for i := 0; i < len(out); i++ {
		if n := ignorable(out[i:]); n > 0 {
			blank(out[i : i+n])
			i += n - 1
			continue
		}
		c := out[i]
		if (c == '}' || c == ']') && comma >= 0 {
			out[comma] = ' '
		}
		comma = -1
		if c == ',' && previous != '[' && previous != '{' {
			comma = i
		} else if c == '"' {
			i = closingQuote(out, i)
		}
		previous = c
	}
	return out
}

// ignorable returns the length of the space or comment that text starts with.
func ignorable(text []byte) int {
	if r, size := utf8.DecodeRune(text); unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1e' {
		return size
	}
	if bytes.HasPrefix(text, []byte("//")) {
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return len(line)
	}
	if bytes.HasPrefix(text, []byte("/*")) {
		comment, _, _ := bytes.Cut(text[2:], []byte("*/"))
		return min(len(text), len(comment)+4)
	}
	return 0
}

func startsAsJSON(text []byte) bool {
	kind := value{text, 0}.trimmed().kind()
	return kind == '{' || kind == '['
}

// firstJSONLine returns the offset of the first line to open an object or an
// array in its first column, or 0.
func firstJSONLine(text []byte) int {
	offset := 0
	for line := range bytes.Lines(text) {
		if opensJSON(line) && (line[0] == '{' || line[0] == '[') {
			return offset
		}
		offset += len(line)
	}
	return 0
}

// opensJSON tells the start of an object, or of an array of them, from the
// likes of "[info]".
func opensJSON(line []byte) bool {
	line = bytes.TrimSpace(line)
	if rest, isArray := bytes.CutPrefix(line, []byte("[")); isArray {
		rest = bytes.TrimSpace(rest)
		return len(rest) == 0 || rest[0] == '{' || rest[0] == ']'
	}
	return bytes.HasPrefix(line, []byte("{"))
}

// sequence splits masked into the JSON values that follow each other in it.
// Errors point into original, of which masked is a partly blanked copy.
func sequence(masked, original []byte) ([]value, error) {
	return value{masked, 0}.sequence(original)
}

func (v value) sequence(original []byte) ([]value, error) {
	var values []value
	for v = v.trimmed(); len(v.raw) > 0; {
		if len(values) == maxValues {
			return nil, errTooManyValues()
		}
		length, err := firstValue(v.raw)
		if err != nil {
			return nil, syntaxError(original, v.offset+length, err)
		}
		values = append(values, v.slice(0, length))
		// Tools copied out of an array keep the commas between them.
		if v = v.slice(length, len(v.raw)); v.kind() == ',' {
			v = v.slice(1, len(v.raw))
		}
	}
	return values, nil
}

// firstValue returns the length of the JSON value that text starts with, or
// the offset of the fault in it.
func firstValue(text []byte) (int, error) {
	dec := json.NewDecoder(bytes.NewReader(text))
	err := dec.Decode(new(json.RawMessage))
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return max(0, int(fault.Offset)-1), err
	}
	if err != nil {
		return len(text), err
	}
	return int(dec.InputOffset()), nil
}

func syntaxError(text []byte, offset int, cause error) error {
	reason := cause.Error()
	if strings.Contains(reason, "exceeded max depth") {
		return errTooDeep()
	}
	at, _ := utf8.DecodeRune(text[offset:])
	switch {
	case errors.Is(cause, io.ErrUnexpectedEOF):
		reason = "it ends too soon; the text was cut off, or a closing bracket or quote is missing"
	case strings.ContainsRune("“”„‘’", at):
		reason = `typographic quotes stand where JSON needs straight ones (")`
	case at == '\'':
		reason = "JSON needs double quotes; if Python or Node printed this, use json.dumps or JSON.stringify"
	case strings.Contains(reason, "in string literal"):
		reason = `a string holds a raw line break or control character; write it as an escape such as \n, or close the string`
	case at >= utf8.RuneSelf:
		reason = "unexpected character " + string(at)
	}
	before := text[:offset]
	return &scorer.SyntaxError{
		Line:   lineAt(text, offset),
		Column: utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1,
		Reason: reason,
	}
}
