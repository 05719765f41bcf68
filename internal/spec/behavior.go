package spec

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/schematable"
)

// The middle sections say what a call does.

// hint states a declared hint, and reports whether there is one.
func (s *sheet) hint(label, key, ifTrue, ifFalse string) bool {
	value, declared := s.Annotations[key].(bool)
	if declared && value {
		s.fact(label, ifTrue+" (`"+key+": true`)")
	} else if declared {
		s.fact(label, ifFalse+" (`"+key+": false`)")
	}
	return declared
}

// mayWrite is false only where the tool is declared read-only, or plainly reads.
func (s *sheet) mayWrite() bool {
	if s.effects.Has(effects.Writes) {
		return true
	}
	if declared := s.Signals.AnnotationValues.ReadOnly; declared != nil {
		return !*declared
	}
	return !s.effects.Has(effects.Reads)
}

func (s *sheet) sources() {
	if !s.cite("Sources", source, failure) {
		if s.mayWrite() {
			s.ask("Which system does it change, and what does it read on the way?")
		} else {
			s.ask("Which system does it read, and how stale can the answer be?")
		}
	}
	if !s.cite("Access", access, failure) {
		s.ask("Whose credentials does a call run under, and what is the narrowest scope that is enough?")
	}
	if !s.hint("Reach", "openWorldHint", "the open world", "a closed set of data") {
		s.ask("Can a call reach any address or person, or only one account or a fixed set of data? Declare `openWorldHint`.")
	}
	if secrets := s.input.named("password", "secret", "apikey", "accesstoken", "privatekey", "credentials"); len(secrets) > 0 {
		s.ask("Must %s pass through the model? The server could hold it instead.", codes(secrets))
	}
}

func (s *sheet) logic() {
	if !s.hint("Effect", "readOnlyHint", "changes nothing", "changes something") {
		if effect, ok := s.effects.Get(effects.Writes); ok && effect.Sure {
			s.fact("Effect", "changes something, going by "+quote(effect.Quote))
		} else {
			s.ask("Does a call change anything, anywhere? Declare `readOnlyHint`.")
		}
	}
	s.findings("annotation-contradiction", "read-only-and-destructive")
	if s.mayWrite() {
		if !s.hint("A repeated call", "idempotentHint", "changes nothing more", "may have its effect again") {
			s.ask("If a call times out and the model sends it again, does the change happen twice? Declare `idempotentHint`.")
		}
		s.ask("If it fails half way, what is left behind?")
	}
	s.cite("How it works", step, useWhen|avoidWhen)
	pagers := s.input.named("cursor", "page", "offset", "after", "pagetoken", "nexttoken")
	if len(pagers) > 0 {
		s.fact("Paging parameters", codes(pagers))
	}
	lists := slices.Contains([]string{"list", "search", "find", "query"}, s.effects.Verb)
	if !s.cite("Paging", paging, 0) && lists && len(pagers) == 0 {
		s.ask("With thousands of matches, which come back, in what order, and how does a model get the rest?")
	}
	s.ask("What are the steps from arguments to result? If one of them needs judgment, should the model make it instead?")
}

// anyFailure is every topic that describes an error.
const anyFailure = failure | notFound | refused | upstream | badArgument

func (s *sheet) outcomes() {
	if len(s.output.rows) > 0 {
		s.fieldTable("Result field", s.output)
	}
	described := s.cite("Result", result, 0)
	s.findings("invalid-output-schema")
	if bare := s.output.names(undescribed); len(bare) > 0 && !described {
		s.ask("What is in %s, and what would a model do with it?", codes(bare))
	} else if !described && len(s.output.rows) == 0 {
		s.ask("What comes back from a call that works? Name the fields that a model needs for its next step.")
	}
	s.cite("On failure", failure, anyFailure&^failure)

	s.table("Error", "What the definition says", "Next step for the model")
	for _, e := range []struct {
		name     string
		topic    topic
		question string
	}{
		{"Not found", notFound, s.notFoundQuestion()},
		{"Refused", refused, "does the message say which permission is missing, so that the model asks the user and does not retry?"},
		{"Upstream failure", upstream, "does the message say whether a retry is safe, and after how long?"},
		{"Bad argument", badArgument, "does the message name the argument and show a value that would work?"},
	} {
		said := s.about(e.topic, job)
		switch {
		case len(said) == 0:
			s.row(e.name, "*nothing found*", "*open*")
			s.ask("%s: %s", e.name, e.question)
		case slices.ContainsFunc(said, func(st statement) bool { return st.topics&nextStep != 0 }):
			s.row(e.name, quotes(said), "as quoted")
		default:
			s.row(e.name, quotes(said), "*open*")
			s.ask("%s: what should the model do next?", e.name)
		}
	}
}

func (s *sheet) notFoundQuestion() string {
	keys := s.input.named("id", "ids", "identifier", "path", "source", "name", "key", "number", "slug", "url", "repo")
	if ids := s.input.names(func(row schematable.Row) bool { return row.Required && slices.Contains(keys, row.Name) }); len(ids) > 0 {
		return "what comes back when " + code(ids[0]) + " matches nothing, and which tool finds a value that does?"
	}
	return "is finding nothing an error or an empty result, and what should the model try next?"
}

func (s *sheet) guardrails() {
	if s.mayWrite() && !s.hint("Loss", "destructiveHint", "a call can destroy or overwrite", "a call only adds") {
		s.ask("Can a call delete, overwrite, spend or send something for good? Declare `destructiveHint`.")
	}
	s.findings("hidden-characters", "hidden-instructions")
	s.guardTable()

	if _, unguarded := s.finding("unguarded-irreversible-action"); unguarded {
		s.ask("What stands between a wrong guess and a loss that cannot be undone: a confirmation, a preview, a trash?")
	}
	limits := s.input.named("limit", "count", "size", "maxresults", "perpage", "depth")
	if open := s.input.names(func(row schematable.Row) bool {
		return row.Depth == 0 && len(caps(row)) == 0 && len(row.Values) == 0 && (slices.Contains(limits, row.Name) || strings.HasPrefix(row.Type, "array") && row.Required)
	}); len(open) > 0 {
		s.ask("The schema puts no ceiling on %s. What is it, and why there?", codes(open))
	}
	if paths := s.input.named("path", "paths", "directory", "dir", "filename"); len(paths) > 0 && len(s.about(guard, 0)) == 0 {
		s.ask("What keeps %s inside the places that the tool is meant to touch?", codes(paths))
	}
	if urls := s.input.named("url", "urls", "host"); len(urls) > 0 {
		s.ask("What keeps %s from pointing at an internal address?", codes(urls))
	}
	if programs := s.input.named("sql", "command", "script"); len(programs) > 0 {
		s.ask("What may the text in %s not do, and what enforces that?", codes(programs))
	}
	if len(s.questions) == 0 {
		s.ask("What must a call never do or reveal, whatever its arguments, and why?")
	}
}

func (s *sheet) guardTable() {
	var rows [][]string
	for _, st := range s.about(guard, 0) {
		if st.topics&reason != 0 {
			rows = append(rows, []string{quote(st.text), "as quoted"})
		} else {
			rows = append(rows, []string{quote(st.text), "*open*"})
		}
	}
	for _, row := range s.input.rows {
		if bounds := caps(row); len(bounds) > 0 {
			rows = append(rows, []string{code(row.Name) + ": " + markdown.Text(strings.Join(bounds, ", ")), "*open*"})
		}
	}
	for _, name := range s.input.named("confirm", "confirmed", "dryrun", "force") {
		rows = append(rows, []string{"The " + code(name) + " parameter", "*open*"})
	}
	if len(rows) == 0 {
		s.block("No limit or check was found in the definition.")
		return
	}
	s.table("Guardrail", "Reason")
	for _, row := range rows {
		s.row(row...)
	}
	if slices.ContainsFunc(rows, func(row []string) bool { return row[1] == "*open*" }) {
		s.ask("What harm does each guardrail prevent, and does the server enforce it or only ask for it?")
	}
}
