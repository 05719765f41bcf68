// Package effects reads what a tool's definition says that it does,
// and finds where that contradicts its annotations.
//
// A verb counts only where the tool is its subject, so "lists created issues"
// and "does not delete" write nothing.
package effects

import (
	"slices"

	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// Kind is a kind of effect.
type Kind uint8

// The kinds of effect. What destroys also writes.
const (
	Reads     Kind = iota
	Writes         // changes anything
	Destroys       // deletes, overwrites, cancels, revokes, pays or sends for good
	OpenWorld      // reaches any address, or the live web
)

// Source is the part of a definition that an effect was read from.
type Source uint8

// The sources.
const (
	Description Source = iota
	Name
	Schema
)

// Says opens a sentence that quotes the source.
func (s Source) Says() string {
	return [...]string{"The description says ", "The tool is named ", "The input schema has "}[s]
}

// Pointer is the source's place in the definition.
func (s Source) Pointer() string { return [...]string{"/description", "/name", "/inputSchema"}[s] }

// Effect is the best evidence for one kind of effect.
type Effect struct {
	// Quote is the words that say so: part of the description, the name, or a
	// parameter's name or choice.
	Quote  string
	Source Source
	// Span is where Quote stands in the description. It is empty for another source.
	prose.Span
	// Sure is true when the words can hardly mean anything else.
	Sure bool
}

// Effects is what one definition says of itself.
type Effects struct {
	// Verb is the base form of the description's main verb, or else of the
	// name's. It is empty if neither has a known one.
	Verb string
	// Lead indexes the sentence that has the main verb, and LeadToken the verb
	// in it. Both are -1 when the description has none.
	Lead, LeadToken int

	kinds [OpenWorld + 1]Effect
}

// Get returns the evidence for one kind of effect, if there is any.
func (e *Effects) Get(kind Kind) (Effect, bool) { return e.kinds[kind], e.kinds[kind].Quote != "" }

// Has reports whether there is evidence, sure or not, for a kind of effect.
func (e *Effects) Has(kind Kind) bool { return e.kinds[kind].Quote != "" }

func (e *Effects) note(kind Kind, effect Effect) {
	if !e.Has(kind) || effect.Sure && !e.kinds[kind].Sure {
		e.kinds[kind] = effect
	}
}

// leadSentences is how far into a description its main verb may stand.
const leadSentences = 4

// Of reads the effects of tool. text is its parsed description.
func Of(tool *scorer.Tool, text *prose.Text) Effects {
	r := reader{Effects: Effects{Lead: -1, LeadToken: -1}, text: text}
	var buffer [8]string
	r.name = slices.AppendSeq(buffer[:0], prose.NameWords(tool.Name))
	nameVerb, at := NameVerb(r.name)
	r.named = verbs[nameVerb]

	for n := range text.Sentences {
		if s := &text.Sentences[n]; r.Lead < 0 && n < leadSentences {
			r.lead(n, s)
		} else if !s.Item {
			r.later(s)
		}
	}
	if at >= 0 {
		r.fromName(tool.Name, at)
	}
	r.fromSchema(tool.InputSchema)
	r.qualify()
	return r.Effects
}

type reader struct {
	Effects
	text *prose.Text
	name []string
	// named and main are the verbs of the name and of the description.
	named, main verb
	// generatesText is true for a tool that words a change for someone else to make.
	generatesText bool
}

// lead reads a sentence that may be the one to say what the tool does.
func (r *reader) lead(n int, s *prose.Sentence) {
	i := r.mainVerb(s)
	if i < 0 || n > 0 && (s.Item && !isPurpose(&r.text.Sentences[n-1]) || s.Label > 0 && !isPurpose(s)) {
		return
	}
	if v := verbAt(s.Tokens, i); n > 0 && v.sense >= controls && !r.agrees(v) && !isPurpose(s) {
		r.later(s)
		return
	}
	r.Lead, r.LeadToken, r.main = n, i, verbAt(s.Tokens, i)
	r.Verb = r.main.base
	r.clause(s.Tokens, i, n == 0 || r.agrees(r.main))
	for k := i + 1; k < len(s.Tokens); k++ {
		if joined(s.Tokens, i, k) {
			v := verbAt(s.Tokens, k)
			r.clause(s.Tokens, k, n == 0 && (slices.Contains(r.name, v.base) || plainWrites.Has(s.Tokens[k].Stem) || alsoWrites.Has(s.Tokens[k].Stem) || r.main.base == "manage"))
		}
	}
}

func isPurpose(s *prose.Sentence) bool {
	return s.Tokens[0].Text == "purpose" || s.Tokens[0].Text == "description" || s.Tokens[0].Text == "summary"
}

// later reads any other sentence. A bare verb there is an order to the agent,
// so only "Deletes ..." and "This will delete ..." speak of the tool.
func (r *reader) later(s *prose.Sentence) {
	if r.main.base == "execute" || r.main.base == "run" {
		r.listsChangingSQL(s.Tokens)
	}
	i := skipPreamble(s.Tokens, 0)
	if i < 0 || s.Label > 0 {
		return
	}
	v := verbAt(s.Tokens, i)
	if v.sense >= writes && hasObject(s.Tokens, i) && (v.base != s.Tokens[i].Text || i > 0 && s.Tokens[i-1].Text == "will") {
		_, kept := keptLocally.First(s.Tokens[i:min(len(s.Tokens), i+8)])
		r.clause(s.Tokens, i, r.agrees(v) || plainWrites.Has(s.Tokens[i].Stem) || kept && alsoWrites.Has(s.Tokens[i].Stem))
	}
}

// agrees reports whether the name has the verb, or another that changes things.
func (r *reader) agrees(v verb) bool {
	return slices.Contains(r.name, v.base) || r.named.sense >= controls && v.sense >= controls
}

func (r *reader) change(v verb, effect Effect) {
	r.note(Writes, effect)
	if v.sense >= drops {
		effect.Sure = effect.Sure && v.sense == destroys
		r.note(Destroys, effect)
	}
}

// fromName notes what the name's verb does. The description outranks it.
func (r *reader) fromName(name string, at int) {
	v := r.named
	if r.Verb == "" {
		r.Verb = v.base
	}
	effect, last := Effect{Quote: name, Source: Name}, prose.StemOf(r.name[len(r.name)-1])
	switch {
	case v.sense == reads:
		effect.Sure = !r.Has(Writes)
		r.note(Reads, effect)
	case r.main.base == "generate" && r.generatesText:
	case v.sense == acts, r.main.sense == reads && (nounLike.Has(prose.StemOf(v.base)) || v.sense == controls):
	case aboutWriting.Has(last) && r.name[len(r.name)-1] != "doc" && r.main.sense <= reads, v.sense == controls && r.main.sense == noVerb:
	case r.main.sense >= controls && !r.Has(Writes):
		// The description showed the object to be a passing one.
	case (v.base == "create" || v.base == "add") && r.main.sense < controls && passing.Has(last):
	default:
		// Against a description with another verb, only the plainest names hold.
		plainName := plainWrites.Has(prose.StemOf(v.base)) || r.main.sense != acts || v.sense == writes && !ofTheSession.Has(last)
		effect.Sure = r.main.sense != reads && v.sense >= writes && len(r.name) > 1 && plainName &&
			(!nounLike.Has(prose.StemOf(v.base)) || at == 0 && r.main.sense >= controls)
		r.change(v, effect)
	}
}
