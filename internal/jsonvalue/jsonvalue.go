// Package jsonvalue works on decoded JSON whose numbers are [json.Number].
package jsonvalue

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// Equal reports whether a and b have the same canonical form, in which 1 and
// 1.0 are one number.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, Equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case json.Number:
		b, ok := b.(json.Number)
		return ok && (a == b || number(a) == number(b))
	default:
		return a == b
	}
}

// Key returns a string that is the same for values that are [Equal].
func Key(v any) string { return string(appendKey(nil, v)) }

func appendKey(dst []byte, v any) []byte {
	switch v := v.(type) {
	case map[string]any:
		dst = append(dst, '{')
		for _, key := range Keys(v) {
			dst = appendKey(appendKey(dst, key), v[key])
		}
		return append(dst, '}')
	case []any:
		dst = append(dst, '[')
		for _, item := range v {
			dst = appendKey(dst, item)
		}
		return append(dst, ']')
	case string:
		return append(append(strconv.AppendInt(append(dst, 's'), int64(len(v)), 10), ':'), v...)
	case json.Number:
		return append(append(dst, '#'), number(v)...)
	case bool:
		return strconv.AppendBool(dst, v)
	default:
		return append(dst, "null"...)
	}
}

func number(n json.Number) string {
	f, err := n.Float64()
	switch {
	case err != nil:
		return string(n)
	case f == 0:
		return "0" // also for -0
	default:
		return strconv.FormatFloat(f, 'g', -1, 64)
	}
}

// Keys returns the keys that occur in any of objects, sorted.
func Keys[V any](objects ...map[string]V) []string {
	size := 0
	for _, object := range objects {
		size += len(object)
	}
	keys := make([]string, 0, size)
	for _, object := range objects {
		keys = slices.AppendSeq(keys, maps.Keys(object))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Encode writes v as compact JSON with sorted keys, leaving <, > and & as they are.
func Encode(v any) json.RawMessage {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(v) // what was decoded from JSON always encodes
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n"))
}
