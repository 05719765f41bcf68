package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/internal/schematable"
)

// fields are the properties of a schema, nested ones included.
type fields struct {
	rows     []schematable.Row
	complete bool
}

func fieldsOf(schema map[string]any) fields {
	rows, complete := schematable.Rows(schema)
	return fields{rows, complete}
}

func (f fields) has(lowerName string) bool {
	return slices.ContainsFunc(f.rows, func(row schematable.Row) bool { return strings.EqualFold(row.Name, lowerName) })
}

// names returns those of the properties that pass test.
func (f fields) names(test func(schematable.Row) bool) []string {
	var names []string
	for _, row := range f.rows {
		if !row.Alternative && test(row) && !slices.Contains(names, row.Name) {
			names = append(names, row.Name)
		}
	}
	return names
}

// named returns the top-level properties whose names end in one of words.
func (f fields) named(words ...string) []string {
	return f.names(func(row schematable.Row) bool {
		parts := prose.SplitName(row.Name)
		whole := strings.Join(parts, "")
		return row.Depth == 0 && len(parts) > 0 && parts[0] != "is" && (slices.Contains(words, parts[len(parts)-1]) || slices.Contains(words, whole))
	})
}

func undescribed(row schematable.Row) bool { return row.Description == "" }

func (s *sheet) fieldTable(noun string, f fields) {
	s.table(noun, "Type", "Required", "Allowed", "Meaning")
	var path []string
	for _, row := range f.rows {
		step := row.Name
		if row.Alternative {
			step = "(" + step + ")"
		}
		path = append(path[:min(row.Depth, len(path))], step)
		name := strings.Join(path, ".")
		if strings.HasPrefix(row.Type, "array") {
			path[len(path)-1] += "[]"
		}
		if row.Alternative && row.Description+allowed(row) == "" {
			continue // its parent's type has said it all
		}
		required := "no"
		if row.Required {
			required = "yes"
		} else if row.Alternative {
			required = ""
		}
		s.row(code(name), markdown.Text(row.Type), required, allowed(row), cmp.Or(markdown.Text(row.Description), "*not described*"))
	}
	if s.gap(); !f.complete {
		s.block("The schema is too large to show in full.")
	}
}

func allowed(row schematable.Row) string {
	var parts []string
	if len(row.Values) > 0 {
		values := make([]string, len(row.Values))
		for i, value := range row.Values {
			values[i] = code(value)
		}
		if row.MoreValues > 0 {
			values = append(values, fmt.Sprintf("and %d more", row.MoreValues))
		}
		parts = append(parts, strings.Join(values, ", "))
	}
	for _, limit := range row.Limits {
		parts = append(parts, markdown.Text(limit))
	}
	if row.Default != "" {
		parts = append(parts, "default "+code(row.Default))
	}
	return strings.Join(parts, "; ")
}

// caps returns a row's upper bounds, but not the largest safe integer, which
// schema generators write on their own.
func caps(row schematable.Row) []string {
	return slices.DeleteFunc(slices.Clone(row.Limits), func(limit string) bool {
		return !strings.HasPrefix(limit, "max") && !strings.HasPrefix(limit, "exclusiveMax") || strings.HasSuffix(limit, " 9007199254740991")
	})
}
