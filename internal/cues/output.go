package cues

import "github.com/toolscore/toolscore/internal/schemaref"

// readOutputSchema gives nothing for a bare object, or for the lone untyped
// "result" that some frameworks wrap every return value in.
func (r *reader) readOutputSchema() {
	node := r.tool.OutputSchema
	for range 3 {
		properties, _ := node["properties"].(map[string]any)
		var only map[string]any
		for _, value := range properties {
			only, _ = value.(map[string]any)
			description, _ := only["description"].(string)
			r.set(OutputDescribed, description != "")
		}
		if r.set(OutputSchema, len(properties) > 1 || r.Counts[OutputDescribed] > 0); len(properties) > 1 {
			return
		}
		if only != nil {
			node = only
		}
		if items, ok := node["items"].(map[string]any); ok {
			node = items
		}
		if ref, ok := node["$ref"].(string); ok {
			target, _ := schemaref.Resolve(r.tool.OutputSchema, ref)
			node, _ = target.(map[string]any)
		}
	}
}
