package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/prose"
)

// directoryRules are what the directories ask that follows from the JSON.
func directoryRules() []Rule {
	anthropic, openAI := []Profile{Anthropic}, []Profile{OpenAI}
	return []Rule{{
		ID: "name-too-long", Severity: Error, RequiredBy: anthropic, OnlyWith: anthropic, onTool: checkNameLength,
		Summary: "The name is over 64 characters.",
		Why:     "The Anthropic directory allows no more, though the protocol does.",
		Fix:     "Shorten the name to a verb and what it acts on.",
		Bad:     example(`{"name": "notebook_service_v2_list_all_notes_of_the_current_user_sorted_by_date"}`),
		Good:    example(`{"name": "list_notes"}`),
	}, {
		ID: "missing-title", Severity: Error, RequiredBy: anthropic, OnlyWith: anthropic, onTool: checkTitle,
		Summary: "The tool has no title.",
		Why:     "The Anthropic directory requires one: it is what people see when they are asked to allow a call.",
		Fix:     "Add a short title, at the top and in the annotations.",
		Bad:     example(`{"name": "list_notes"}`),
		Good:    example(`{"name": "list_notes", "title": "List notes", "annotations": {"title": "List notes"}}`),
	}, {
		ID: "missing-safety-hint", Severity: Error, RequiredBy: anthropic, OnlyWith: anthropic, onTool: checkSafetyHint,
		Summary: "The tool neither is marked read-only nor says whether it is destructive.",
		Why:     "The Anthropic directory requires the one that applies, to decide which calls need a confirmation.",
		Fix:     "Set readOnlyHint to true if a call changes nothing, and otherwise declare destructiveHint.",
		Bad:     example(`{"name": "delete_note", "annotations": {"readOnlyHint": false}}`),
		Good:    example(`{"name": "delete_note", "annotations": {"readOnlyHint": false, "destructiveHint": true}}`),
	}, {
		ID: "mixed-http-methods", Severity: Warning, RequiredBy: anthropic, onTool: checkHTTPMethods,
		Summary: "A method parameter allows both safe and unsafe HTTP methods.",
		Why:     "No hint can be right for a tool that both reads and writes, and the Anthropic directory refuses it.",
		Fix:     "Split it into a tool that reads and tools that write.",
		Bad:     example(`{"name": "call_api", "inputSchema": {"type": "object", "properties": {"method": {"enum": ["GET", "DELETE"]}}}}`),
		Good:    example(`{"name": "read_api", "inputSchema": {"type": "object", "properties": {"method": {"enum": ["GET", "HEAD"]}}}}`),
	}, {
		ID: "implicit-hints", Severity: Error, RequiredBy: openAI, OnlyWith: openAI, onTool: checkExplicitHints,
		Summary: "readOnlyHint, destructiveHint and openWorldHint are not all explicit booleans.",
		Why:     "The OpenAI directory requires all three on every tool, read-only ones included.",
		Fix:     "Declare each as true or false.",
		Bad:     example(`{"name": "get_note", "annotations": {"readOnlyHint": true}}`),
		Good:    example(`{"name": "get_note", "annotations": {"readOnlyHint": true, "destructiveHint": false, "openWorldHint": false}}`),
	}, {
		ID: "title-in-both-places", Severity: Info, OnlyWith: Profiles(), onTool: checkTitlePlaces,
		Summary: "The title is not both at the top of the tool and in its annotations.",
		Why:     "Some clients and reviewers read one place, and some the other.",
		Fix:     "Give the same title in both.",
		Bad:     example(`{"name": "list_notes", "title": "List notes"}`),
		Good:    example(`{"name": "list_notes", "title": "List notes", "annotations": {"title": "List notes"}}`),
	}, {
		ID: "all-four-hints", Severity: Info, OnlyWith: Profiles(), onTool: checkAllHints,
		Summary: "The tool does not declare all four hints.",
		Why:     "One set of annotations with all four serves both directories, and leaves a reviewer nothing to ask.",
		Fix:     "Declare all four.",
		Bad:     example(`{"name": "get_note", "annotations": {"readOnlyHint": true, "destructiveHint": false, "openWorldHint": false}}`),
		Good:    example(`{"name": "get_note", "annotations": {"readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false}}`),
	}}
}

func checkNameLength(t *tool) {
	if n := utf8.RuneCountInString(t.Name); n > 64 {
		t.report(Finding{Pointer: "/name", Match: t.Name, Message: fmt.Sprintf("The name is %d characters long, and the limit is 64.", n)})
	}
}

func (t *tool) titles() (top, annotated bool) {
	title, _ := t.Annotations["title"].(string)
	return strings.TrimSpace(t.Title) != "", strings.TrimSpace(title) != ""
}

func checkTitle(t *tool) {
	if top, annotated := t.titles(); !top && !annotated {
		t.report(Finding{Pointer: "/title"})
	}
}

func checkTitlePlaces(t *tool) {
	switch top, annotated := t.titles(); {
	case !top:
		t.report(Finding{Pointer: "/title"})
	case !annotated:
		t.report(Finding{Pointer: "/annotations/title"})
	}
}

func checkSafetyHint(t *tool) {
	if !isTrue(t.hints.ReadOnly) && t.hints.Destructive == nil {
		t.report(Finding{Pointer: "/annotations"})
	}
}

func checkExplicitHints(t *tool) { t.requireHints(readOnlyHint, destructiveHint, openWorldHint) }

func checkAllHints(t *tool) {
	t.requireHints(readOnlyHint, destructiveHint, idempotentHint, openWorldHint)
}

func (t *tool) requireHints(keys ...string) {
	if keys = slices.DeleteFunc(keys, func(key string) bool { return is[bool](t.Annotations[key]) }); len(keys) > 0 {
		t.report(Finding{Pointer: "/annotations/" + keys[0], Message: "The tool does not declare " + list(keys) + "."})
	}
}

func checkHTTPMethods(t *tool) {
	for _, p := range t.parameters {
		if safe, unsafe := httpMethods(p); len(safe) > 0 && len(unsafe) > 0 {
			t.report(Finding{
				Pointer: p.pointer(), Match: strings.Join(slices.Concat(safe, unsafe), ", "),
				Message: "Parameter " + quote(p.name) + " allows " + list(safe) + " as well as " + list(unsafe) + ".",
			})
			return
		}
	}
}

// httpMethods returns the methods that a parameter allows: those of its enum,
// if it has nothing else, or those that the description of a free one spells out.
func httpMethods(p parameter) (safe, unsafe []string) {
	words := p.choices
	if len(words) == 0 && slices.Contains(prose.SplitName(p.name), "method") {
		words = strings.FieldsFunc(p.description(), func(r rune) bool { return !isAlnum(r) })
	}
	for _, word := range words {
		if len(p.choices) > 0 {
			word = strings.ToUpper(word)
		}
		switch word {
		case "GET", "HEAD", "OPTIONS", "TRACE":
			safe = append(safe, word)
		case "POST", "PUT", "PATCH", "DELETE", "CONNECT":
			unsafe = append(unsafe, word)
		default:
			if len(p.choices) > 0 {
				return nil, nil
			}
		}
	}
	slices.Sort(safe)
	slices.Sort(unsafe)
	return slices.Compact(safe), slices.Compact(unsafe)
}
