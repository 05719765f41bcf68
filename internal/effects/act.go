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
	case "generate":
		_, r.generatesText = commandText.First(tokens[:min(len(tokens), 4)])
		upTo(savedFiles, sentence)
	case "perform":
		r.perform(tokens, plain)
		upTo(onPage, tokens)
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
	case "run", "execute", "exec", "evaluate":
		if v.base != "evaluate" || slices.ContainsFunc(tokens[:min(len(tokens), 4)], isScript) {
			r.namesChangingSQL(sentence, effect)
			effect.Sure = effect.Sure && !runsToLook(tokens)
			upTo(anyCommand, tokens)
		}
	}
}

// perform reads the verb that is the object of "Perform a click" or "Perform bulk inserts".
func (r *reader) perform(tokens []prose.Token, sure bool) {
	for i := 1; i < min(len(tokens), 7) && !isLink(tokens[i]) && r.named.sense != reads; i++ {
		if deed := verbs[tokens[i].Text]; deed.sense >= controls && (deed.base == r.named.base || plainWrites.Has(tokens[i].Stem) && endsPhrase(tokens, i)) {
			r.clause(tokens, i, sure)
		}
	}
}

// runsToLook reports whether what is run only looks at things.
func runsToLook(tokens []prose.Token) bool {
	m, ok := anyCommand.First(tokens)
	if !ok || tokens[m.To-1].Text == "write" { // "with read and write operations"
		return false
	}
	rest := tokens[m.To:]
	switch {
	case slices.ContainsFunc(tokens[:m.To], isReading), len(rest) > 0 && isStudy(rest[0]):
		return true
	case len(rest) > 1 && rest[0].Text == "to":
		return verbs[rest[1].Text].sense == reads // "a workflow to find papers"
	}
	return verbs[tokens[0].Text].base == "evaluate" && slices.ContainsFunc(rest, isReading) // "for style"
}

// isScript marks an object that is evaluated by running it, and not by judging it.
func isScript(t prose.Token) bool { return t.Text == "javascript" || t.Text == "js" }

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
	return isStudy(t) || t.Text == "select" || t.Text == "against" || t.Text == "for" || t.Text == "read"
}

// isStudy marks what only looks, as in "run code analysis" or "run a research workflow".
func isStudy(t prose.Token) bool { return studies.Has(t.Stem) }

var studies = prose.NewWords("check scan analysis research search review validation quality coverage lint diagnostic")

// endsPhrase tells the deed in "perform inserts, updates" from the topic in "perform update checks".
func endsPhrase(tokens []prose.Token, i int) bool {
	return i+1 == len(tokens) || tokens[i+1].Pause != 0 || tokens[i+1].Class == prose.Function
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

// savedFiles are the ways of saying that what is generated is kept.
var savedFiles = new(prose.Phrases[bool]).Add(true, `save~|write~ * to|in|into * file|disk|folder|directory, file~ * in|into the * directory|folder`)

// onPage are the ways of saying that a tool operates a web page.
var onPage = new(prose.Phrases[bool]).Add(true, `an action on * page|element`)

// builds are the things whose building leaves files behind.
var builds = new(prose.Phrases[bool]).Add(true, `project|app|application|firmware|scheme|workspace|simulator|sim, docker|container image~`)

// The things that are kept once they are recorded or requested.
var (
	recorded  = prose.NewWords("feedback payment expense decision vote")
	requested = prose.NewWords("approval review payment refund")
)

// pulled are the things that "pull" copies into a working tree or a local store.
var pulled = new(prose.Phrases[bool]).Add(true, `repository|repo|branch, docker|container image~, changes|commits`)
