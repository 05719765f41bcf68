package lint

// Suggestion is an annotations block for a tool that leaves hints out. It is
// inferred from the tool's name and description.
type Suggestion struct {
	// Annotations is ready to paste: the title and hints that the tool has
	// now, with the missing hints that its text settles.
	Annotations map[string]any `json:"annotations"`
	// Hints explains each missing hint, settled or not.
	Hints []SuggestedHint `json:"hints"`
}

// SuggestedHint is a value for one hint, and the reason for it.
type SuggestedHint struct {
	// Hint is the key, as in "readOnlyHint".
	Hint string `json:"hint"`
	// Value is nil when the text does not settle it. Reason is then the
	// question that would.
	Value  *bool  `json:"value"`
	Reason string `json:"reason"`
}
