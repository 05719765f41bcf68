package cues

import (
	"github.com/toolscore/toolscore/internal/mention"
	"github.com/toolscore/toolscore/internal/prose"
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
	novel int
	lead  bool
	// introduced is true right after a heading, or a bare "name : type" line.
	introduced bool
	param      int // the parameter that the line is labeled with, or -1
	mentions   []mention.Mention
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

		current = r.place(&l, n, current)
		if !s.IsHeading() || l.param >= 0 || len(l.mentions) > 0 || !led && n == r.Effects.Lead {
			l.lead = !led && r.leads(n, current)
			led = led || l.lead
			r.weigh(&l)
		}
		if s.Introduces && !s.IsHeading() && !s.Item && l.param < 0 {
			current = l.introduce()
		} else if !s.IsHeading() && s.Label > 0 && len(l.body) < len(s.Tokens) && current != argumentSection && current != resultSection {
			current = noSection // a label holds for its own sentence
		}
		r.lines = append(r.lines, l)
	}
}

// introduce returns the section that a sentence such as "Use this tool when you
// need to:" opens. With nothing else to say, it is only a heading.
func (l *line) introduce() section {
	m, ok := sections.First(l.Tokens)
	if !ok {
		m.Value = otherSection
	}
	if l.worth == hollow {
		l.worth, l.section = heading, m.Value
	}
	return m.Value
}

// leads reports whether sentence n, with no lead before it, is the one that
// says what the tool does. An order or a title gives way to a later main verb.
func (r *reader) leads(n int, current section) bool {
	verb, s := r.Effects.Lead, &r.text.Sentences[n]
	if verb <= n {
		return true
	}
	isTitle := len(s.Tokens) <= 4 && r.text.Sentences[n+1].Breaks > 0
	return current == noSection && !isTitle && !isOrder(s)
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

// place puts the line, which is sentence n, in its section, and returns that.
func (r *reader) place(l *line, n int, current section) section {
	if l.Breaks > 1 && !l.Item && l.param < 0 && n > 0 && r.lines[n-1].worth != heading {
		current = noSection
	}
	if l.param < 0 || current == resultSection && l.Breaks > 0 {
		l.param, current = -1, l.enter(current)
	}
	l.section = current
	if n > 0 {
		before := &r.lines[n-1]
		l.introduced = before.IsHeading() || before.Introduces || before.param >= 0 && len(before.Tokens) < 4
	}
	if current == argumentSection && l.param < 0 && (l.Label == 0 || valueLabels.Has(l.Tokens[0].Stem) && !l.IsHeading()) && n > 0 && l.Breaks < 2 {
		l.param = r.lines[n-1].param // it goes on about the same one
	}
	return current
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

// readLines fires the cues of every sentence that counts.
func (r *reader) readLines() {
	var kinds [solid + 1]int
	for i := range r.lines {
		l := &r.lines[i]
		if kinds[l.worth]++; l.worth != thin || l.section != noSection {
			continue
		}
		// A run of bare claims is a list of keywords, and a long sentence with
		// nothing new goes in a circle.
		if l.novel < 2 && len(l.body) < 5 && kinds[thin] > 2 || l.novel == 0 && len(l.body) > 6 && !l.Item {
			kinds[hollow]++
		}
	}
	// Amid as much noise as substance, only what is plainly about the tool counts.
	noise := kinds[hollow] + kinds[aside]
	if kinds[loose] > 1 {
		noise += kinds[loose]
	}
	padded := 2*noise >= 2*kinds[solid]+kinds[detached]

	for i := range r.lines {
		switch l := &r.lines[i]; {
		case l.worth == heading:
			r.readHeading(i)
		case l.worth == repeated:
			r.fire(Repetition, l.Tokens)
		case l.worth == hollow:
			if isType := l.section == resultSection && len(l.Tokens) == 1; !isType && l.section != exampleSection && l.section != argumentSection {
				r.fire(Filler, l.Tokens)
			}
		case l.worth == aside:
			r.fire(Aside, l.Tokens)
		case l.worth == solid || !padded && (l.worth > thin || noise < 2 || l.worth == thin && l.Breaks+l.Label > 0):
			r.readStatement(l)
		}
		r.readVagueTrigger(&r.lines[i])
		r.readStyle(&r.lines[i])
	}
}

// readVagueTrigger lets an author be told why a "Use this when" earned nothing.
func (r *reader) readVagueTrigger(l *line) {
	if l.worth != hollow && l.worth != aside {
		return
	}
	for m := range phrases.In(l.body) {
		if m.Value == Trigger && !prose.Negated(l.body, m.From) {
			r.fire(VagueTrigger, l.body)
			return
		}
	}
}

func (r *reader) readHeading(i int) {
	l := &r.lines[i]
	if l.Item || l.section == exampleSection || l.section == resultSection && l.Breaks == 0 {
		return
	}
	if i+1 == len(r.lines) || r.lines[i+1].worth == heading && r.lines[i+1].section != l.section {
		r.fire(EmptyHeading, l.Tokens)
	} else if r.lines[i+1].worth >= loose {
		r.fire(Headings, l.Tokens)
	}
}

func (r *reader) readStyle(l *line) {
	for i := range l.body {
		t := &l.body[i]
		if t.Class != prose.Specific && chatter.Has(t.Stem) || t.Text == "tool" && i > 0 && (l.body[i-1].Text == "this" || l.body[i-1].Text == "a" || l.body[i-1].Text == "the") {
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
