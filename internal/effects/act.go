package effects

import (
	"slices"

	"github.com/toolscore/toolscore/internal/prose"
)

// act notes the few objects that make a neutral verb, the first of tokens, a write.
func (r *reader) act(v verb, tokens []prose.Token, effect Effect) {
	plain, sentence := effect.Sure, tokens[:min(len(tokens), 16)]
	effect.Sure = plain && r.named.sense != reads
	tokens = tokens[:min(len(tokens), 9)]
	// upTo notes a write if one of phrases follows the verb, and quotes that far.
	upTo := func(phrases *prose.Phrases[bool], tokens []prose.Token) {
		if m, ok := phrases.First(tokens); ok && !prose.Negated(tokens, m.From) {
			effect.Span = prose.SpanOf(tokens[:m.To])
			effect.Quote = r.text.Slice(effect.Span)
			r.note(Writes, effect)
		}
	}
	if r.files(v, tokens) {
		// The "search" of app_search_feedback is not its verb.
		effect.Sure = plain && (effect.Sure || r.name[0] != r.named.base)
		r.note(Writes, effect)
	}
	switch v.base {
	case "export", "download":
		upTo(keptLocally, sentence)
	case "pull":
		if r.agrees(v) && slices.Contains(r.name, "git") || slices.Contains(r.name, "image") {
			upTo(pulled, tokens)
		}
	case "build":
		if r.agrees(v) && !slices.ContainsFunc(tokens, isBuiltInMemory) {
			upTo(builds, tokens[:min(len(tokens), 6)])
		}
	case "change":
		r.note(Writes, effect)
	case "record", "log":
		if passing.Find(tokens) < 0 && r.agrees(v) && hasObject(tokens, 0) {
			r.note(Writes, effect)
		}
	case "manage":
		if slices.ContainsFunc(tokens, isChanging) {
			r.note(Writes, effect)
		}
	case "close", "open":
		if records.Find(tokens[:min(len(tokens), 5)]) >= 0 && (v.base == "close" || hasObject(tokens, 0) && r.agrees(v)) {
			r.note(Writes, effect)
		}
	case "run", "execute", "exec":
		if m, ok := anyCommand.First(tokens); ok {
			effect.Sure = effect.Sure && !slices.ContainsFunc(tokens[:m.To], isReading)
			upTo(anyCommand, tokens)
		}
	}
}

// isBuiltInMemory marks the object of "build a URL for the project".
func isBuiltInMemory(t prose.Token) bool {
	return passing.Has(t.Stem) && t.Text != "image" || t.Text == "context"
}

func isChanging(t prose.Token) bool {
	return t.Text == "changing" || t.Text == "creating" || t.Text == "updating"
}

// isLink marks where a verb's object ends, as in "request the status of a review".
func isLink(t prose.Token) bool {
	return t.Text == "of" || t.Text == "for" || t.Text == "on" || t.Text == "about"
}

// isReading marks the object of "run a query on a container".
func isReading(t prose.Token) bool {
	return t.Text == "check" || t.Text == "scan" || t.Text == "analysis" || t.Text == "select" || t.Text == "against" || t.Text == "for" || t.Text == "read"
}

// files reports whether a tool is named for a thing that it puts on record.
func (r *reader) files(v verb, tokens []prose.Token) bool {
	at := -1
	switch v.base {
	case "record":
		at = recorded.Find(tokens)
	case "request":
		at = requested.Find(tokens)
	}
	return at > 0 && slices.Contains(r.name, tokens[at].Text) && !slices.ContainsFunc(tokens[1:at], isLink)
}

// keptLocally are the ways of saying that a copy is left on the caller's machine.
var keptLocally = new(prose.Phrases[bool]).Add(true, `to|into * disk|folder|directory|filesystem|artifact, to|into a|an|the * file|path,
	to|into local file~, locally, on disk`)

// builds are the things whose building leaves files behind.
var builds = new(prose.Phrases[bool]).Add(true, `project|app|application|firmware|scheme|workspace|simulator|sim, docker|container image~`)

// The things that are kept once they are recorded or requested.
var (
	recorded  = prose.NewWords("feedback payment expense decision vote")
	requested = prose.NewWords("approval review payment refund")
)

// pulled are the things that "pull" copies into a working tree or a local store.
var pulled = new(prose.Phrases[bool]).Add(true, `repository|repo|branch, docker|container image~, changes|commits`)

// changingSQL are the statements that write.
var changingSQL = prose.NewWords("insert update delete drop alter dml ddl")

// listsChangingSQL notes a sentence such as "Supports SELECT, INSERT and UPDATE"
// in a tool that runs statements. Any word of refusal in it makes it a list of
// what is not allowed.
func (r *reader) listsChangingSQL(tokens []prose.Token) {
	first, last, count := -1, -1, 0
	for i := range tokens {
		t := &tokens[i]
		if refusals.Has(t.Stem) || t.Kind == prose.Identifier {
			return
		}
		if changingSQL.Has(t.Stem) && r.text.Source[t.End-1] < 'a' {
			if last, count = i, count+1; first < 0 {
				first = i
			}
		}
	}
	if count > 1 && offers.Find(tokens[:first]) >= 0 {
		span := prose.SpanOf(tokens[first : last+1])
		r.note(Writes, Effect{Quote: r.text.Slice(span), Span: span, Sure: r.named.sense != reads})
	}
}

var (
	offers   = prose.NewWords("use support accept allow")
	refusals = prose.NewWords(`no not never cannot can't don't doesn't won't only except without instead other reject refuse block forbid forbidden
		prohibit disallow deny denied disable unsupported fail error`)
)
