package scorer

import "github.com/toolscore/toolscore/internal/schemaref"

// maxSchemaDepth is where the rubric stops descending.
const maxSchemaDepth = 10

// effort is what a caller must supply to satisfy a schema.
type effort struct{ fields, depth, choices int }

func (e effort) cost() int { return e.fields + 2*max(0, e.depth-1) + 2*e.choices }

// and combines two demands that must both be met.
func (e effort) and(o effort) effort {
	return effort{e.fields + o.fields, max(e.depth, o.depth), e.choices + o.choices}
}

// or combines two branches of which the caller takes one.
func (e effort) or(o effort) effort {
	return effort{max(e.fields, o.fields), max(e.depth, o.depth), e.choices + o.choices}
}

// costWalk measures the required subtree of one input schema.
type costWalk struct {
	root   map[string]any
	onPath map[string]bool
	// budget bounds the work: a few references that each use the next many
	// times describe a tree of astronomical size.
	budget int
}

// scope is an object schema whose allOf, anyOf or oneOf branches are being
// walked. A branch may require a property that the object declares.
type scope struct {
	properties map[string]any
	counted    map[string]bool
	outer      *scope
	nesting    int
}

func measureRequired(schema map[string]any, definitionBytes int) effort {
	w := costWalk{root: schema, budget: 1000 + 2*definitionBytes}
	if e := w.schema(schema, 1, nil); e.depth > 0 {
		return e
	}
	return effort{} // no properties anywhere
}

// schema measures a schema whose properties, if it has any, sit at level.
func (w *costWalk) schema(node any, level int, outer *scope) effort {
	schema, ok := node.(map[string]any)
	if w.budget--; !ok || level > maxSchemaDepth || w.budget < 0 {
		return effort{}
	}
	here := &scope{outer: outer}
	if outer != nil {
		if here.nesting = outer.nesting + 1; here.nesting > MaxDepth {
			return effort{}
		}
	}
	here.properties, _ = schema["properties"].(map[string]any)

	total := w.required(schema, level, here)
	if ref, ok := schema["$ref"].(string); ok {
		total = total.and(w.reference(ref, level, here))
	}
	for _, part := range asList(schema["allOf"]) {
		total = total.and(w.schema(part, level, here))
	}
	total = total.and(w.union(schema["oneOf"], level, here)).and(w.union(schema["anyOf"], level, here))
	if not, ok := schema["not"]; ok {
		total.depth = max(total.depth, w.schema(not, level, here).depth)
	}
	for _, key := range [...]string{"items", "prefixItems"} {
		for _, item := range asList(schema[key]) {
			total = total.and(w.schema(item, level, &scope{nesting: here.nesting}))
		}
	}
	return total
}

func (w *costWalk) required(schema map[string]any, level int, here *scope) effort {
	var total effort
	if len(here.properties) > 0 {
		total.depth = 1
	}
	names, _ := schema["required"].([]any)
	w.budget -= len(names)
	for _, value := range names {
		name, _ := value.(string)
		property, ok := here.claim(name)
		if !ok {
			continue
		}
		child := w.schema(property, level+1, nil)
		total = total.and(effort{1 + child.fields, 1 + child.depth, child.choices})
	}
	return total
}

// claim finds the property that a required name means, once.
func (s *scope) claim(name string) (property any, found bool) {
	for at := s; at != nil; at = at.outer {
		if at.counted[name] {
			return nil, false
		}
		if !found {
			property, found = at.properties[name]
		}
	}
	if s.counted == nil {
		s.counted = map[string]bool{}
	}
	s.counted[name] = true
	return property, found
}

func (w *costWalk) reference(ref string, level int, here *scope) effort {
	w.budget -= len(ref) / 16
	target, ok := schemaref.Resolve(w.root, ref)
	if !ok || ref == "#" || w.onPath[ref] {
		return effort{}
	}
	if w.onPath == nil {
		w.onPath = map[string]bool{}
	}
	w.onPath[ref] = true
	defer delete(w.onPath, ref)
	return w.schema(target, level, here)
}

func (w *costWalk) union(node any, level int, here *scope) effort {
	branches, _ := node.([]any)
	var total effort
	options := 0
	for _, branch := range branches {
		if schema, _ := branch.(map[string]any); schema["type"] != "null" {
			options++
		}
		total = total.or(w.schema(branch, level, here))
	}
	total.choices += max(0, options-1)
	return total
}

// asList reads a keyword that holds one schema or several.
func asList(node any) []any {
	switch node := node.(type) {
	case nil:
		return nil
	case []any:
		return node
	default:
		return []any{node}
	}
}
