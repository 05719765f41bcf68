// Package schematable flattens a JSON Schema into the rows of a table, and
// makes up a value that fits it.
//
// Schemas come from strangers: they may be cyclic, mistyped, or built to expand
// without end, so every walk has a budget.
package schematable

import (
	"maps"
	"path"
	"slices"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/schemaref"
)

const (
	maxDepth = 8
	maxRows  = 400
	// maxSteps bounds the schemas, keywords and properties that one walk visits.
	maxSteps = 100_000
)

type walker struct {
	root  map[string]any
	steps int
}

func (w *walker) spent() bool { return w.steps > maxSteps }

// node is a schema with its references and allOf folded in.
type node struct {
	keywords   map[string]any
	properties map[string]any
	required   []string
	// refs are the references followed from the root to here.
	refs []string
	// stop names a reference that was not followed, and says why.
	stop string
	// nullable is true when a union with null was unwrapped.
	nullable bool
}

// open reads schema, which was reached through refs.
func (w *walker) open(schema any, refs []string) *node {
	n := &node{keywords: map[string]any{}, properties: map[string]any{}, refs: slices.Clip(refs)}
	w.fold(n, schema, refs, 0)
	return n
}

func (w *walker) fold(n *node, schema any, refs []string, depth int) {
	object, _ := schema.(map[string]any)
	if w.steps += 1 + len(object); w.spent() || depth > maxDepth {
		return
	}
	for key, value := range object {
		if _, set := n.keywords[key]; !set {
			n.keywords[key] = value
		}
	}
	properties, _ := object["properties"].(map[string]any)
	maps.Copy(n.properties, properties)
	for _, name := range list(object["required"]) {
		if name, ok := name.(string); ok {
			n.required = append(n.required, name)
		}
	}
	w.steps += len(properties) + len(list(object["required"]))

	if ref, ok := object["$ref"].(string); ok {
		switch target, found := schemaref.Resolve(w.root, ref); {
		case !found:
			n.stop = ref + " (not resolved)"
		case slices.Contains(refs, ref):
			n.stop = path.Base(ref) + " (recursive)"
		default:
			n.refs = append(n.refs, ref)
			w.fold(n, target, append(slices.Clip(refs), ref), depth+1)
		}
	}
	for _, part := range list(object["allOf"]) {
		w.fold(n, part, refs, depth+1)
	}
	for _, key := range []string{"anyOf", "oneOf"} {
		if other, ok := besideNull(list(object[key])); ok {
			delete(n.keywords, key)
			n.nullable = true
			w.fold(n, other, refs, depth+1)
		}
	}
}

// besideNull returns the other branch of a union that only adds null.
func besideNull(branches []any) (any, bool) {
	if len(branches) != 2 {
		return nil, false
	}
	for i, branch := range branches {
		if object, _ := branch.(map[string]any); object["type"] == "null" {
			return branches[1-i], true
		}
	}
	return nil, false
}

func (n *node) branches() []any {
	if branches := list(n.keywords["oneOf"]); len(branches) > 0 {
		return branches
	}
	return list(n.keywords["anyOf"])
}

// tuple returns the schemas of an array's fixed places, in either dialect.
func (n *node) tuple() []any {
	if places := list(n.keywords["prefixItems"]); len(places) > 0 {
		return places
	}
	return list(n.keywords["items"])
}

func (n *node) text(key string) string {
	text, _ := n.keywords[key].(string)
	return text
}

// types returns the declared types, or the one that the keywords imply.
func (n *node) types() (types []string) {
	declared := list(n.keywords["type"])
	for _, name := range append([]any{n.keywords["type"]}, declared[:min(len(declared), 7)]...) {
		if name, ok := name.(string); ok {
			types = append(types, name)
		}
	}
	switch {
	case len(types) > 0:
		return types
	case len(n.properties) > 0:
		return []string{"object"}
	case n.keywords["items"] != nil || n.keywords["prefixItems"] != nil:
		return []string{"array"}
	default:
		return nil
	}
}

// names returns the properties: the required ones in the author's order, then the rest.
func (n *node) names() (names []string, required int) {
	seen := map[string]bool{}
	for _, name := range n.required {
		if _, ok := n.properties[name]; ok && !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	required = len(names)
	for _, name := range jsonvalue.Keys(n.properties) {
		if !seen[name] {
			names = append(names, name)
		}
	}
	return names, required
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}
