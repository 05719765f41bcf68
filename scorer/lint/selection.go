package lint

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/mention"
	"github.com/toolscore/toolscore/internal/prose"
)

func selectionRules() []Rule {
	return []Rule{{
		ID: "unknown-tool-reference", Severity: Warning, Inferred: true, onTool: checkReferences,
		Summary: "The description points at a tool that the server does not list.",
		Why:     "A model that follows the pointer calls a tool that is not there.",
		Fix:     "Use the tool's current name, or take the reference out.",
		Bad:     example(`{"name": "get_note", "description": "Returns one note. Use search_notes to find its ID."}`, `{"name": "find_notes"}`),
		Good:    example(`{"name": "get_note", "description": "Returns one note. Use find_notes to find its ID."}`, `{"name": "find_notes"}`),
	}, {
		ID: "unnamed-alternative", Severity: Info, Inferred: true, onTool: checkUnnamed,
		Summary: "The description sends the model to another tool without naming it.",
		Why:     "The model learns that this is the wrong tool, and must still guess the right one.",
		Fix:     "Name the tool.",
		Bad:     example(`{"name": "get_note", "description": "Returns one note. For attachments, use another tool."}`, `{"name": "get_file"}`),
		Good:    example(`{"name": "get_note", "description": "Returns one note. For attachments, use get_file."}`, `{"name": "get_file"}`),
	}, {
		ID: "near-twins", Severity: Warning, Inferred: true, onServer: checkTwins,
		Summary: "Two tools read almost the same, and neither mentions the other.",
		Why:     "A model has nothing to choose by, so it picks one at random.",
		Fix:     "Say in each when to use the other, or merge them.",
		Bad:     example(`{"name": "search_notes", "description": "Searches notes by text."}`, `{"name": "find_notes", "description": "Finds notes by text."}`),
		Good: example(`{"name": "search_notes", "description": "Searches notes by text. For an exact title, use find_notes."}`,
			`{"name": "find_notes", "description": "Finds notes by title."}`),
	}, {
		ID: "late-deprecation", Severity: Warning, Inferred: true, onTool: checkDeprecationFirst,
		Summary: "A deprecated tool does not say so in its first sentence.",
		Why:     "Clients shorten descriptions and models skim them, so the tool goes on being picked.",
		Fix:     `Start the description with "Deprecated:".`,
		Bad:     example(`{"name": "get_notes", "description": "Lists notes. This tool is deprecated: use list_notes."}`, `{"name": "list_notes"}`),
		Good:    example(`{"name": "get_notes", "description": "Deprecated: use list_notes. Lists notes."}`, `{"name": "list_notes"}`),
	}, {
		ID: "deprecated-without-replacement", Severity: Warning, Inferred: true, onTool: checkReplacement,
		Summary: "A deprecated tool names no replacement.",
		Why:     "With nowhere else to go, a model calls it anyway.",
		Fix:     "Name the tool that takes its place, or say that there is no replacement.",
		Bad:     example(`{"name": "get_notes", "description": "Deprecated. Lists notes."}`, `{"name": "list_notes"}`),
		Good:    example(`{"name": "get_notes", "description": "Deprecated: use list_notes."}`, `{"name": "list_notes"}`),
	}, {
		ID: "unlinked-bulk-tool", Severity: Info, Inferred: true, onServer: checkBulk,
		Summary: "A tool for one item and a tool for many do not point at each other.",
		Why:     "A model that finds the first calls it in a loop, which is slow and runs into rate limits.",
		Fix:     "Name each in the other's description.",
		Bad:     example(`{"name": "tag_note", "description": "Tags a note."}`, `{"name": "bulk_tag_notes", "description": "Tags up to 100 notes."}`),
		Good: example(`{"name": "tag_note", "description": "Tags a note. For several, use bulk_tag_notes."}`,
			`{"name": "bulk_tag_notes", "description": "Tags up to 100 notes. For one, use tag_note."}`),
	}, {
		ID: "vague-trigger", Severity: Info, Inferred: true, onTool: checkTrigger,
		Summary: `The description says to use the tool "when needed", or on some other condition that no one can check.`,
		Why:     "It takes up the place of guidance and gives none.",
		Fix:     "Name the request or the state that calls for this tool.",
		Bad:     example(`{"name": "sync_notes", "description": "Syncs the notes. Use this when needed."}`),
		Good:    example(`{"name": "sync_notes", "description": "Syncs the notes. Use this when a note from another device is missing."}`),
	}}
}

func checkReferences(t *tool) {
	var reported []string
	for _, m := range t.mentions {
		if _, listed := t.server.names.lookup(m.Name); listed || !m.Sure || t.full() || slices.Contains(reported, m.Name) || !t.isReference(m) {
			continue
		}
		reported = append(reported, m.Name)
		t.report(Finding{
			Pointer: "/description", Match: t.text.Slice(t.text.Sentences[m.Sentence].Span),
			Message: "The description points at " + quote(m.Name) + ", which this server does not list.",
		})
	}
}

// isReference rules out code, other people's programs, and names that stand
// for several tools.
func (t *tool) isReference(m mention.Mention) bool {
	before := t.text.Sentences[m.Sentence].Tokens[max(0, m.Token-1)].Text
	isCamel := func(name string) bool { return !strings.ContainsAny(name, "_-") }
	switch {
	case strings.HasPrefix(t.Description[m.End:], "_*"), strings.Contains(m.Name, "."):
		return false
	case slices.Contains([]string{"default", "built-in", "builtin", "native", "offline", "external", "cli", "command-line"}, before):
		return false
	default:
		return len(t.words) < 2 || len(prose.SplitName(m.Name)) < 2 || isCamel(m.Name) == isCamel(t.Name)
	}
}

func checkUnnamed(t *tool) {
	m, ok := t.says(cueOtherTool, func(m mark) bool {
		return !hasWord(m.tokens[max(0, m.from-1):m.from], "to", "you", "can") && !t.namesSomething(m.tokens)
	})
	if ok {
		t.report(Finding{Pointer: "/description", Match: m.sentence, Message: "The description says " + quote(m.quote) + ", but not which."})
	}
}

// namesSomething reports whether tokens have the name of a tool, or of anything else in code.
func (t *tool) namesSomething(tokens []prose.Token) bool {
	for i, token := range tokens {
		if _, listed := t.server.names.find(tokens, i); listed || token.Kind == prose.Identifier || token.Quoted {
			return true
		}
	}
	return false
}

// deprecation finds where the tool says that it, and not a parameter, is deprecated.
func (t *tool) deprecation() (mark, bool) {
	return t.says(cueDeprecated, func(m mark) bool {
		if m.to-m.from > 1 {
			return !hasWord(m.tokens[:m.to], "parameter", "field", "option", "argument", "if", "whether")
		}
		s := &t.text.Sentences[m.index]
		isLabel := m.endsClause() || !strings.HasPrefix(t.Description[m.tokens[m.from].End:], " ") || m.quote == "DEPRECATED"
		return isLabel && !s.Item && (m.from == 0 || m.index == 0 && m.tokens[m.from].Pause == '(')
	})
}

func checkDeprecationFirst(t *tool) {
	if m, ok := t.deprecation(); ok && m.index > 0 {
		t.report(Finding{Pointer: "/description", Match: m.sentence})
	} else if !ok && (t.Fields["deprecated"] == true || t.Annotations["deprecated"] == true) && !strings.Contains(strings.ToLower(t.Description), "deprecated") {
		t.report(Finding{Pointer: "/description", Message: "The tool is marked deprecated in a field that models do not read, and its description does not say so."})
	}
}

func checkReplacement(t *tool) {
	m, ok := t.deprecation()
	if !ok || len(t.mentions) > 0 || t.namesSomething(m.tokens) || slices.ContainsFunc(t.marks[cueReplacement], func(r mark) bool {
		return r.in == nil && (r.index == m.index || r.index == m.index+1)
	}) {
		return
	}
	t.report(advise(Finding{Pointer: "/description", Match: m.sentence}, "Use <tool> instead."))
}

func checkTrigger(t *tool) {
	if m, ok := t.says(cueVagueTrigger, func(m mark) bool {
		// What is to be used must be this tool, and no condition may follow.
		return m.to == len(m.tokens) && !slices.ContainsFunc(m.tokens[m.from+1:m.to], func(token prose.Token) bool {
			return token.Class == prose.Specific && !slices.Contains([]string{"necessary", "fit", "discretion"}, token.Text)
		})
	}); ok {
		t.report(Finding{Pointer: "/description", Match: m.sentence, Message: quote(m.quote) + " is not a condition that a model can check."})
	}
}
