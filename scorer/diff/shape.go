package diff

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/schemaref"
	"github.com/toolscore/toolscore/scorer"
)

// document is one side of a comparison of schemas.
type document struct {
	*comparison
	root node
	// followed has the pointers of the definitions that a reference led to.
	followed map[string]bool
}

// shape is a schema with the ways of spelling it undone: references followed,
// allOf merged, and "this or null" read as a type. The same keyword or property
// can then occur more than once.
type shape struct {
	keywords   map[string][]node
	properties map[string][]node
	required   map[string]bool
	// types and values are what is allowed. They are absent where anything is.
	types, values node
	nullable      bool
	// union is an anyOf or oneOf that is none of the simple cases.
	union node
	// merged has the references that are already part of the shape.
	merged map[string]bool
}

func (d *document) shapeOf(n node) *shape {
	s := &shape{keywords: map[string][]node{}, properties: map[string][]node{}, required: map[string]bool{}, merged: map[string]bool{}}
	d.merge(s, n)
	return s
}

func (d *document) merge(s *shape, n node) {
	if n.value == false {
		s.types = node{[]any{}, n.pointer}
	} else if n.object() == nil && n.value != true && n.present() {
		s.keywords["schema"] = append(s.keywords["schema"], n)
	}
	for _, key := range jsonvalue.Keys(n.object()) {
		if value := d.child(n, key); value.present() && !d.mergeKeyword(s, key, value) {
			s.keywords[key] = append(s.keywords[key], value)
		}
	}
}

// mergeKeyword takes in a keyword that gives a schema its structure. It reports
// false for any other, and for one that is malformed.
func (d *document) mergeKeyword(s *shape, key string, n node) bool {
	switch {
	case (key == "$defs" || key == "definitions") && n.object() != nil:
		return n.pointer == d.root.pointer+"/"+key
	case key == "$ref":
		return d.follow(s, n)
	case key == "allOf" && n.array() != nil:
		for _, part := range d.elements(n) {
			d.merge(s, part)
		}
	case (key == "anyOf" || key == "oneOf") && n.array() != nil:
		return d.mergeUnion(s, n)
	case key == "properties" && n.object() != nil:
		for name := range n.object() {
			s.properties[name] = append(s.properties[name], d.child(n, name))
		}
	case key == "required" && isNames(n.value):
		for _, name := range d.elements(n) {
			s.required[name.value.(string)] = true
		}
	case key == "type" && isTypes(n.value):
		return mergeOnce(&s.types, n)
	case key == "enum" && n.array() != nil:
		return mergeOnce(&s.values, n)
	case key == "const":
		return mergeOnce(&s.values, node{[]any{n.value}, n.pointer})
	default:
		return false
	}
	return true
}

func mergeOnce(slot *node, n node) bool {
	if !slot.present() {
		*slot = n
		return true
	}
	return jsonvalue.Equal(slot.value, n.value)
}

func (d *document) follow(s *shape, n node) bool {
	ref, _ := n.value.(string)
	target, ok := schemaref.Resolve(d.root.object(), ref)
	if !ok || !d.spend(len(ref)) || len(s.merged) > scorer.MaxDepth {
		return false
	}
	if !s.merged[ref] {
		pointer := d.root.pointer + ref[1:]
		s.merged[ref], d.followed[pointer] = true, true
		d.merge(s, node{target, pointer})
	}
	return true
}

func (d *document) mergeUnion(s *shape, n node) bool {
	branches := d.elements(n)
	others := slices.DeleteFunc(slices.Clone(branches), func(b node) bool {
		return len(b.object()) == 1 && b.object()["type"] == "null"
	})
	if len(others) == 1 {
		s.nullable = s.nullable || len(branches) > 1
		d.merge(s, others[0])
		return true
	}
	if types, values, ok := flatUnion(others); ok && !s.types.present() && !s.values.present() {
		s.nullable = s.nullable || len(branches) > len(others)
		if types != nil {
			s.types = node{types, n.pointer}
		}
		if values != nil {
			s.values = node{values, n.pointer}
		}
		return true
	}
	return mergeOnce(&s.union, n)
}

// flatUnion reads a union that is only a list of types, or of values.
func flatUnion(branches []node) (types, values []any, ok bool) {
	typed, valued := 0, 0
	for _, branch := range branches {
		for key, value := range branch.object() {
			list, isList := value.([]any)
			switch {
			case key == "type" && isTypes(value):
				types, typed = append(types, asList(value)...), typed+1
			case key == "const":
				values, valued = append(values, value), valued+1
			case key == "enum" && isList && branch.object()["const"] == nil:
				values, valued = append(values, list...), valued+1
			default:
				return nil, nil, false
			}
		}
	}
	all := len(branches)
	return types, values, typed+valued > 0 && (typed == 0 || typed == all) && (valued == 0 || valued == all)
}

func asList(v any) []any {
	if list, ok := v.([]any); ok {
		return list
	}
	return []any{v}
}

func isNames(v any) bool {
	list, ok := v.([]any)
	return ok && !slices.ContainsFunc(list, func(item any) bool { _, ok := item.(string); return !ok })
}

// typeSet has a bit for each of typeNames.
type typeSet uint8

const anyType typeSet = 1<<7 - 1

func typeNames() []string {
	return []string{"string", "integer", "number", "boolean", "object", "array", "null"}
}

func typeNamed(name any) typeSet {
	text, _ := name.(string)
	switch i := slices.Index(typeNames(), text); {
	case i < 0:
		return 0
	case text == "number":
		return 1<<i | typeNamed("integer")
	default:
		return 1 << i
	}
}

func isTypes(v any) bool {
	return !slices.ContainsFunc(asList(v), func(name any) bool { return typeNamed(name) == 0 })
}

func (s *shape) typeSet() typeSet {
	if !s.types.present() {
		return anyType
	}
	var set typeSet
	for _, name := range asList(s.types.value) {
		set |= typeNamed(name)
	}
	if s.nullable {
		set |= typeNamed("null")
	}
	return set
}

func (t typeSet) String() string {
	switch t {
	case 0:
		return "nothing"
	case anyType:
		return "any type"
	}
	var names []string
	for i, name := range typeNames() {
		if t&(1<<i) != 0 && (name != "integer" || t&typeNamed("number") != typeNamed("number")) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}
