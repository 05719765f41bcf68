package schematable

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/plain"
)

// Example makes up arguments for an input schema: its required properties, each
// with a value that the schema offers, or else a placeholder such as "<path>".
func Example(schema map[string]any) map[string]any {
	w := &walker{root: schema}
	return w.object(w.open(schema, []string{"#"}), 0)
}

func (w *walker) object(n *node, depth int) map[string]any {
	object := map[string]any{}
	if branches := n.branches(); len(branches) > 0 && depth < maxDepth {
		first := w.open(branches[0], n.refs)
		maps.Copy(n.properties, first.properties)
		n.required, n.refs = append(n.required, first.required...), first.refs
	}
	for _, name := range n.required {
		if w.steps += maxSteps / maxRows; depth >= maxDepth || w.spent() {
			break
		}
		object[name] = w.example(w.open(n.properties[name], n.refs), name, depth+1)
	}
	return object
}

func (w *walker) example(n *node, name string, depth int) any {
	for _, offers := range [][]any{list(n.keywords["examples"]), {n.keywords["default"]}, n.values()} {
		if len(offers) > 0 && offers[0] != nil {
			w.steps += len(jsonvalue.Encode(offers[0]))
			return offers[0]
		}
	}
	types := slices.DeleteFunc(n.types(), func(name string) bool { return name == "null" })
	if depth >= maxDepth || n.stop != "" {
		return map[string]any{}
	}
	if len(types) == 0 {
		if branches := n.branches(); len(branches) > 0 {
			return w.example(w.open(branches[0], n.refs), name, depth+1)
		}
		return placeholder(n, name)
	}
	switch types[0] {
	case "object":
		return w.object(n, depth)
	case "array":
		return w.array(n, name, depth)
	case "integer", "number":
		return number(n)
	case "boolean":
		return false
	default:
		return placeholder(n, name)
	}
}

func (w *walker) array(n *node, name string, depth int) []any {
	places := n.tuple()
	if items, ok := n.keywords["items"].(map[string]any); ok && len(places) == 0 {
		places = []any{items}
	}
	array := []any{}
	for _, place := range places {
		if item := w.open(place, n.refs); item.stop == "" && !w.spent() {
			w.steps += maxSteps / maxRows
			array = append(array, w.example(item, name, depth+1))
		}
	}
	return array
}

// number returns 1, or the bound that rules it out.
func number(n *node) float64 {
	value := 1.0
	bound := func(key string) (float64, bool) {
		text, _ := n.keywords[key].(json.Number)
		f, err := text.Float64()
		return f, err == nil
	}
	if high, ok := bound("maximum"); ok {
		value = min(value, high)
	}
	if low, ok := bound("minimum"); ok {
		value = max(value, low)
	}
	if low, ok := bound("exclusiveMinimum"); ok && value <= low {
		value = low + 1
	}
	return value
}

func placeholder(n *node, name string) string {
	switch n.text("format") {
	case "date":
		return "2026-01-31"
	case "date-time":
		return "2026-01-31T09:00:00Z"
	case "email":
		return "name@example.com"
	case "uri", "url":
		return "https://example.com/"
	case "uuid":
		return "00000000-0000-4000-8000-000000000000"
	default:
		return "<" + plain.Cut(name, 40) + ">"
	}
}
