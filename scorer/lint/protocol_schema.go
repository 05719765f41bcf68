package lint

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/schemaref"
)

func checkInputSchema(t *tool) {
	switch value := t.Fields["inputSchema"]; {
	case value == nil:
		t.report(Finding{Pointer: "/inputSchema", Message: "The tool has no input schema.", Fix: `Add one. For a tool with no parameters it is {"type": "object"}.`})
	case t.InputSchema == nil:
		t.report(Finding{Pointer: "/inputSchema", Match: show(value), Message: "The input schema is not a JSON object."})
	case t.InputSchema["type"] != "object":
		t.report(Finding{
			Pointer: "/inputSchema/type", Message: "The root of the input schema " + rootType(t.InputSchema) + ".",
			Fix: `Set "type": "object" at the root, and put each argument under "properties".`,
		})
	}
	t.checkSchemas(t.input)
}

func checkOutputSchema(t *tool) {
	switch value := t.Fields["outputSchema"]; {
	case value == nil:
	case t.OutputSchema == nil:
		t.report(Finding{Pointer: "/outputSchema", Match: show(value), Message: "The output schema is not a JSON object."})
	case t.OutputSchema["type"] != "object":
		t.report(Finding{
			Severity: Warning, Pointer: "/outputSchema/type",
			Message: "The root of the output schema " + rootType(t.OutputSchema) + ", and clients of 2025-11-25 accept only an object.",
			Fix:     `To serve those clients, wrap the result in an object, as in {"items": [...]}.`,
		})
	}
	t.checkSchemas(t.output)
}

func rootType(root map[string]any) string {
	if root["type"] == nil {
		return "has no type"
	}
	return "has the type " + show(root["type"])
}

func (t *tool) checkSchemas(all []*schema) {
	if len(all) == 0 {
		return
	}
	d, known := dialectOf(all[0].keywords)
	refs := references{all: all}
	for _, s := range all {
		if t.full() {
			return
		}
		if known {
			t.checkKeywords(s, d)
		}
		if ref, ok := s.keywords["$ref"].(string); ok {
			if fault := refs.fault(s, ref); fault != "" {
				t.report(Finding{
					Pointer: s.pointer("$ref"), Match: ref, Message: "The reference " + quote(ref) + " " + fault + ".",
					Fix: `Put the definition under "$defs" at the root of this schema and point there, or write it in place.`,
				})
			}
		}
	}
}

func (t *tool) checkKeywords(s *schema, d dialect) {
	var faulty []string
	for keyword, value := range s.keywords {
		if !formOf(keyword, d).fits(value) {
			faulty = append(faulty, keyword)
		}
	}
	slices.Sort(faulty)
	for _, keyword := range faulty {
		value, want := s.keywords[keyword], formOf(keyword, d)
		if object, ok := value.(map[string]any); ok && want == schemasByName {
			names := want.misfits(object)
			for _, name := range names[:min(len(names), maxPerRule)] {
				t.report(Finding{
					Pointer: s.pointer(keyword, name), Match: show(object[name]),
					Message: fmt.Sprintf("%s under %q must be a schema, not %s.", quote(name), keyword, show(object[name])),
					Fix:     `Write a schema there, such as {"type": "string"}.`,
				})
			}
			continue
		}
		t.report(Finding{
			Pointer: s.pointer(keyword), Match: show(value), Fix: keywordFix(keyword, value),
			Message: fmt.Sprintf("%q must be %s, not %s.", keyword, want, show(value)),
		})
	}
}

// keywordFix knows the habits that older dialects leave behind.
func keywordFix(keyword string, value any) string {
	switch {
	case keyword == "required" && is[bool](value):
		return `Remove it, and list the names of required properties in a "required" array on the object that has them.`
	case keyword == "items" && schemaList.fits(value):
		return `Rename it "prefixItems", which is how JSON Schema 2020-12 writes a tuple, or declare draft-07 in "$schema".`
	case strings.HasPrefix(keyword, "exclusiveM") && is[bool](value):
		return `Give the bound itself, as in "` + keyword + `": 0.`
	default:
		return "Correct the keyword, or remove it."
	}
}

// references resolves the $refs of one schema, and fetches nothing.
type references struct {
	all []*schema
	// named has the schemas that declare an $id, by its last segment, or an
	// anchor, by "#anchor". It is made when first needed.
	named map[string]*schema
}

// fault says what is wrong with the reference in s, if anything.
func (r *references) fault(s *schema, ref string) string {
	address, fragment, _ := strings.Cut(ref, "#")
	base := s
	for base.parent != nil && !hasAddress(base) {
		base = base.parent
	}
	if address != "" {
		if base = r.lookup(address); base == nil {
			return "points outside the schema, and clients do not fetch it"
		}
	}
	if fragment != "" && fragment[0] != '/' && r.lookup("#"+fragment) != nil {
		return ""
	}
	switch target, ok := schemaref.Resolve(base.keywords, "#"+fragment); {
	case !ok:
		return "points at nothing"
	case !aSchema.fits(target):
		return "points at something that is not a schema"
	default:
		return ""
	}
}

func hasAddress(s *schema) bool {
	id, _ := s.keywords["$id"].(string)
	return id != "" && id[0] != '#'
}

func (r *references) lookup(name string) *schema {
	if r.named == nil {
		r.named = map[string]*schema{}
		for _, s := range r.all {
			for key, prefix := range map[string]string{"$id": "", "$anchor": "#", "$dynamicAnchor": "#"} {
				if value, ok := s.keywords[key].(string); ok {
					r.named[lastSegment(prefix+strings.TrimSuffix(value, "#"))] = s
				}
			}
		}
	}
	return r.named[lastSegment(name)]
}

// lastSegment lets a relative address find the absolute one that it stands for.
func lastSegment(address string) string {
	if unescaped, err := url.PathUnescape(address); err == nil {
		address = unescaped
	}
	return address[strings.LastIndexByte(address, '/')+1:]
}

func checkDialects(t *tool) {
	for _, all := range [][]*schema{t.input, t.output} {
		if len(all) == 0 {
			continue
		}
		if _, known := dialectOf(all[0].keywords); !known {
			uri, _ := all[0].keywords["$schema"].(string)
			t.report(Finding{Pointer: all[0].pointer("$schema"), Match: uri, Message: quote(uri) + " is not a dialect that clients know."})
		}
	}
}

func checkRequired(t *tool) {
	for _, all := range [][]*schema{t.input, t.output} {
		if !slices.ContainsFunc(all, requiresStranger) {
			continue
		}
		declares := declarations(all)
		for _, s := range all {
			names, _ := s.keywords["required"].([]any)
			for i, value := range names {
				if name, ok := value.(string); ok && !t.full() && !declares(s, name) {
					t.report(Finding{Pointer: s.pointer("required", fmt.Sprint(i)), Match: name, Message: quote(name) + " is required, but no property has that name."})
				}
			}
		}
	}
}

func requiresStranger(s *schema) bool {
	names, _ := s.keywords["required"].([]any)
	return slices.ContainsFunc(names, func(value any) bool {
		name, _ := value.(string)
		_, declared := s.properties()[name]
		return !declared
	})
}

// declarations returns a test of whether any schema for the same value as s
// has a property. Where references blur which those are, any schema will do.
func declarations(all []*schema) func(s *schema, name string) bool {
	type key struct {
		owner *schema
		name  string
	}
	declared, open, refers := map[key]bool{}, map[*schema]bool{}, map[*schema]bool{}
	for _, s := range all {
		owner := s.owner()
		for name := range s.properties() {
			declared[key{owner, name}], declared[key{nil, name}] = true, true
		}
		extra, _ := s.keywords["additionalProperties"].(map[string]any)
		open[owner] = open[owner] || s.keywords["patternProperties"] != nil || len(extra) > 0
		refers[owner] = refers[owner] || s.keywords["$ref"] != nil || s.properties() == nil && (s.via == "$defs" || s.via == "definitions")
	}
	return func(s *schema, name string) bool {
		owner := s.owner()
		return open[owner] || declared[key{owner, name}] || refers[owner] && declared[key{nil, name}]
	}
}

func checkHeaders(t *tool) {
	var seen map[string]bool
	for _, s := range t.input {
		value, ok := s.keywords["x-mcp-header"]
		if !ok || t.full() {
			continue
		}
		if seen == nil {
			seen = map[string]bool{}
		}
		name, _ := value.(string)
		fault := ""
		switch kind := s.keywords["type"]; {
		case name == "" || strings.ContainsFunc(name, func(r rune) bool { return !isAlnum(r) && !strings.ContainsRune("!#$%&'*+-.^_`|~", r) }):
			fault = "is not a valid HTTP header name"
		case seen[strings.ToLower(name)]:
			fault = "is used twice, whatever the case"
		case !throughProperties(s):
			fault = `is not on a property that is reached through "properties" alone`
		case kind != "string" && kind != "integer" && kind != "boolean":
			fault = "is not on a string, an integer or a boolean"
		}
		seen[strings.ToLower(name)] = true
		if fault != "" {
			t.report(Finding{Pointer: s.pointer("x-mcp-header"), Match: show(value), Message: "The header " + show(value) + " " + fault + "."})
		}
	}
}

func throughProperties(s *schema) bool {
	return s.via == "properties" && (s.parent.parent == nil || throughProperties(s.parent))
}

func isAlnum(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}
