package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/scorer"
)

// schemaWalk compares two schemas by what they allow.
type schemaWalk struct {
	*comparison
	before, after document
	// output turns the test for a breaking change around: a caller is hurt by
	// an input that allows less, and by an output that allows more.
	output  bool
	visited map[[2]string]bool
	depth   int
}

// schemas records the changes from one schema to another. It returns the
// change that stands for the whole, should there be no finer one.
func (c *comparison) schemas(before, after node, output bool) Change {
	w := schemaWalk{
		comparison: c, output: output, visited: map[[2]string]bool{},
		before: document{c, before, map[string]bool{}},
		after:  document{c, after, map[string]bool{}},
	}
	whole := Change{Kind: SchemaChanged, Message: capital(w.subject("")) + " " + happened(before, after)}
	if output && (!before.present() || !after.present()) {
		whole.Breaking, whole.Risky = before.present(), hasProse(after.value)
		return whole
	}
	w.compare(before, after, "")
	w.unusedDefinitions("$defs")
	w.unusedDefinitions("definitions")
	if before.object() != nil && after.object() != nil {
		whole.Message = capital(w.subject("")) + " is written differently, but allows the same values."
	}
	return whole
}

// compare walks the schemas of the value at path, as in "filter.labels[]".
func (w *schemaWalk) compare(before, after node, path string) {
	key := [2]string{before.pointer, after.pointer}
	if w.visited[key] || !w.spend(len(path)) {
		return
	}
	w.visited[key] = true
	if w.depth++; w.depth > scorer.MaxDepth {
		w.budget = -1
	}
	defer func() { w.depth-- }()

	was, now := w.before.shapeOf(before), w.after.shapeOf(after)
	w.unions(was, now, path)
	w.types(was, now, path)
	w.values(was, now, path)
	for _, key := range jsonvalue.Keys(was.keywords, now.keywords) {
		for i := range max(len(was.keywords[key]), len(now.keywords[key])) {
			w.keyword(key, at(was.keywords[key], i), at(now.keywords[key], i), path)
		}
	}
	w.properties(was, now, path)
}

func at(nodes []node, i int) node {
	if i < len(nodes) {
		return nodes[i]
	}
	return node{}
}

func (w *schemaWalk) properties(was, now *shape, path string) {
	for _, name := range jsonvalue.Keys(was.properties, now.properties) {
		olds, news, inner := was.properties[name], now.properties[name], join(path, name)
		switch {
		case len(news) == 0:
			w.add(olds[0], node{}, Change{Kind: ParameterRemoved, Breaking: true, Message: capital(w.subject(inner)) + " was removed."})
		case len(olds) == 0:
			need := "Optional "
			if now.required[name] {
				need = "Required "
			}
			w.add(node{}, news[0], Change{
				Kind: ParameterAdded, Message: need + w.subject(inner) + " was added.",
				Breaking: now.required[name] && !w.output,
				Risky:    hasProse(name) || slices.ContainsFunc(news, func(n node) bool { return hasProse(n.value) }),
			})
		default:
			for i := range max(len(olds), len(news)) {
				w.compare(at(olds, i), at(news, i), inner)
			}
		}
	}
	for _, name := range jsonvalue.Keys(was.required, now.required) {
		olds, news := was.properties[name], now.properties[name]
		if was.required[name] == now.required[name] || (len(olds) == 0) != (len(news) == 0) {
			continue
		}
		subject := capital(w.subject(join(path, name)))
		change := Change{Kind: ParameterOptional, Breaking: w.output, Message: subject + " is no longer required."}
		if now.required[name] {
			change = Change{Kind: ParameterRequired, Breaking: !w.output, Risky: len(news) == 0 && hasProse(name), Message: subject + " is now required."}
		}
		where := cmp.Or(at(news, 0).pointer, w.after.root.pointer, w.before.root.pointer)
		w.add(node{was.required[name], where}, node{now.required[name], where}, change)
	}
}

// breaks says whether a change that allows less, or more, hurts a caller.
func (w *schemaWalk) breaks(narrower, wider bool) bool {
	if w.output {
		return wider
	}
	return narrower
}

func (w *schemaWalk) types(was, now *shape, path string) {
	before, after := was.typeSet(), now.typeSet()
	if before == after {
		return
	}
	narrower, wider := before&^after != 0, after&^before != 0
	verb := "changed"
	if !wider {
		verb = "narrowed"
	} else if !narrower {
		verb = "widened"
	}
	// Arguments are an object whether or not the schema says so, and an enum
	// already fixes the type of its values.
	implied := (before == anyType || after == anyType) &&
		(path == "" && before&after == typeNamed("object") || was.values.present() && now.values.present())
	w.add(was.typeNode(), now.typeNode(), Change{
		Kind: TypeChanged, Breaking: w.breaks(narrower, wider) && !implied,
		Message: fmt.Sprintf("The type of %s %s from %s to %s.", w.subject(path), verb, before, after),
	})
}

// typeNode is the type keyword as it would read with "or null" written into it.
func (s *shape) typeNode() node {
	if s.nullable && s.types.present() {
		return node{append(slices.Clone(asList(s.types.value)), "null"), s.types.pointer}
	}
	return s.types
}

func (w *schemaWalk) values(was, now *shape, path string) {
	before, after := was.values, now.values
	if !w.spend(len(before.array())+len(after.array())) || before.equal(after) {
		return
	}
	_, lost, gained := pairUp(before.array(), after.array(), jsonvalue.Key)
	lost, gained = without(lost, after.array()), without(gained, before.array())
	subject := capital(w.subject(path))
	change := Change{Kind: EnumChanged, Breaking: w.breaks(len(lost) > 0, len(gained) > 0), Risky: hasProse(gained)}
	switch {
	case !before.present():
		change.Message, change.Breaking = subject+" now allows only "+cmp.Or(showAll(gained), "an empty list of values")+".", !w.output
	case !after.present():
		change.Message, change.Breaking = subject+" is no longer limited to a list of values.", w.output
	case len(lost) > 0 && len(gained) > 0:
		change.Message = subject + " no longer allows " + showAll(lost) + ", and now allows " + showAll(gained) + "."
	case len(lost) > 0:
		change.Message = subject + " no longer allows " + showAll(lost) + "."
	case len(gained) > 0:
		change.Message = subject + " now also allows " + showAll(gained) + "."
	default:
		change.Message = subject + " lists the same values in another order."
	}
	w.add(before, after, change)
}

// without drops the members of values that others has, as a repeated one may be.
func without(values, others []any) []any {
	if len(values) == 0 {
		return nil
	}
	has := make(map[string]bool, len(others))
	for _, v := range others {
		has[jsonvalue.Key(v)] = true
	}
	return slices.DeleteFunc(slices.Clone(values), func(v any) bool { return has[jsonvalue.Key(v)] })
}

// unusedDefinitions reports on what the walk did not reach. It constrains
// nothing that both schemas have, but the model still reads it.
func (w *schemaWalk) unusedDefinitions(key string) {
	olds, news := w.child(w.before.root, key), w.child(w.after.root, key)
	for _, name := range jsonvalue.Keys(olds.object(), news.object()) {
		was, now := w.child(olds, name), w.child(news, name)
		compared := w.after.followed[now.pointer] || !now.present() && w.before.followed[was.pointer]
		if !compared && !was.equal(now) {
			w.add(was, now, Change{
				Kind: SchemaChanged, Risky: hasProse(now.value),
				Message: "The definition " + quote(name) + " in " + w.subject("") + " " + happened(was, now),
			})
		}
	}
}

// subject names the value at path in a sentence.
func (w *schemaWalk) subject(path string) string {
	switch {
	case path == "" && w.output:
		return "the output schema"
	case path == "":
		return "the input schema"
	case w.output:
		return "output field " + quote(path)
	default:
		return "parameter " + quote(path)
	}
}

func join(path, name string) string {
	if path == "" {
		return cmp.Or(name, " ")
	}
	return path + "." + name
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
