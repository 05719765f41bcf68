package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/schemaref"
)

// schema is a schema object, and the way to it from the tool.
type schema struct {
	keywords map[string]any
	parent   *schema
	// via is the parent's keyword that holds it, and name its key or index
	// there, if the keyword holds several.
	via, name string
	named     bool
}

// schemasOf returns root and every schema object within it, parents first.
func schemasOf(root map[string]any, field string) []*schema {
	if root == nil {
		return nil
	}
	return appendSchemas(nil, &schema{keywords: root, via: field})
}

func appendSchemas(all []*schema, s *schema) []*schema {
	all = append(all, s)
	visit := func(value any, via, name string, named bool) {
		if object, ok := value.(map[string]any); ok {
			all = appendSchemas(all, &schema{object, s, via, name, named})
		}
	}
	var nested []string
	for key := range s.keywords {
		if form := formOf(key, anyDialect); form >= aSchema {
			nested = append(nested, key)
		}
	}
	slices.Sort(nested)
	for _, key := range nested {
		switch value := s.keywords[key].(type) {
		case []any:
			for i, item := range value {
				visit(item, key, strconv.Itoa(i), true)
			}
		case map[string]any:
			if formOf(key, anyDialect) < schemasByName {
				visit(value, key, "", false)
				continue
			}
			for _, name := range jsonvalue.Keys(value) {
				visit(value[name], key, name, true)
			}
		}
	}
	return all
}

// pointer returns the JSON pointer of the schema, with steps added.
func (s *schema) pointer(steps ...string) string {
	slices.Reverse(steps)
	for ; s != nil; s = s.parent {
		if s.named {
			steps = append(steps, s.name)
		}
		steps = append(steps, s.via)
	}
	var b strings.Builder
	for _, step := range slices.Backward(steps) {
		b.WriteString("/" + schemaref.Escape(step))
	}
	return b.String()
}

func (s *schema) properties() map[string]any {
	properties, _ := s.keywords["properties"].(map[string]any)
	return properties
}

func (s *schema) description() string {
	text, _ := s.keywords["description"].(string)
	return text
}

// owner returns the outermost schema that describes the same value as s. That
// is s itself unless s is a branch or a condition.
func (s *schema) owner() *schema {
	for slices.Contains([]string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies"}, s.via) {
		s = s.parent
	}
	return s
}

// parameter is a top-level property of the input schema.
type parameter struct {
	*schema
	// choices are the strings that its enum allows.
	choices []string
}

// parametersOf reads the parameters from the schemas of an input.
func parametersOf(input []*schema) []parameter {
	var parameters []parameter
	// Many parameters may refer to one long enum.
	budget := 20_000
	for _, s := range input {
		if s.via == "properties" && s.parent == input[0] {
			parameters = append(parameters, parameter{s, appendChoices(nil, input[0].keywords, s.keywords, 3, &budget)})
		}
	}
	return parameters
}

func appendChoices(choices []string, root map[string]any, node any, depth int, budget *int) []string {
	keywords, _ := node.(map[string]any)
	if *budget--; depth == 0 || *budget < 0 {
		return choices
	}
	values, _ := keywords["enum"].([]any)
	*budget -= len(values)
	for _, value := range values {
		if text, ok := value.(string); ok {
			choices = append(choices, text)
		}
	}
	if text, ok := keywords["const"].(string); ok {
		choices = append(choices, text)
	}
	if ref, ok := keywords["$ref"].(string); ok {
		*budget -= len(ref) / 16
		target, _ := schemaref.Resolve(root, ref)
		choices = appendChoices(choices, root, target, depth-1, budget)
	}
	for _, key := range [...]string{"anyOf", "oneOf", "allOf"} {
		branches, _ := keywords[key].([]any)
		for _, branch := range branches {
			choices = appendChoices(choices, root, branch, depth-1, budget)
		}
	}
	return choices
}
