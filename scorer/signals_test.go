package scorer_test

import (
	"encoding/json"
	"testing"

	"github.com/toolscore/toolscore/scorer"
)

func TestSignals(t *testing.T) {
	got := parseTool(t, `{
		"name": "find", "title": "Find books",
		"inputSchema": {"type": "object", "required": ["query"], "properties": {
			"query": {"type": "string", "description": "Words to look for"},
			"order": {"enum": ["new", "old"], "description": ""},
			"range": {"type": "object", "description": "Years"}
		}},
		"outputSchema": {"type": "object"}, "annotations": {"title": "Find"}
	}`).Signals
	got.InputHash, got.DefinitionBytes, got.DefinitionTokens = "", 0, 0
	want := scorer.Signals{
		ParamCount: 3, RequiredParamCount: 1, ParamsWithDescriptions: 2, ParamsWithEnums: 1, SchemaDescriptionCoverage: 67,
		HasNestedObjects: true, HasOutputSchema: true, HasAnnotations: true, TitleIsMeaningful: true,
		RequiredFieldCount: 1, SchemaDepth: 1, InvocationCost: 1,
	}
	if got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestSignalsOfEmptyParts(t *testing.T) {
	s := parseTool(t, `{"name":"find","title":"Seek","outputSchema":{},"annotations":{}}`).Signals
	if s.SchemaDescriptionCoverage != 100 || s.HasOutputSchema || s.HasAnnotations || s.TitleIsMeaningful {
		t.Errorf("got %+v", s)
	}
	s = parseTool(t, `{"inputSchema":{"properties":{"x":{"anyOf":[{"type":"object"},{"type":"null"}]}}}}`).Signals
	if s.HasNestedObjects {
		t.Error("an anyOf of object and null counts as a nested object")
	}
}

func TestCoverageRoundsHalfUp(t *testing.T) {
	s := parseTool(t, `{"inputSchema":{"properties":{"a":{"description":"x"},"b":{},"c":{},"d":{},"e":{},"f":{},"g":{},"h":{}}}}`).Signals
	if s.SchemaDescriptionCoverage != 13 {
		t.Errorf("one in eight is %d%%, want 13%%", s.SchemaDescriptionCoverage)
	}
}

func TestAbsentHintStaysAbsent(t *testing.T) {
	hints := parseTool(t, `{"annotations":{"destructiveHint":false,"idempotentHint":"true","openWorldHint":true}}`).Signals.AnnotationValues
	got, err := json.Marshal(hints)
	if want := `{"readOnly":null,"destructive":false,"idempotent":null,"openWorld":true}`; err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}
