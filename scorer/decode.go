package scorer

import (
	"encoding/json"
	"strings"
)

// decoder turns JSON that is known to be valid, and valid UTF-8, into the values
// that encoding/json gives with UseNumber. Checking nothing again, and slicing
// strings out of text, makes it about three times as quick.
type decoder struct {
	raw  []byte
	text string // the same as raw
	at   int
}

func decodeValid(raw []byte) any {
	d := decoder{raw: raw, text: string(raw)}
	return d.value()
}

// next skips to the next token. Separators say nothing in valid JSON.
func (d *decoder) next() byte {
	for d.text[d.at] <= ' ' || d.text[d.at] == ',' || d.text[d.at] == ':' {
		d.at++
	}
	return d.text[d.at]
}

func (d *decoder) value() any {
	switch d.next() {
	case '"':
		return d.string()
	case '{':
		object := map[string]any{}
		for d.at++; d.next() != '}'; {
			key := d.string()
			object[key] = d.value()
		}
		d.at++
		return object
	case '[':
		array := []any{}
		for d.at++; d.next() != ']'; {
			array = append(array, d.value())
		}
		d.at++
		return array
	default:
		return d.literal()
	}
}

func (d *decoder) string() string {
	open, end := d.at, stringEnd(d.raw, d.at)
	d.at = end + 1
	if s := d.text[open+1 : end]; !strings.Contains(s, `\`) {
		return s
	}
	var s string
	_ = json.Unmarshal(d.raw[open:d.at], &s) // a valid string cannot fail
	return s
}

func (d *decoder) literal() any {
	start := d.at
	for d.at < len(d.text) && d.text[d.at] > ' ' && d.text[d.at] != ',' && d.text[d.at] != '}' && d.text[d.at] != ']' {
		d.at++
	}
	switch word := d.text[start:d.at]; word {
	case "null":
		return nil
	case "true", "false":
		return word == "true"
	default:
		return json.Number(word)
	}
}
