package cues

import (
	"github.com/toolscore/toolscore/internal/mention"
	"github.com/toolscore/toolscore/internal/prose"
)

// worth is what a sentence adds to those before it. Only a sentence that adds
// something can fire a cue, which is what keeps a score from being bought.
type worth uint8

const (
	heading  worth = iota
	repeated       // says again what an earlier sentence said
	hollow         // has only words that are true of any tool
	aside          // has nothing to do with the rest, as far as can be seen
	thin           // adds little, and counts only where there is no filler around it
	solid
)

// line is a sentence, with its place in the description.
type line struct {
	*prose.Sentence
	// body is the sentence without a label such as "Returns:".
	body    []prose.Token
	section section
	worth   worth
	// novel counts the specific words that neither the name nor an earlier
	// sentence has.
	novel    int
	lead     bool
	param    int // the parameter that the line is labeled with, or -1
	mentions []mention.Mention
}

// sortLines gives each sentence its section and its worth.
func (r *reader) sortLines() {
	r.lines = r.lines[:0]
	current, mentions, led := noSection, r.mentions, false
	for n := range r.text.Sentences {
		s := &r.text.Sentences[n]
		l := line{Sentence: s, body: s.Tokens, param: r.labeledParam(s)}
		k := 0
		for k < len(mentions) && mentions[k].Sentence == n {
			k++
		}
		l.mentions, mentions = mentions[:k], mentions[k:]

		if s.Breaks > 1 && !s.Item && l.param < 0 && n > 0 && r.lines[n-1].worth != heading {
			current = noSection
		}
		if l.param < 0 || current == resultSection && s.Breaks > 0 {
			l.param, current = -1, l.enter(current)
		}
		l.section = current
		if current == argumentSection && l.param < 0 && l.Label == 0 && n > 0 && s.Breaks < 2 {
			l.param = r.lines[n-1].param // it goes on about the same one
		}
		if !s.IsHeading() || l.param >= 0 || len(l.mentions) > 0 || !led && n == r.Effects.Lead {
			l.lead = !led && (n == r.Effects.Lead || r.Effects.Lead < 0 || current == noSection && len(s.Tokens) > 4 && !isOrder(s))
			led = led || l.lead
			r.weigh(&l)
		}
		if !s.IsHeading() && s.Label > 0 && len(l.body) < len(s.Tokens) && current != argumentSection && current != resultSection {
			current = noSection // a label holds for its own sentence
		}
		r.lines = append(r.lines, l)
	}
}

// isOrder reports whether a sentence tells the agent what to do, and so is not
// the one that says what the tool does.
func isOrder(s *prose.Sentence) bool {
	switch s.Tokens[0].Text {
	case "important", "note", "warning", "use", "if", "when", "always", "for", "you", "do", "before", "only":
		return true
	}
	return false
}

// enter returns the section that the line opens or continues.
func (l *line) enter(current section) section {
	if l.Label == 0 {
		return current
	}
	m, ok := sections.First(l.Tokens[:l.Label])
	ok = ok && !prose.Negated(l.Tokens, m.From) // "No arguments: ..."
	switch {
	case ok && (!l.Item || current == noSection || l.IsHeading() && current != resultSection):
		if !l.IsHeading() {
			l.body = l.Tokens[l.Label:]
		}
		return m.Value
	case l.IsHeading() && !l.Item && current != resultSection && current != exampleSection:
		return otherSection
	}
	return current
}

// tally is the words of a sentence, by how much they say.
type tally struct {
	specific, general, empty int
	onTopic, anchored        bool
	fingerprint              prose.Stem
}

func (r *reader) tally(l *line) tally {
	t := tally{anchored: len(l.mentions) > 0}
	for i := range l.body {
		token := &l.body[i]
		if token.Class == prose.Function || token.Class == prose.OtherLanguage {
			continue
		}
		t.fingerprint += token.Stem
		switch {
		case token.Class == prose.Empty:
			t.empty++
		case token.Class == prose.General:
			t.general++
		case token.Kind == prose.Foreign && r.Counts[Foreign] == 0:
		default:
			t.specific++
			t.onTopic = t.onTopic || r.topic.Has(token.Stem)
			if r.seen.Add(token.Stem) && !r.name.Has(token.Stem) && !r.isOwnName(token) {
				l.novel++
				t.anchored = t.anchored || token.Kind == prose.Number || token.Kind == prose.Identifier || token.Quoted
			}
		}
	}
	return t
}

func (r *reader) isOwnName(token *prose.Token) bool {
	return token.End-token.Start == len(r.tool.Name) && r.text.Slice(token.Span) == r.tool.Name
}

func (r *reader) weigh(l *line) {
	t := r.tally(l)
	fresh := r.said.Add(t.fingerprint)
	switch {
	case l.lead:
		l.worth = solid
	case !fresh && len(l.body) > 1:
		l.worth = repeated
	case l.param >= 0, len(l.mentions) > 0:
		l.worth = solid
	case r.Counts[Foreign] == 0 && l.section <= otherSection && prose.IsForeign(l.body):
		l.worth = aside
	case t.specific == 0 && t.empty == 0 && len(l.body) <= 6 && hasClaim(l.body):
		l.worth = thin
	case t.specific == 0, !t.anchored && (t.empty > l.novel || 4*t.specific < t.general+t.empty):
		l.worth = hollow
	case l.novel == 0, !t.anchored && !t.onTopic && l.novel < 3 && (l.novel <= t.general+t.empty || len(l.body) < 3 && !l.Item):
		l.worth = thin
	case t.anchored, t.onTopic, l.section > otherSection, l.Item, r.Counts[Foreign] > 0, hasCue(l.body):
		l.worth = solid
	case t.general > t.empty:
		l.worth = thin
	default:
		l.worth = aside
	}
	if l.worth >= thin {
		for i := range l.body {
			if l.body[i].Class == prose.Specific {
				r.topic.Add(l.body[i].Stem)
			}
		}
	}
}

func hasCue(tokens []prose.Token) bool {
	_, ok := phrases.First(tokens)
	return ok
}

// hasClaim reports whether tokens state a fact that needs no particulars, such
// as "Read-only" or "Requires authentication".
func hasClaim(tokens []prose.Token) bool {
	m, ok := phrases.First(tokens)
	return ok && isClaim(m.Value) || ok && m.Value == Precondition && len(tokens) == 2
}

func isClaim(cue Cue) bool { return cue == SafetyStated || cue == Access || cue == Irreversible }

// readLines fires the cues of every sentence that counts.
func (r *reader) readLines() {
	var kinds [solid + 1]int
	for i := range r.lines {
		kinds[r.lines[i].worth]++
		if l := &r.lines[i]; l.worth == thin && l.novel < 2 && len(l.body) < 5 && l.section == noSection && kinds[thin] > 2 {
			kinds[hollow]++ // a run of bare claims is a list of keywords
		}
	}
	padded := kinds[hollow]+kinds[aside] >= kinds[solid]

	for i := range r.lines {
		switch l := &r.lines[i]; {
		case l.worth == heading:
			r.readHeading(i)
		case l.worth == repeated:
			r.fire(Repetition, l.Tokens)
		case l.worth == hollow:
			if l.section != exampleSection && l.section != argumentSection {
				r.fire(Filler, l.Tokens)
			}
		case l.worth == aside:
			r.fire(Aside, l.Tokens)
		case l.worth == solid || !padded:
			r.readStatement(l)
		}
		r.readStyle(&r.lines[i])
	}
}

func (r *reader) readHeading(i int) {
	l := &r.lines[i]
	if l.Item || l.section == exampleSection || l.section == resultSection && l.Breaks == 0 {
		return
	}
	if i+1 == len(r.lines) || r.lines[i+1].worth == heading && r.lines[i+1].section != l.section {
		r.fire(EmptyHeading, l.Tokens)
	} else if r.lines[i+1].worth >= thin {
		r.fire(Headings, l.Tokens)
	}
}

func (r *reader) readStyle(l *line) {
	for i := range l.body {
		t := &l.body[i]
		if t.Class != prose.Specific && chatter.Has(t.Stem) {
			r.fire(Chatter, l.body[i:i+1])
		}
		if t.Class == prose.Empty {
			r.fire(Praise, l.body[i:i+1])
		}
		if t.Capital && t.Class != prose.Specific && len(t.Text) > 3 && r.text.Source[t.End-1] < 'a' {
			r.fire(Shouting, l.body[i:i+1])
		}
	}
}
