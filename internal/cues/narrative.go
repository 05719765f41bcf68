package cues

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/prose"
)

// readNarrative reads a sentence that is about the call itself, and not one
// parameter or an example. A long list of arguments says nothing of when to
// call a tool or what it does, so its words are kept apart from these.
func (r *reader) readNarrative(l *line, words int) {
	if l.section != resultSection {
		r.Counts[Narrative] += words
		if !l.lead && !l.Item && len(l.body) > 3 && (l.novel > 0 || len(l.mentions) > 0) {
			r.Counts[Sentences]++
		}
		if !l.lead && l.novel > 1 && slices.ContainsFunc(l.body, r.isParamWord) {
			r.Counts[Discussed]++
		}
	}
	if l.novel == 0 && !l.lead {
		return
	}
	for i := range l.body {
		switch t := &l.body[i]; {
		case t.Kind == prose.Number:
			r.Counts[Figure]++
		case t.Kind == prose.Identifier || t.Quoted:
			r.Counts[Literal]++
		default:
			r.readGrammar(l, i)
			if l.lead {
				r.readLeadGrammar(l.body[i:])
			}
		}
	}
	if l.lead {
		r.Counts[LeadLength] = len(l.body)
	}
}

func (r *reader) isParamWord(t prose.Token) bool { return r.has(inParam, t.Stem) }

// readGrammar counts the small words that make a sentence an exact one.
func (r *reader) readGrammar(l *line, i int) {
	next := ""
	if i+1 < len(l.body) {
		next = l.body[i+1].Text
	}
	switch word := l.body[i].Text; word {
	case "if", "when", "unless", "until", "once", "whether", "otherwise":
		r.Counts[Condition]++
	case "not", "no", "never", "without", "only", "nothing", "cannot", "but", "rather", "instead":
		r.Counts[Negation]++
	case "it", "its", "their", "they", "them":
		r.Counts[Pronoun]++
	case "is", "are", "will", "stays", "remains":
		if l.section != resultSection {
			r.Counts[Assertion]++
		}
	case "based", "criteria", "various", "detailed", "comprehensive", "etc", "related", "relevant", "advanced", "certain", "optional", "details":
		r.Counts[Hedge]++
	case "including", "includes":
		r.fire(Contents, l.body[i:])
	case "returned":
		r.Counts[PassiveResult]++
	case "use", "call":
		switch next {
		case "this", "it", "when", "for", "to", "after", "before":
			r.Counts[Invitation]++
		}
	case "to", "for", "so":
		if i > 0 && (word == "so" || word == "to" && effects.IsVerb(next) || word == "for" && strings.HasSuffix(next, "ing")) {
			r.Counts[Aim]++
		}
	}
}

// readLeadGrammar reads the first of the lead's remaining words.
func (r *reader) readLeadGrammar(rest []prose.Token) {
	switch rest[0].Text {
	case "a", "an", "the":
		r.Counts[Articles]++
	case "single", "one", "specific", "its", "existing":
		r.Counts[Definite] = 1
	case "numbers", "integers":
		r.set(SimpleJob, r.Counts[Changes] == 0 && len(r.Params) < 3 && r.Counts[NameLength] < 3 && r.Counts[ProperName] == 0)
	case "or":
		r.Counts[Choice] = 1
	case "by":
		if at := keys.Find(rest[:min(len(rest), 4)]); at >= 0 {
			r.fire(Key, rest[:at+1])
		}
	}
}
