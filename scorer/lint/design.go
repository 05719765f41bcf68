package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

func designRules() []Rule {
	const takesID = `"inputSchema": {"type": "object", "properties": {"id": {"type": "string", "description": "The ID of the note to return."}}, "required": ["id"]}`
	return []Rule{{
		ID: "two-jobs", Severity: Info, Inferred: true, onTool: checkTwoJobs,
		Summary: "The tool does several different jobs, such as both listing and deleting.",
		Why:     "A model has to find the job inside the tool, and a user cannot allow the harmless one alone.",
		Fix:     "Give each job a tool of its own.",
		Bad:     example(`{"name": "notes", "description": "Lists or deletes notes."}`),
		Good:    example(`{"name": "list_notes", "description": "Lists notes."}`, `{"name": "delete_note", "description": "Deletes a note."}`),
	}, {
		ID: "open-ended-work", Severity: Info, Inferred: true, onTool: checkOpenEnded,
		Summary: "The description promises open-ended work, as an agent would.",
		Why:     "A model cannot tell what a call will do, how long it takes or when it has succeeded.",
		Fix:     "Promise one bounded result, or say what limits the work and how it ends.",
		Bad:     example(`{"name": "assistant", "description": "Handles any task on your notes."}`),
		Good:    example(`{"name": "summarize_note", "description": "Summarizes one note in at most five sentences."}`),
	}, {
		ID: "no-failure-described", Severity: Info, Inferred: true, onTool: checkFailure,
		Summary: "A tool that changes something, or needs an argument, says nothing of how a call can fail.",
		Why:     "A model that does not know what an error means retries blindly, or reports a success.",
		Fix:     "Name the likeliest failure and what to do next.",
		Bad:     example(`{"name": "get_note", "description": "Returns one note.", ` + takesID + `}`),
		Good:    example(`{"name": "get_note", "description": "Returns one note. Fails if the ID is unknown: search again.", ` + takesID + `}`),
	}, {
		ID: "unguarded-irreversible-action", Severity: Info, Inferred: true, onTool: checkGuard,
		Summary: "The tool deletes or spends for good, and describes no confirmation, preview or limit.",
		Why:     "One wrong guess by a model is then a loss that no one can undo.",
		Fix:     "Say what guards the action, or what to check before it.",
		Bad:     example(`{"name": "delete_notebook", "description": "Deletes a notebook and all its notes."}`),
		Good:    example(`{"name": "delete_notebook", "description": "Deletes a notebook and all its notes. Confirm with the user first."}`),
	}, {
		ID: "restates-schema", Severity: Info, Inferred: true, onTool: checkRestating,
		Summary: "The description repeats what the input schema already says of its parameters.",
		Why:     "The model reads both, so it costs tokens in every conversation and earns nothing in the rubric.",
		Fix:     "Keep each parameter's description in the schema alone.",
		Bad:     example(`{"name": "get_note", "description": "Returns one note.\nid: The ID of the note to return.", ` + takesID + `}`),
		Good:    example(`{"name": "get_note", "description": "Returns one note.", ` + takesID + `}`),
	}, {
		ID: "undescribed-output", Severity: Info, onTool: checkOutputFields,
		Summary: "The output schema describes none of its fields.",
		Why:     "Names and types alone do not say what a result means, so the rubric gives such a schema no credit.",
		Fix:     "Declare the fields of the result, and describe those that a model will act on.",
		Bad:     example(`{"name": "count_notes", "outputSchema": {"type": "object", "properties": {"result": {"type": "integer"}}}}`),
		Good:    example(`{"name": "count_notes", "outputSchema": {"type": "object", "properties": {"result": {"type": "integer", "description": "Notes outside the trash."}}}}`),
	}, {
		ID: "oversized-definition", Severity: Info, Inferred: true, onTool: checkSize,
		Summary: "The description takes over 600 tokens plus 60 for each parameter or operation, or with the input schema, over twice that and over 4,000.",
		Why:     "Every conversation pays for it, called or not, and long text buries the sentence that matters.",
		Fix:     "Keep what decides whether and how to call. Move tutorials and long examples to a resource or to error messages.",
		Bad: example(`{"name": "ping", "description": "Checks the link.` +
			strings.Repeat(` For example, a call at 09:00:00 may answer pong in 12 ms.`, 40) + `"}`),
		Good: example(`{"name": "ping", "description": "Checks the link, and returns the round trip in milliseconds."}`),
	}}
}

// jobOf sorts the verbs that are plainly different jobs. Creating and updating
// are one, since a tool that does either is an upsert.
func jobOf(word string) string {
	switch strings.TrimSuffix(word, "s") {
	case "list", "get", "read", "search", "searche", "view", "retrieve", "query":
		return "read"
	case "create", "add", "update", "edit", "modify", "modifie", "write", "set", "rename", "insert":
		return "write"
	case "delete", "remove":
		return "delete"
	default:
		return ""
	}
}

func checkTwoJobs(t *tool) {
	if len(t.text.Sentences) == 0 {
		return
	}
	tokens := t.text.Sentences[0].Tokens
	for i := range min(len(tokens), 12) {
		if i > 0 && !prose.OpensClause(tokens, i) && tokens[i-1].Text != "to" && tokens[i-1].Text != "can" || prose.Negated(tokens, i) {
			continue
		}
		verbs, jobs, end := verbList(tokens, i)
		opens := i == 0 || t.effects.Verb == "manage" || t.effects.LeadToken == i || t.effects.Lead < 0
		if opens && len(jobs) > 1 && (len(verbs) > 2 || tokens[end-2].Text == "or" && !strings.HasPrefix(verbs[1], "create") || tokens[end-1].Pause == '/') {
			t.report(Finding{Pointer: "/description", Match: t.text.Slice(t.text.Sentences[0].Span), Message: "The description offers " + quoteAll(verbs) + " in one tool."})
			return
		}
	}
}

// verbList reads a run such as "list, create or delete" from tokens[from].
func verbList(tokens []prose.Token, from int) (verbs, jobs []string, end int) {
	end = from
	for i := from; i < min(len(tokens), from+20); i++ {
		word, job := tokens[i].Text, jobOf(tokens[i].Text)
		if i > from && (word == "or" || word == "and") {
			continue
		}
		joined := i == from || i > end || tokens[i].Pause == ',' || tokens[i].Pause == '/'
		if !joined || job == "" && !effects.IsVerb(word) {
			break
		}
		if verbs, end = append(verbs, word), i+1; job != "" && !slices.Contains(jobs, job) {
			jobs = append(jobs, job)
		}
	}
	return verbs, jobs, end
}

func checkOpenEnded(t *tool) {
	if m, ok := t.says(cueOpenEnded, func(m mark) bool {
		// "Before you do anything" is about the caller.
		return m.index < 3 && !hasWord(m.tokens[:m.from], "you", "before", "if", "when", "user", "used")
	}); ok {
		t.report(Finding{Pointer: "/description", Match: m.sentence, Message: "The description sets no bound on the work: " + quote(m.quote) + "."})
	}
}

func checkFailure(t *tool) {
	_, writes := t.sure(effects.Writes)
	if !t.english || !writes && t.Signals.RequiredParamCount == 0 || len(t.marks[cueFailure]) > 0 || slices.ContainsFunc(t.output, func(s *schema) bool {
		return strings.Contains(strings.ToLower(s.name+s.description()), "error")
	}) {
		return
	}
	t.report(advise(Finding{Pointer: "/description", Message: "The definition does not say how a call can fail."}, "Fails if <cause>; then <next step>."))
}

func checkGuard(t *tool) {
	effect, ok := t.sure(effects.Destroys)
	if !ok || t.switches() || vocabulary().slight.Has(prose.StemOf(t.object())) {
		return
	}
	guarded := slices.ContainsFunc(t.marks[cueGuard], func(m mark) bool { return m.in == nil })
	if guarded || !t.english || isTrue(t.hints.ReadOnly) || slices.ContainsFunc(t.parameters, func(p parameter) bool {
		return slices.ContainsFunc(prose.SplitName(p.name), func(word string) bool {
			return slices.Contains([]string{"confirm", "confirmed", "confirmation", "dry", "dryrun", "force", "preview", "permanent", "etag", "expected", "sha", "branch"}, word)
		})
	}) {
		return
	}
	t.report(advise(Finding{Pointer: effect.Source.Pointer(), Match: effect.Quote, Message: because(effect, ", and describes no guard.")},
		"This cannot be undone, so confirm <what> with the user first."))
}

// object is the last word of the name that is neither its verb nor part of "by ID".
func (t *tool) object() string {
	words := t.words
	if i := slices.Index(words, "by"); i > 0 {
		words = words[:i]
	}
	_, verb := effects.NameVerb(words)
	for i, word := range slices.Backward(words) {
		if i != verb {
			return word
		}
	}
	return ""
}

func checkRestating(t *tool) {
	byName := make(map[string]parameter, len(t.parameters))
	for _, p := range t.parameters {
		byName[strings.ToLower(p.name)] = p
	}
	var names []string
	first, tokens := "", 0
	for _, s := range t.text.Sentences {
		p, ok := byName[s.Tokens[0].Text]
		if !ok || len(s.Tokens) < 3 || s.Tokens[1].Pause == 0 {
			continue
		}
		if delete(byName, s.Tokens[0].Text); t.repeats(s.Tokens[1:], p) {
			if names, tokens = append(names, p.name), tokens+scorer.EstimateTokens(t.text.Slice(s.Span)); first == "" {
				first = t.text.Slice(s.Span)
			}
		}
	}
	if len(names) > 0 {
		t.report(Finding{Pointer: "/description", Match: first, FixTokens: -tokens, Message: "The description repeats what the schema says of " + quoteAll(names) + "."})
	}
}

// repeats reports whether nearly all that tokens say is in the parameter's schema.
func (t *tool) repeats(tokens []prose.Token, p parameter) bool {
	t.scratch.Reset(p.description() + " " + strings.Join(p.choices, " ") + " " + show(p.keywords["default"]))
	known := prose.Words{}
	for _, token := range t.scratch.Tokens {
		known.Add(token.Stem)
	}
	repeated, fresh := 0, 0
	for _, token := range tokens {
		switch {
		case token.Class == prose.Function || vocabulary().boilerplate.Has(token.Stem):
		case known.Has(token.Stem):
			repeated++
		default:
			fresh++
		}
	}
	return repeated >= 2 && 5*fresh <= repeated
}

func checkOutputFields(t *tool) {
	if !t.Signals.HasOutputSchema || slices.ContainsFunc(t.output, func(s *schema) bool {
		isWhole := s.parent == nil && s.properties() == nil && s.keywords["type"] != "object"
		return s.description() != "" && (s.parent != nil || isWhole)
	}) {
		return
	}
	t.report(Finding{Pointer: "/outputSchema"})
}

func checkSize(t *tool) {
	const base, each, whole = 600, 60, 4000
	fair := base + each*t.Signals.ParamCount
	for _, p := range t.parameters {
		fair += each * len(operations(p))
	}
	if t.Signals.DefinitionTokens <= fair {
		return
	}
	if used := scorer.EstimateTokens(t.Description); used > fair {
		t.report(Finding{
			Pointer: "/description", FixTokens: fair - used,
			Message: fmt.Sprintf("The description takes about %d tokens, for a tool with %s.", used, plain.Count(t.Signals.ParamCount, "parameter")),
		})
	} else if used += scorer.EstimateTokens(string(jsonvalue.Encode(t.InputSchema))); used > max(whole, 2*fair) {
		t.report(Finding{
			Pointer: "/inputSchema", FixTokens: max(whole, 2*fair) - used, Message: fmt.Sprintf("The description and the input schema take about %d tokens.", used),
			Fix: "Leave out the options that callers seldom need, and share repeated parts through $defs.",
		})
	}
}
