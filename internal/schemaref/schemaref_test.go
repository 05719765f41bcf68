package schemaref_test

import (
	"testing"

	"github.com/toolscore/toolscore/internal/schemaref"
)

func TestResolve(t *testing.T) {
	root := map[string]any{"$defs": map[string]any{"a/b~": "odd", "a b": "spaced"}, "anyOf": []any{"first"}}
	for ref, want := range map[string]any{
		"#/$defs/" + schemaref.Escape("a/b~"): "odd",
		"#/%24defs/a%20b":                     "spaced",
		"#/anyOf/0":                           "first",
		"#/anyOf/1":                           nil,
		"#/anyOf/0/deeper":                    nil,
		"#anchor":                             nil,
		"other.json#/anyOf/0":                 nil,
	} {
		if got, ok := schemaref.Resolve(root, ref); got != want || ok != (want != nil) {
			t.Errorf("Resolve(%q) = %v, %t; want %v", ref, got, ok, want)
		}
	}
}
