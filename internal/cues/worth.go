package cues

import "github.com/toolscore/toolscore/internal/prose"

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
			t.onTopic = t.onTopic || r.has(onTopic, token.Stem)
			if r.add(seen, token.Stem) && !r.has(inName, token.Stem) && !r.isOwnName(token) {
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
	fresh := r.add(said, t.fingerprint)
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
				r.add(onTopic, l.body[i].Stem)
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
