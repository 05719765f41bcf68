package lint

import "github.com/toolscore/toolscore/scorer"

func annotationRules() []Rule {
	return []Rule{{
		ID: "missing-hint", Severity: Info, onTool: checkMissingHints,
		Summary: "The annotations leave out a hint that applies. A read-only tool needs neither destructiveHint nor idempotentHint.",
		Why:     "For a hint that is left out, clients assume the cautious value: not read-only, destructive, not idempotent, open-world.",
		Fix:     "Declare the hint, even where the default is right.",
		Bad:     example(`{"name": "add_note", "annotations": {"readOnlyHint": false}}`),
		Good:    example(`{"name": "add_note", "annotations": {"readOnlyHint": false, "destructiveHint": false, "idempotentHint": false, "openWorldHint": false}}`),
	}, {
		ID: "read-only-and-destructive", Severity: Warning, RequiredBy: []Profile{OpenAI}, onTool: checkReadOnlyDestructive,
		Summary: "readOnlyHint and destructiveHint are both true.",
		Why:     "Both cannot hold. A client that believes the first runs the tool without asking.",
		Fix:     "Set destructiveHint to false if a call changes nothing, and otherwise readOnlyHint.",
		Bad:     example(`{"name": "get_note", "annotations": {"readOnlyHint": true, "destructiveHint": true}}`),
		Good:    example(`{"name": "get_note", "annotations": {"readOnlyHint": true, "destructiveHint": false}}`),
	}}
}

// The keys of the four hints.
const (
	readOnlyHint    = "readOnlyHint"
	destructiveHint = "destructiveHint"
	idempotentHint  = "idempotentHint"
	openWorldHint   = "openWorldHint"
)

type hint struct {
	key   string
	value *bool
	// assumed is what clients take the tool to be when the hint is left out.
	assumed string
	// forWrites is true for a hint that means nothing on a read-only tool.
	forWrites bool
}

func hintsOf(h scorer.Hints) [4]hint {
	return [...]hint{
		{readOnlyHint, h.ReadOnly, "not read-only", false},
		{destructiveHint, h.Destructive, "destructive", true},
		{idempotentHint, h.Idempotent, "not idempotent", true},
		{openWorldHint, h.OpenWorld, "open-world", false},
	}
}

func isTrue(hint *bool) bool { return hint != nil && *hint }

// missingHints returns the hints that apply to the tool and are not declared.
func (t *tool) missingHints() []hint {
	var missing []hint
	for _, h := range hintsOf(t.hints) {
		if h.value == nil && (!h.forWrites || !isTrue(t.hints.ReadOnly)) {
			missing = append(missing, h)
		}
	}
	return missing
}

func checkMissingHints(t *tool) {
	if !t.Signals.HasAnnotations {
		return // missing-annotations has said it
	}
	var keys, assumed []string
	for _, h := range t.missingHints() {
		keys, assumed = append(keys, h.key), append(assumed, h.assumed)
	}
	if len(keys) > 0 {
		t.report(Finding{Pointer: "/annotations/" + keys[0], Message: "Without " + list(keys) + ", clients assume that the tool is " + list(assumed) + "."})
	}
}

func checkReadOnlyDestructive(t *tool) {
	if isTrue(t.hints.ReadOnly) && isTrue(t.hints.Destructive) {
		t.report(Finding{Pointer: "/annotations/" + destructiveHint})
	}
}
