package lint

import (
	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/scorer"
)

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
	}, {
		ID: "annotation-contradiction", Severity: Warning, Inferred: true, onTool: checkContradictions,
		Summary: "The text says that the tool writes, destroys or reaches the open web, and a hint says that it does not. A less certain case is reported as info.",
		Why:     "A client that trusts the hint skips a confirmation that it should ask for. The rubric scores such a tool 1 for behavior.",
		Fix:     "Correct the hint, or the text if that is what is wrong.",
		Bad:     example(`{"name": "delete_note", "description": "Deletes a note.", "annotations": {"readOnlyHint": true}}`),
		Good:    example(`{"name": "delete_note", "description": "Deletes a note.", "annotations": {"readOnlyHint": false, "destructiveHint": true}}`),
	}, {
		ID: "needless-open-world", Severity: Info, Inferred: true, onTool: checkOpenWorld,
		Summary: "A tool that reads one private account or a fixed catalog is marked open-world.",
		Why:     "Clients treat what an open-world tool returns as coming from strangers, and may ask before each call.",
		Fix:     "Set openWorldHint to false, unless a call can reach people or systems outside that account.",
		Bad:     example(`{"name": "list_notes", "description": "Lists the notes in your account.", "annotations": {"openWorldHint": true}}`),
		Good:    example(`{"name": "list_notes", "description": "Lists the notes in your account.", "annotations": {"openWorldHint": false}}`),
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

func checkContradictions(t *tool) {
	for _, c := range t.effects.Contradictions(t.hints) {
		f := Finding{Pointer: "/annotations/" + c.Hint, Match: c.Quote, Message: c.Message, Fix: c.Fix}
		if !c.Sure {
			f.Severity = Info
		}
		if c.Sure || t.isPlain(c.Effect) {
			t.report(f)
		}
	}
}

// isPlain reports whether an effect is the first thing said of the tool, and
// nothing takes it back.
func (t *tool) isPlain(effect effects.Effect) bool {
	_, reversible := t.says(cueReversible, nil)
	return !reversible && (effect.Source == effects.Name || effect.Source == effects.Description && effect.Start == t.text.Tokens[0].Start)
}

func checkOpenWorld(t *tool) {
	if m, ok := t.staysPrivate(); ok && isTrue(t.hints.OpenWorld) {
		t.report(Finding{Pointer: "/annotations/" + openWorldHint, Match: m.sentence, Message: "The description says " + quote(m.quote) + ", but openWorldHint is true."})
	}
}

// staysPrivate finds where the description confines a read to a closed set of data.
func (t *tool) staysPrivate() (mark, bool) {
	_, reads := t.sure(effects.Reads)
	return t.says(cuePrivate, func(m mark) bool {
		return reads && m.index == t.effects.Lead && !t.effects.Has(effects.OpenWorld) && !t.effects.Has(effects.Writes)
	})
}
