package schematable

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/plain"
)

const (
	maxValues      = 24
	maxLabel       = 120
	maxDescription = 4000
)

// Row is one property, or one alternative of a union. Its text is safe to show.
type Row struct {
	// Depth is 0 for a property of the root.
	Depth int
	Name  string
	// Alternative is true when Name is not a property, but as in "option 2".
	Alternative bool
	Type        string
	Required    bool
	Description string
	// Default and Values are JSON. MoreValues counts those left out.
	Default    string
	Values     []string
	MoreValues int
	// Limits are the other constraints, as in "maximum 100".
	Limits []string
}

// Rows lists a schema's properties, each followed by those nested in it.
// complete is false when the schema is too large to list.
func Rows(schema map[string]any) (rows []Row, complete bool) {
	t := table{walker: walker{root: schema}}
	t.addChildren(t.open(schema, []string{"#"}), 0, 0)
	return t.rows, !t.cut && !t.spent()
}

type table struct {
	walker
	rows []Row
	cut  bool
}

// addChildren adds the rows under n. arrays counts the arrays looked through.
func (t *table) addChildren(n *node, depth, arrays int) {
	names, required := n.names()
	for i, name := range names {
		t.add(Row{Depth: depth, Name: label(name), Required: i < required}, n.properties[name], n.refs)
	}
	for i, place := range n.tuple() {
		t.add(Row{Depth: depth, Name: fmt.Sprintf("item %d", i+1), Alternative: true}, place, n.refs)
	}
	if branches := n.branches(); slices.ContainsFunc(branches, detailed) {
		for i, branch := range branches {
			t.add(Row{Depth: depth, Name: fmt.Sprintf("option %d", i+1), Alternative: true}, branch, n.refs)
		}
	}
	if values, ok := n.keywords["additionalProperties"].(map[string]any); ok && len(values) > 0 {
		t.add(Row{Depth: depth, Name: "any other key", Alternative: true}, values, n.refs)
	}
	if items, ok := n.keywords["items"].(map[string]any); ok && arrays < maxDepth {
		t.addChildren(t.open(items, n.refs), depth, arrays+1)
	}
}

// detailed reports whether a branch says more than its type.
func detailed(branch any) bool {
	object, _ := branch.(map[string]any)
	return len(object) > 1 || len(object) == 1 && object["type"] == nil
}

func (t *table) add(row Row, schema any, refs []string) {
	if len(t.rows) >= maxRows || row.Depth >= maxDepth || t.spent() {
		t.cut = true
		return
	}
	n := t.open(schema, refs)
	row.Type = label(t.typeOf(n, 0))
	if schema == false {
		row.Type = "not allowed"
	}
	row.Description = plain.Text(plain.Cut(strings.TrimSpace(n.text("description")), maxDescription))
	if value, ok := n.keywords["default"]; ok {
		row.Default = t.encode(value)
	}
	values := n.values()
	if items, ok := n.keywords["items"].(map[string]any); ok && len(values) == 0 {
		values = t.open(items, n.refs).values()
	}
	for _, value := range values[:min(len(values), maxValues)] {
		row.Values = append(row.Values, t.encode(value))
	}
	row.MoreValues = len(values) - len(row.Values)
	for _, key := range []string{
		"format", "pattern", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf",
		"minLength", "maxLength", "minItems", "maxItems", "uniqueItems", "deprecated",
	} {
		if value := n.keywords[key]; value != nil && value != false {
			row.Limits = append(row.Limits, strings.TrimSuffix(key+" "+t.encode(value), " true"))
		}
	}
	t.rows = append(t.rows, row)
	t.addChildren(n, row.Depth+1, 0)
}

func (n *node) values() []any {
	if value, ok := n.keywords["const"]; ok {
		return []any{value}
	}
	return list(n.keywords["enum"])
}

func (w *walker) typeOf(n *node, depth int) string {
	types := n.types()
	if items, ok := n.keywords["items"].(map[string]any); ok && depth < 3 {
		if i := slices.Index(types, "array"); i >= 0 {
			types[i] = "array of " + w.typeOf(w.open(items, n.refs), depth+1)
		}
	}
	if branches := n.branches(); len(types) == 0 && depth < 3 {
		for _, branch := range branches[:min(len(branches), maxValues)] {
			if name := w.typeOf(w.open(branch, n.refs), depth+1); !slices.Contains(types, name) {
				types = append(types, name)
			}
		}
	}
	if len(types) == 0 {
		types = []string{cmp.Or(n.stop, "any")}
	}
	if n.nullable {
		types = append(types, "null")
	}
	for i := range types {
		types[i] = plain.Cut(types[i][:min(len(types[i]), 4*maxLabel)], maxLabel)
	}
	return strings.Join(types, " or ")
}

// encode writes a value as short JSON. One large value may be reached through
// many references, so its size counts against the budget.
func (w *walker) encode(value any) string {
	if w.spent() {
		return "…"
	}
	text := jsonvalue.Encode(value)
	w.steps += len(text) / 64
	return label(string(text))
}

func label(text string) string {
	return cmp.Or(plain.Line(plain.Cut(text, maxLabel)), `""`)
}
