package input

import (
	"bytes"
	"encoding/json"
	"iter"
	"strings"
)

const (
	whiteSpace = " \t\r\n"
	// noBreakSpace comes with text that was copied from a web page.
	noBreakSpace = "\u00a0"
)

// value is valid JSON and its offset in the text that it came from. The zero
// value stands for one that is absent.
type value struct {
	raw    []byte
	offset int
}

func (v value) trimmed() value {
	rest := bytes.TrimLeft(v.raw, whiteSpace)
	return value{bytes.TrimRight(rest, whiteSpace), v.offset + len(v.raw) - len(rest)}
}

func (v value) slice(start, end int) value {
	return value{v.raw[start:end:end], v.offset + start}.trimmed()
}

// kind returns the first byte, which tells the JSON type, or 0 if v is absent.
func (v value) kind() byte {
	if len(v.raw) == 0 {
		return 0
	}
	return v.raw[0]
}

// present reports whether v is neither absent nor null.
func (v value) present() bool { return v.kind() != 0 && v.kind() != 'n' }

// text returns a string's content, and "" for any other type.
func (v value) text() string {
	if v.kind() != '"' {
		return ""
	}
	if bytes.IndexByte(v.raw, '\\') < 0 {
		return string(v.raw[1 : len(v.raw)-1])
	}
	var s string
	_ = json.Unmarshal(v.raw, &s) // v is valid
	return s
}

// items yields an array's elements, or an object's "key": value pairs.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.kind() != '[' && v.kind() != '{' {
			return
		}
		depth, start := 0, 1
		for i := 1; i < len(v.raw); i++ {
			switch c := v.raw[i]; {
			case c == '"':
				i = closingQuote(v.raw, i)
			case c == '{' || c == '[':
				depth++
			case depth > 0 && (c == '}' || c == ']'):
				depth--
			case depth == 0 && (c == ',' || c == '}' || c == ']'):
				if item := v.slice(start, i); item.kind() != 0 && !yield(item) {
					return
				}
				start = i + 1
			}
		}
	}
}

// members yields an object's keys and values in the order written.
func (v value) members() iter.Seq2[value, value] {
	return func(yield func(key, member value) bool) {
		if v.kind() != '{' {
			return
		}
		for pair := range v.items() {
			keyEnd := closingQuote(pair.raw, 0) + 1
			colon := keyEnd + bytes.IndexByte(pair.raw[keyEnd:], ':')
			if !yield(pair.slice(0, keyEnd), pair.slice(colon+1, len(pair.raw))) {
				return
			}
		}
	}
}

// fields indexes an object by folded key.
type fields map[string]value

func (v value) fields() fields {
	f := fields{}
	for key, member := range v.members() {
		f[fold(key.text())] = member
	}
	return f
}

// has reports whether any of the folded keys has a value.
func (f fields) has(keys ...string) bool {
	for _, key := range keys {
		if f[key].present() {
			return true
		}
	}
	return false
}

// fold makes inputSchema, input_schema and InputSchema one key.
func fold(key string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(key, "_", ""), "-", ""))
}

// closingQuote returns the index of the quote that ends the string opened at
// text[open], or len(text) if there is none.
func closingQuote(text []byte, open int) int {
	for i := open + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return len(text)
}
