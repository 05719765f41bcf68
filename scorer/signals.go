package scorer

import "unicode/utf16"

// Signals are the facts about a definition that need no judgement. The
// parameter counts cover the top level of the input schema.
type Signals struct {
	ParamCount             int `json:"paramCount"`
	RequiredParamCount     int `json:"requiredParamCount"`
	ParamsWithDescriptions int `json:"paramsWithDescriptions"`
	ParamsWithEnums        int `json:"paramsWithEnums"`
	// SchemaDescriptionCoverage is a whole percent; 100 with no parameters.
	SchemaDescriptionCoverage int   `json:"schemaDescriptionCoverage"`
	HasNestedObjects          bool  `json:"hasNestedObjects"`
	HasOutputSchema           bool  `json:"hasOutputSchema"`
	HasAnnotations            bool  `json:"hasAnnotations"`
	AnnotationValues          Hints `json:"annotationValues"`
	TitleIsMeaningful         bool  `json:"titleIsMeaningful"`

	// These four describe what a caller must fill in: the part of the schema
	// that is reachable through required properties.
	RequiredFieldCount int `json:"requiredFieldCount"`
	SchemaDepth        int `json:"schemaDepth"`
	UnionChoiceCount   int `json:"unionChoiceCount"`
	InvocationCost     int `json:"invocationCost"`

	DefinitionBytes int `json:"definitionBytes"`
	// DefinitionTokens is an estimate; see [EstimateTokens].
	DefinitionTokens int    `json:"definitionTokens"`
	InputHash        string `json:"inputHash"`
}

// Hints are the four annotation hints as declared. One that is absent, or not
// a boolean, is nil.
type Hints struct {
	ReadOnly    *bool `json:"readOnly"`
	Destructive *bool `json:"destructive"`
	Idempotent  *bool `json:"idempotent"`
	OpenWorld   *bool `json:"openWorld"`
}

func signalsOf(t *Tool, definitionBytes, definitionTokens int) Signals {
	properties, _ := t.InputSchema["properties"].(map[string]any)
	required, _ := t.InputSchema["required"].([]any)
	need := measureRequired(t.InputSchema, definitionBytes)
	s := Signals{
		ParamCount:                len(properties),
		RequiredParamCount:        len(required),
		SchemaDescriptionCoverage: 100,
		HasOutputSchema:           len(t.OutputSchema) > 0,
		HasAnnotations:            len(t.Annotations) > 0,
		AnnotationValues: Hints{
			ReadOnly:    hint(t.Annotations, "readOnlyHint"),
			Destructive: hint(t.Annotations, "destructiveHint"),
			Idempotent:  hint(t.Annotations, "idempotentHint"),
			OpenWorld:   hint(t.Annotations, "openWorldHint"),
		},
		TitleIsMeaningful:  jsLength(t.Title) > jsLength(t.Name),
		RequiredFieldCount: need.fields,
		SchemaDepth:        need.depth,
		UnionChoiceCount:   need.choices,
		InvocationCost:     need.cost(),
		DefinitionBytes:    definitionBytes,
		DefinitionTokens:   definitionTokens,
		InputHash:          t.Hash.Short(),
	}
	for _, value := range properties {
		property, _ := value.(map[string]any)
		if description, _ := property["description"].(string); description != "" {
			s.ParamsWithDescriptions++
		}
		if _, ok := property["enum"].([]any); ok {
			s.ParamsWithEnums++
		}
		if property["type"] == "object" {
			s.HasNestedObjects = true
		}
	}
	if n := s.ParamCount; n > 0 {
		s.SchemaDescriptionCoverage = (200*s.ParamsWithDescriptions + n) / (2 * n)
	}
	return s
}

func hint(annotations map[string]any, key string) *bool {
	if value, ok := annotations[key].(bool); ok {
		return &value
	}
	return nil
}

// jsLength measures as the reference implementation does, in UTF-16 units.
func jsLength(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
