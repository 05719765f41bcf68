package lint

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/plain"
)

func protocolRules() []Rule {
	return []Rule{{
		ID: "invalid-tool", Severity: Error, onServer: checkEntries,
		Summary: "An entry of the list is not a JSON object.",
		Why:     "Strict clients refuse the whole list over one such entry.",
		Fix:     "Remove the entry, or replace it with a tool.",
		Bad:     example(`{"name": "list_notes"}`, `null`),
		Good:    example(`{"name": "list_notes"}`),
	}, {
		ID: "duplicate-name", Severity: Warning, RequiredBy: []Profile{OpenAI}, onServer: checkDuplicateNames,
		Summary: "Two tools have the same name.",
		Why:     "A call names its tool, so only one of them can ever be reached.",
		Fix:     "Give each tool a name of its own.",
		Bad:     example(`{"name": "search"}`, `{"name": "search"}`),
		Good:    example(`{"name": "search_notes"}`, `{"name": "search_people"}`),
	}, {
		ID: "invalid-name", Severity: Warning, onTool: checkName,
		Summary: "The name is not 1 to 128 of the characters A-Z, a-z, 0-9, underscore, hyphen and dot.",
		Why:     "Clients and model APIs drop or rename a tool whose name they cannot carry.",
		Fix:     "Rename the tool, and put the wording meant for people in its title.",
		Bad:     example(`{"name": "Find a note!"}`),
		Good:    example(`{"name": "find_note", "title": "Find a note"}`),
	}, {
		ID: "invalid-input-schema", Severity: Error, onTool: checkInputSchema,
		Summary: "The input schema is missing, is not of type object, is invalid in its dialect, or has a dangling or remote $ref.",
		Why:     "Clients check input schemas, and many drop the tool or the whole server over a bad one.",
		Fix:     `Send a valid JSON Schema with "type": "object" at its root.`,
		Bad:     example(`{"name": "get_note", "inputSchema": {"type": "object", "properties": {"id": {"type": "str"}}}}`),
		Good:    example(`{"name": "get_note", "inputSchema": {"type": "object", "properties": {"id": {"type": "string"}}}}`),
	}, {
		ID: "invalid-output-schema", Severity: Error, onTool: checkOutputSchema,
		Summary: "The output schema is invalid. A root that is not an object is a warning: only clients before 2026-07-28 refuse it.",
		Why:     "Clients check each structured result against the output schema, and fail the call when they cannot.",
		Fix:     "Send a valid JSON Schema, or none.",
		Bad:     example(`{"name": "get_note", "outputSchema": {"type": "object", "$ref": "#/$defs/Note"}}`),
		Good:    example(`{"name": "get_note", "outputSchema": {"type": "object", "properties": {"text": {"type": "string"}}}}`),
	}, {
		ID: "unsupported-dialect", Severity: Warning, onTool: checkDialects,
		Summary: "$schema names something other than JSON Schema draft-04, draft-06, draft-07, 2019-09 or 2020-12.",
		Why:     "A client need only support 2020-12, and may refuse a schema in a dialect that it does not know.",
		Fix:     `Remove "$schema", which then means 2020-12.`,
		Bad:     example(`{"name": "ping", "inputSchema": {"$schema": "http://json-schema.org/draft-03/schema#", "type": "object"}}`),
		Good:    example(`{"name": "ping", "inputSchema": {"type": "object"}}`),
	}, {
		ID: "unknown-required-property", Severity: Error, onTool: checkRequired,
		Summary: "A required list names a property that the schema does not have.",
		Why:     "A model cannot fill in what it was never shown, and some model APIs refuse such a schema.",
		Fix:     `Declare the property, or take its name out of "required".`,
		Bad:     example(`{"name": "get_note", "inputSchema": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["note_id"]}}`),
		Good:    example(`{"name": "get_note", "inputSchema": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}}`),
	}, {
		ID: "non-boolean-hint", Severity: Error, onTool: checkHintTypes,
		Summary: "An annotation hint is not true or false.",
		Why:     "A client either refuses the tool or ignores the hint and assumes the worst.",
		Fix:     "Write true or false, without quotes.",
		Bad:     example(`{"name": "get_note", "annotations": {"readOnlyHint": "true"}}`),
		Good:    example(`{"name": "get_note", "annotations": {"readOnlyHint": true}}`),
	}, {
		ID: "invalid-mcp-header", Severity: Error, onTool: checkHeaders,
		Summary: "An x-mcp-header is not a unique HTTP token on a string, integer or boolean that is reached through properties alone.",
		Why:     "A client on HTTP must leave such a tool out of its list.",
		Fix:     "Use a plain header name, once, on a string, integer or boolean property outside any array, union or reference.",
		Bad:     example(`{"name": "query", "inputSchema": {"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Data Region"}}}}`),
		Good:    example(`{"name": "query", "inputSchema": {"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}}`),
	}}
}

func checkEntries(s *server) {
	if s.Skipped > 0 {
		s.report(Finding{Pointer: "/tools", Message: "The list has " + plain.Count(s.Skipped, "item") + " where a JSON object belongs."})
	}
}

func checkDuplicateNames(s *server) {
	count := make(map[string]int, len(s.tools))
	for _, t := range s.tools {
		count[t.Name]++
	}
	for _, t := range s.tools {
		if n := count[t.Name]; n > 1 && t.Name != "" {
			t.report(Finding{Pointer: "/name", Match: t.Name, Message: fmt.Sprintf("%d tools are named %s.", n, quote(t.Name))})
		}
	}
}

func checkName(t *tool) {
	f := Finding{Pointer: "/name", Match: t.Name}
	switch i := strings.IndexFunc(t.Name, func(r rune) bool { return !isAlnum(r) && r != '_' && r != '-' && r != '.' }); {
	case t.Name == "":
		f.Message = "The tool has no name."
	case i >= 0:
		r, _ := utf8.DecodeRuneInString(t.Name[i:])
		f.Message = fmt.Sprintf("The name has the character %q. Only A-Z, a-z, 0-9, underscore, hyphen and dot are safe.", r)
	case len(t.Name) > 128:
		f.Message = fmt.Sprintf("The name is %d characters long, and the limit is 128.", len(t.Name))
	default:
		return
	}
	t.report(f)
}

func checkHintTypes(t *tool) {
	if value := t.Fields["annotations"]; value != nil && t.Annotations == nil {
		t.report(Finding{Pointer: "/annotations", Match: show(value), Message: "The annotations are not a JSON object.", Fix: "Send an object of hints, or none."})
	}
	for _, h := range hintsOf(t.hints) {
		if value := t.Annotations[h.key]; value != nil && h.value == nil {
			t.report(Finding{Pointer: "/annotations/" + h.key, Match: show(value), Message: h.key + " is " + show(value) + ", which is not a boolean."})
		}
	}
}
