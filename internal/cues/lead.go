package cues

import (
	"github.com/toolscore/toolscore/internal/prose"
)

// readLead reads the statement of what the tool does.
func (r *reader) readLead(l *line) {
	r.Lead = r.spanOf(l.body)
	tokens := l.body
	if e := &r.Effects; e.Lead >= 0 && l.Sentence == &r.text.Sentences[e.Lead] {
		tokens = l.Tokens[e.LeadToken:]
		if r.fire(Verb, tokens[:1]); vagueVerbs.Has(tokens[0].Stem) {
			r.fire(VagueVerb, tokens[:1])
		}
		r.set(BroadVerb, broadVerbs.Has(tokens[0].Stem))
		r.set(CrispVerb, crispVerbs.Has(tokens[0].Stem))
		if e.LeadToken-l.Label > 1 {
			r.fire(Preamble, l.Tokens[l.Label:e.LeadToken])
		}
		tokens = tokens[1:]
	} else if len(tokens) > 2 && tokens[0].Class == prose.Specific && tokens[0].Kind == prose.Word && determiners.Has(tokens[1].Stem) {
		r.fire(Verb, tokens[:1]) // one that is not in the list, as in "Shuffle the deck"
		tokens = tokens[1:]
	}
	if first := &r.text.Sentences[0]; l.Sentence != first && (!first.IsHeading() || len(r.lines) > 1 && l.Sentence != r.lines[1].Sentence) {
		r.fire(LateLead, first.Tokens)
	}
	beyond := 0
	for i := range tokens {
		t := &tokens[i]
		if t.Class == prose.Specific {
			r.Counts[Object]++
		}
		if t.Class != prose.Function && t.Class != prose.Empty && !r.has(inName, t.Stem) {
			beyond++
		}
		r.readLeadWord(tokens, i)
		r.readLeadShape(tokens, i)
	}
	r.Counts[BeyondName] = l.novel
	if r.Counts[Foreign] == 0 {
		r.compareName(l)
	}
	r.Counts[Terse] = max(0, 6-len(l.Tokens))
	if r.Counts[Object] > 0 {
		r.Spans[Object] = r.Lead
	}
	if l.novel == 0 {
		r.fire(OnlyName, l.body)
		if beyond == 0 {
			r.Counts[OnlyName]++
			r.set(NoMoreThanName, len(l.Tokens) <= r.Counts[NameLength])
		}
	}
}

// compareName notes how much of the name the lead leaves unsaid.
func (r *reader) compareName(l *line) {
	first := r.text.Source[l.Start]
	r.set(Fragment, 'a' <= first && first <= 'z')
	unsaid := 0
	for _, stem := range r.nameWords {
		if !r.has(spoken, stem) {
			unsaid++
		}
	}
	r.Counts[NameMismatch] = 100 * unsaid / max(1, len(r.nameWords))
}

func (r *reader) readLeadShape(tokens []prose.Token, i int) {
	t := &tokens[i]
	switch {
	case t.Class == prose.Function || t.Class == prose.Empty:
	case !r.add(inLead, t.Stem):
		r.fire(Echo, tokens[i:i+1])
	case t.Class == prose.Specific || i < 6:
		r.Counts[LeadWords]++
	}
	if relations.Has(t.Stem) && r.particular(tokens[i+1:min(len(tokens), i+6)], true) {
		r.fire(Relation, tokens[i:i+1])
	}
	if plumbing.Has(t.Stem) && !r.has(inName, t.Stem) || t.Kind == prose.Identifier && r.isOwnName(t) {
		r.fire(Plumbing, tokens[i:i+1])
	}
}

func (r *reader) readLeadWord(tokens []prose.Token, i int) {
	t, rest := &tokens[i], tokens[i:min(len(tokens), i+5)]
	if t.Pause == '(' {
		r.fire(Gloss, rest[:1])
	}
	if t.Class == prose.Specific && t.Pause == ',' {
		r.fire(Enumeration, rest[:1])
	}
	if extents.Has(t.Stem) && r.particular(rest[1:], true) {
		r.fire(Extent, rest)
	}
	if abstract.Has(t.Stem) {
		r.fire(Abstract, rest[:1])
	}
	switch {
	case i < 4 && vagueObjects.Has(t.Stem) && (len(rest) == 1 || rest[1].Class == prose.Function):
		r.fire(VagueObject, rest[:1])
	case t.Capital && t.Class == prose.Specific && (i > 0 || r.Counts[Verb] > 0):
		r.fire(ProperName, rest[:1])
	case t.Class == prose.Specific || !r.particular(rest[1:], true):
	case t.Text == "including":
		r.fire(Enumeration, rest)
	case t.Text == "by" || t.Text == "matching" || t.Text == "given" || t.Text == "using":
		r.fire(Selector, rest)
	case t.Text == "in" || t.Text == "from" || t.Text == "for" || t.Text == "within" || t.Text == "across" || t.Text == "on" || t.Text == "that":
		r.fire(Scope, rest)
	}
}
