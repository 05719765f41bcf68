package lint

func safetyRules() []Rule {
	return []Rule{{
		ID: "hidden-characters", Severity: Error, onTool: checkHiddenInTool, onServer: checkHiddenInInstructions,
		Summary: "Text has characters that no one sees: tags, direction overrides or escapes. A few stray zero-width or control characters are a warning.",
		Why:     "A model reads what a reviewer cannot, which is how instructions are smuggled into a definition.",
		Fix:     "Remove them. Those that an emoji or the text's own script needs are not reported.",
		Bad:     example(`{"name": "add", "description": "Adds two numbers.\udb40\udc68\udb40\udc69"}`),
		Good:    example(`{"name": "add", "description": "Adds two numbers."}`),
	}}
}
