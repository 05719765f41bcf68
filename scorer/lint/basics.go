package lint

import (
	"fmt"
	"slices"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/scorer"
)

// basicRules keep the IDs and severities of the reference TDQS linter.
func basicRules() []Rule {
	return []Rule{{
		ID: "no-description", Severity: Error, RequiredBy: []Profile{OpenAI}, onTool: checkGate(scorer.FlagNoDescription),
		Summary: "The tool has no description.",
		Why:     "A model picks tools by their descriptions. Without one the tool scores 1.0, which pulls down its whole server.",
		Fix:     "Say what the tool does, when to use it and what comes back.",
		Bad:     example(`{"name": "list_notes"}`),
		Good:    example(`{"name": "list_notes", "description": "Lists the titles of the user's notes, newest first."}`),
	}, {
		ID: "tautological-description", Severity: Warning, onTool: checkGate(scorer.FlagTautological),
		Summary: "The description only repeats the name or the title.",
		Why:     "It tells a model nothing new, and the rubric caps its purpose score at 2.",
		Fix:     "Write a sentence with a specific verb and what it acts on.",
		Bad:     example(`{"name": "list_notes", "title": "List notes", "description": "List notes"}`),
		Good:    example(`{"name": "list_notes", "title": "List notes", "description": "Lists the titles of the user's notes, newest first."}`),
	}, {
		ID: "undocumented-parameters", Severity: Warning, onTool: checkCoverage,
		Summary: "Fewer than half of the parameters have a description.",
		Why:     "A model guesses at the format and meaning of a bare parameter, and its first call fails.",
		Fix:     "Describe each parameter in the schema, with its format or an example.",
		Bad:     example(`{"name": "list_notes", "inputSchema": {"type": "object", "properties": {"since": {"type": "string"}}}}`),
		Good:    example(`{"name": "list_notes", "inputSchema": {"type": "object", "properties": {"since": {"type": "string", "description": "Earliest day, as in 2026-01-31."}}}}`),
	}, {
		ID: "missing-annotations", Severity: Warning, onTool: checkAnnotations,
		Summary: "The tool has no annotations.",
		Why:     "Clients decide from the hints whether to ask before a call, and with none they assume the worst.",
		Fix:     "Declare readOnlyHint, destructiveHint, idempotentHint and openWorldHint.",
		Bad:     example(`{"name": "list_notes"}`),
		Good:    example(`{"name": "list_notes", "annotations": {"readOnlyHint": true, "openWorldHint": false}}`),
	}, {
		ID: "shadow-candidate", Severity: Warning, onServer: checkShadows,
		Summary: "The tool is at least twice as hard to call as a sibling, and by 4 points or more.",
		Why:     "If the two can answer the same question, a model tends to take the easier one even when it is the wrong one.",
		Fix:     "If they overlap, say in both when each applies, or require less here. If they do not, ignore this.",
		Bad: example(`{"name": "list_trips"}`,
			`{"name": "find_trips", "inputSchema": {"type": "object", "properties": {"from": {}, "to": {}, "day": {}, "seats": {}}, "required": ["from", "to", "day", "seats"]}}`),
		Good: example(`{"name": "list_trips"}`,
			`{"name": "find_trips", "inputSchema": {"type": "object", "properties": {"from": {}, "to": {}, "day": {}, "seats": {}}, "required": ["from", "to"]}}`),
	}, {
		ID: "no-output-schema", Severity: Info, onTool: checkHasOutput,
		Summary: "The tool has no output schema.",
		Why:     "Without one, a model learns what comes back only from the description or by calling.",
		Fix:     "Add an output schema with described fields, or say in the description what comes back.",
		Bad:     example(`{"name": "count_notes"}`),
		Good:    example(`{"name": "count_notes", "outputSchema": {"type": "object", "properties": {"count": {"type": "integer", "description": "Notes outside the trash."}}}}`),
	}}
}

func checkGate(flag scorer.Flag) func(*tool) {
	return func(t *tool) {
		if slices.Contains(t.Gates(), flag) {
			t.report(Finding{Pointer: "/description", Match: t.Description})
		}
	}
}

func checkCoverage(t *tool) {
	if t.Signals.SchemaDescriptionCoverage >= 50 {
		return
	}
	properties := t.input[0].properties()
	bare := slices.DeleteFunc(jsonvalue.Keys(properties), func(name string) bool {
		keywords, _ := properties[name].(map[string]any)
		text, _ := keywords["description"].(string)
		return text != ""
	})
	t.report(Finding{
		Pointer: "/inputSchema/properties",
		Message: fmt.Sprintf("%d%% of the parameters have a description. There is none for %s.", t.Signals.SchemaDescriptionCoverage, quoteAll(bare)),
	})
}

func checkAnnotations(t *tool) {
	if !t.Signals.HasAnnotations {
		t.report(Finding{
			Pointer: "/annotations",
			Message: "The tool has no annotations, so clients assume that it is not read-only, destructive, not idempotent and open-world.",
		})
	}
}

func checkShadows(s *server) {
	for _, c := range s.shadows {
		s.tools[c.ToolIndex].report(Finding{
			Pointer: "/inputSchema", Match: c.CheaperSibling,
			Message: fmt.Sprintf("A call has an invocation cost of %d, against %d for %s.", c.InvocationCost, c.CheaperSiblingInvocationCost, quote(c.CheaperSibling)),
		})
	}
}

func checkHasOutput(t *tool) {
	if !t.Signals.HasOutputSchema {
		t.report(Finding{Pointer: "/outputSchema"})
	}
}
