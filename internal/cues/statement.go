package cues

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
)

// readStatement fires the cues of a sentence that counts.
func (r *reader) readStatement(l *line) {
	r.Counts[Substance] += l.novel
	r.readTerms(l)
	words := r.readWords(l)
	if l.lead {
		r.readLead(l)
	} else if l.novel > 0 {
		r.Counts[Terse], r.Counts[NoMoreThanName] = 0, 0
	}
	r.readParamMentions(l)
	if l.param >= 0 || l.section == argumentSection {
		r.readMentions(l)
		for m := range phrases.In(l.body) {
			if m.Value == Limit || m.Value == Paging {
				r.fire(m.Value, clauseOf(l.body, m.From, m.To))
				break
			}
		}
		return
	}
	if l.novel > 0 && l.section != exampleSection && l.section != resultSection {
		r.Counts[Statements]++
	}
	guidance, facts := r.Counts.sum(Trigger, Guidance), r.Counts.sum(Failure, Disclosures)
	r.readMentions(l)
	r.readPhrases(l)
	if l.section == exampleSection {
		r.Counts[ExampleWords] += l.novel
		return
	}
	if r.Counts.sum(Trigger, Guidance) > guidance {
		r.Counts[GuidanceWords] += l.novel
	}
	if r.Counts.sum(Failure, Disclosures) > facts {
		r.Counts[FactWords] += l.novel
	}
	r.readNarrative(l, words)
}

// readWords counts the distinct words that say something. Words that are true
// of any tool count only as far as specific ones go with them. It returns how
// many the line adds.
func (r *reader) readWords(l *line) int {
	general, before := 0, r.Counts[Vocabulary]
	for i := range l.body {
		t := &l.body[i]
		if t.Class == prose.Function || t.Class == prose.Empty || !l.lead && l.novel == 0 {
			continue
		}
		if r.add(spoken, t.Stem) && (t.Kind != prose.Foreign || r.Counts[Foreign] > 0) {
			if t.Class == prose.General {
				general++
			} else {
				r.Counts[Vocabulary]++
			}
		}
		if i > 1 && l.novel > 1 && l.param < 0 && (t.Pause == ';' || t.Pause == '-' || t.Pause == ',' && t.Kind == prose.Foreign) {
			r.Counts[Clauses]++
		}
	}
	r.Counts[Vocabulary] += min(general, 2+2*l.novel)
	return r.Counts[Vocabulary] - before
}

func (r *reader) readPhrases(l *line) {
	var fired [Count]bool
	if int(l.section) < len(cueOfSection) && cueOfSection[l.section] != 0 && (l.novel > 0 || l.section == resultSection) {
		fired[cueOfSection[l.section]] = true
		r.fire(cueOfSection[l.section], l.Tokens)
	}
	if l.section == exampleSection {
		return
	}
	resultFrom := 0
	// A sentence earns no more cues than it has new words to carry them.
	budget := 1 + l.novel
	for m := range phrases.In(l.body) {
		if fired[m.Value] || budget == 0 || !r.holds(l, m) {
			continue
		}
		if m.Value == Fallback && (fired[Trigger] || fired[Exclusion]) {
			continue // the "unless" of "do not call this unless"
		}
		if budget--; m.Value == Result {
			resultFrom = m.To
		}
		fired[m.Value] = true
		r.fire(m.Value, clauseOf(l.body, m.From, m.To))
	}
	if fired[Result] {
		r.readResult(l, l.body[resultFrom:])
	}
	guides := slices.Contains(fired[Trigger:Guidance], true) || len(l.mentions) > 0
	if !l.lead && !l.Item && !guides && !fired[Result] && !fired[Example] && l.novel > 1 && len(l.body) > 3 && !isOffer(l.body) {
		r.fire(Fact, l.body)
	}
}

// isOffer reports whether a sentence says the purpose over, as "This tool allows you to…" does.
func isOffer(tokens []prose.Token) bool {
	m, ok := offers.First(tokens[:min(len(tokens), 5)])
	return ok && m.From == 0
}

// holds reports whether a phrase means what its cue stands for.
func (r *reader) holds(l *line, m prose.Match[Cue]) bool {
	switch m.Value {
	case SafetyStated:
		return !prose.Negated(l.body, m.From)
	case Irreversible:
		return r.Counts[ReadsOnly] == 0
	case ImplicitInput:
		return len(r.Params) == 0 && l.novel > 1 && !l.lead
	case Precondition:
		// Neither "returned by this tool" nor "requires a key", which is access.
		return l.novel > 0 && (m.To == len(l.body) || l.body[m.To].Text != "this") && !startsAccess(l.body[m.From:])
	case Access:
		return true
	case Result:
		return (!l.lead || m.From > 0) && r.particular(l.body[m.To:], true)
	case Trigger, UseCase, Advice:
		// "Use this to list pets" on list_pets gives no trigger.
		return !prose.Negated(l.body, m.From) && l.novel > 0 && r.particular(l.body[m.From:], false) && (!l.lead || m.From > 0 || m.To < 3)
	case Boundary:
		return l.novel > 0 && isBoundary(l.body, m)
	case SideEffect:
		return l.novel > 0 && !prose.Negated(l.body, m.To-1)
	}
	return l.novel > 0
}

func startsAccess(tokens []prose.Token) bool {
	for m := range phrases.In(tokens[:min(len(tokens), 6)]) {
		if m.From == 0 && m.Value == Access {
			return true
		}
	}
	return false
}

// isBoundary leaves out a failure ("is not found"), an order ("never guess") and
// a condition ("if it is not set").
func isBoundary(tokens []prose.Token, m prose.Match[Cue]) bool {
	for i := m.From; i >= 0 && i > m.From-6; i-- {
		if word := tokens[i].Text; word == "if" || word == "when" || word == "unless" {
			return false
		} else if tokens[i].Pause != 0 {
			break
		}
	}
	if m.To == len(tokens) {
		return true
	}
	first, next := tokens[m.From].Text, tokens[m.To].Text
	if m.From == 0 && (first == "never" || first == "do") {
		return strings.HasSuffix(next, "s") && !strings.HasSuffix(next, "ss")
	}
	return next != "found" && next != "use" && next != "call"
}

// particular reports whether tokens have a word that is not true of any tool.
func (r *reader) particular(tokens []prose.Token, nameCounts bool) bool {
	return slices.ContainsFunc(tokens, func(t prose.Token) bool {
		return t.Class == prose.Specific && (nameCounts || !r.has(inName, t.Stem))
	})
}

// clauseOf widens tokens[from:to] to the clause around it, so that it can be quoted.
func clauseOf(tokens []prose.Token, from, to int) []prose.Token {
	start := from
	for start > 0 && start > from-8 && !startsClause(&tokens[start]) {
		start--
	}
	if start > 0 && !startsClause(&tokens[start]) {
		start = from
	}
	if word := tokens[start].Text; start < from && (word == "and" || word == "but" || word == "or") {
		start++
	}
	opened := false // a bracket, after the start
	for end := start + 1; end < len(tokens); end++ {
		pause := tokens[end].Pause
		if end >= to && (end > to+24 || pause == ';' || pause == '-' && end > to || pause == ')' && !opened) {
			return tokens[start:end]
		}
		opened = pause == '(' || opened && pause != ')'
	}
	return tokens[start:]
}

func startsClause(t *prose.Token) bool { return t.Pause != 0 && t.Pause != '/' && t.Pause != '=' }

func (r *reader) readResult(l *line, tokens []prose.Token) {
	specific := 0
	for i := range tokens {
		if t := &tokens[i]; t.Class == prose.Specific && !r.has(inName, t.Stem) {
			specific++
		}
	}
	r.Counts[ResultDetail] += min(specific, l.novel)
}
