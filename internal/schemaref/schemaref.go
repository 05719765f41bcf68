// Package schemaref follows the local references of a decoded JSON Schema.
package schemaref

import (
	"net/url"
	"strconv"
	"strings"
)

// Resolve returns what a reference such as "#/$defs/Item" points at within
// root. It reports false for a dangling reference, and for a remote one, which
// is never fetched.
func Resolve(root map[string]any, ref string) (any, bool) {
	pointer, local := strings.CutPrefix(ref, "#")
	if !local || (pointer != "" && pointer[0] != '/') {
		return nil, false
	}
	if unescaped, err := url.PathUnescape(pointer); err == nil {
		pointer = unescaped
	}
	var node any = root
	for _, step := range strings.Split(pointer, "/")[1:] {
		var ok bool
		if node, ok = child(node, unescape(step)); !ok {
			return nil, false
		}
	}
	return node, true
}

func child(node any, step string) (any, bool) {
	switch node := node.(type) {
	case map[string]any:
		value, ok := node[step]
		return value, ok
	case []any:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(node) {
			return node[i], true
		}
	}
	return nil, false
}

// Escape makes key one step of a JSON pointer.
func Escape(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

func unescape(step string) string {
	return strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
}
