package diff

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
)

// branch is one alternative of a union.
type branch struct {
	node
	shape *shape
}

func (d *document) branches(union node) []branch {
	var branches []branch
	for _, n := range d.elements(union) {
		// A look ahead must not count as having compared a definition.
		scout := document{d.comparison, d.root, map[string]bool{}}
		branches = append(branches, branch{n, scout.shapeOf(n)})
	}
	return branches
}

// unions compares the alternatives of two shapes. Where only one has any, the
// alternative most like the other shape is merged in for the caller to compare.
func (w *schemaWalk) unions(was, now *shape, path string) {
	olds, news := w.before.branches(was.union), w.after.branches(now.union)
	var lost, gained []branch
	switch {
	case len(olds) > 0 && len(news) > 0:
		lost, gained = w.compareBranches(olds, news, path)
	case !hasTypes(olds) && !hasTypes(news):
		// Alternatives with no type are conditions, such as "a or b is required".
		w.keyword("anyOf", was.union, now.union, path)
	case len(olds) > 0:
		lost = w.before.adopt(was, olds, now)
	default:
		gained = w.after.adopt(now, news, was)
	}
	subject := capital(w.subject(path))
	for _, b := range lost {
		w.add(b.node, node{}, Change{
			Kind: TypeChanged, Breaking: !w.output && (len(news) > 0 || !now.admits(b)),
			Message: subject + " lost an alternative: " + b.shape.typeSet().String() + ".",
		})
	}
	for _, b := range gained {
		w.add(node{}, b.node, Change{
			Kind: TypeChanged, Breaking: w.output && (len(olds) > 0 || !was.admits(b)), Risky: hasProse(b.value),
			Message: subject + " gained an alternative: " + b.shape.typeSet().String() + ".",
		})
	}
}

// admits reports whether s plainly allows whatever b does.
func (s *shape) admits(b branch) bool {
	return b.shape.typeSet()&^s.typeSet() == 0 && len(s.properties) == 0 && !s.values.present()
}

func hasTypes(branches []branch) bool {
	return slices.ContainsFunc(branches, func(b branch) bool { return b.shape.types.present() || b.shape.values.present() })
}

// compareBranches pairs alternatives from the most alike to the least, and
// returns those that have no counterpart.
func (w *schemaWalk) compareBranches(olds, news []branch, path string) (lost, gained []branch) {
	for _, likeness := range []func(branch) string{
		func(b branch) string {
			key := jsonvalue.Key(b.value)
			w.spend(len(key))
			return key
		},
		func(b branch) string { return b.tag() + b.propertyNames() },
		branch.tag,
		func(b branch) string { return b.shape.typeSet().String() },
		func(b branch) string { return (b.shape.typeSet() & typeNamed("integer")).String() },
	} {
		var pairs [][2]branch
		pairs, olds, news = pairUp(olds, news, likeness)
		for _, p := range pairs {
			w.compare(p[0].node, p[1].node, path)
		}
	}
	return olds, news
}

// tag is what tells an alternative from its fellows: its type, and the
// constants among its properties.
func (b branch) tag() string {
	tag := []any{b.shape.typeSet().String()}
	for _, name := range jsonvalue.Keys(b.shape.properties) {
		property := b.shape.properties[name][0].object()
		if value, ok := property["const"]; ok {
			tag = append(tag, name, value)
		} else if values, _ := property["enum"].([]any); len(values) == 1 {
			tag = append(tag, name, values[0])
		}
	}
	return jsonvalue.Key(tag)
}

func (b branch) propertyNames() string { return strings.Join(jsonvalue.Keys(b.shape.properties), ",") }

// adopt merges into s the one of its branches that is most like other, and
// returns the rest.
func (d *document) adopt(s *shape, branches []branch, other *shape) []branch {
	best, bestScore := 0, -1
	for i, b := range branches {
		score := 0
		if b.shape.typeSet()&other.typeSet() != 0 {
			score++
		}
		for name := range b.shape.properties {
			score += min(1, len(other.properties[name]))
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	d.merge(s, branches[best].node)
	return slices.Delete(branches, best, best+1)
}
