package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/schemaref"
)

// node is a JSON value and where it stands in its tool. The zero node is an
// absent value, which is not the same as null.
type node struct {
	value   any
	pointer string
}

func (n node) present() bool { return n.pointer != "" }

func (n node) object() map[string]any {
	object, _ := n.value.(map[string]any)
	return object
}

func (n node) array() []any {
	array, _ := n.value.([]any)
	return array
}

func (n node) equal(o node) bool {
	return n.present() == o.present() && jsonvalue.Equal(n.value, o.value)
}

func (n node) json() json.RawMessage {
	if !n.present() {
		return nil
	}
	return jsonvalue.Encode(n.value)
}

// child returns a member of an object. Like every step of a comparison, it
// draws on the budget.
func (c *comparison) child(n node, key string) node {
	value, ok := n.object()[key]
	if !ok || !c.spend(len(n.pointer)+len(key)) {
		return node{}
	}
	return node{value, n.pointer + "/" + schemaref.Escape(key)}
}

func (c *comparison) elements(n node) []node {
	var nodes []node
	for i, value := range n.array() {
		if c.spend(len(n.pointer)) {
			nodes = append(nodes, node{value, n.pointer + "/" + strconv.Itoa(i)})
		}
	}
	return nodes
}

// hasProse reports whether v holds words for the model to read, as opposed to
// identifiers and numbers.
func hasProse(v any) bool {
	switch v := v.(type) {
	case string:
		return strings.ContainsFunc(v, func(r rune) bool { return unicode.IsSpace(r) || r > unicode.MaxASCII })
	case []any:
		return slices.ContainsFunc(v, hasProse)
	case map[string]any:
		for key, value := range v {
			if text, _ := value.(string); key == "description" && text != "" || hasProse(key) || hasProse(value) {
				return true
			}
		}
	}
	return false
}

// quote sets someone else's words in a message.
func quote(s string) string { return `"` + brief(s) + `"` }

func brief(s string) string {
	const limit = 60
	return plain.Line(plain.Cut(s[:min(len(s), 8*limit)], limit))
}

func show(v any) string { return brief(string(jsonvalue.Encode(v))) }

// showAll lists the first few of values.
func showAll(values []any) string {
	const limit = 5
	var shown []string
	for _, v := range values[:min(limit, len(values))] {
		shown = append(shown, show(v))
	}
	if len(values) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(values)-limit)
	}
	return strings.Join(shown, ", ")
}

// happened ends a sentence about a value.
func happened(before, after node) string {
	switch {
	case !before.present() && isScalar(after.value):
		return "was set to " + show(after.value) + "."
	case !before.present():
		return "was added."
	case !after.present():
		return "was removed."
	case isScalar(before.value) && isScalar(after.value):
		return "changed from " + show(before.value) + " to " + show(after.value) + "."
	default:
		return "changed."
	}
}

// happenedToText ends a sentence about prose, which is too long to quote.
func happenedToText(before, after node) string {
	switch {
	case before.value == nil && after.value != nil:
		return "was added."
	case after.value == nil:
		return "was removed."
	default:
		return "was rewritten."
	}
}

func isScalar(v any) bool {
	switch v := v.(type) {
	case map[string]any, []any:
		return false
	case string:
		return len(v) <= 50
	default:
		return true
	}
}
