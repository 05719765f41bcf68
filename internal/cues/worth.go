package cues

import (
	"slices"

	"github.com/toolscore/toolscore/internal/prose"
)

// worth is what a sentence adds to those before it. Only a sentence that adds
// something can fire a cue, which is what keeps a score from being bought.
type worth uint8

const (
	heading  worth = iota
	repeated       // says again what an earlier sentence said
	hollow         // has only words that are true of any tool
	aside          // has nothing to do with the rest as far as can be seen, or is worded as filler is
	loose          // may be about the tool, but shares no word with the rest and fires no cue
	thin           // adds little, and counts only where there is no filler around it
	detached       // fires a cue, but shares no word with the rest
	solid
)

// tally is the words of a sentence, by how much they say.
type tally struct {
	specific, general, empty int
	// keywords are the specific words that only fire cues, as "cached" does.
	keywords int
	// function counts grammar words, and plain the general words that are new and not about calling a tool.
	function, plain   int
	onTopic, anchored bool
	// beyondName is true when a specific word is not one of the name's.
	beyondName  bool
	fingerprint prose.Stem
}

func (r *reader) tally(l *line) tally {
	t := tally{anchored: len(l.mentions) > 0}
	for i := range l.body {
		token := &l.body[i]
		if token.Class == prose.Function || token.Class == prose.OtherLanguage {
			t.function++
			continue
		}
		t.fingerprint += token.Stem
		switch {
		case token.Class == prose.Empty:
			t.empty++
		case token.Class == prose.General:
			if t.general++; !aboutCalling.Has(token.Stem) && !r.has(inName, token.Stem) && r.add(seen, token.Stem) {
				t.plain++
			}
		case token.Kind == prose.Foreign && r.Counts[Foreign] == 0:
		default:
			if t.specific++; phrases.Opens(token.Stem) && !r.has(inName, token.Stem) {
				t.keywords++
			}
			t.onTopic = t.onTopic || r.has(onTopic, token.Stem)
			t.beyondName = t.beyondName || !r.has(inName, token.Stem) && !phrases.Opens(token.Stem) && !r.isOwnName(token)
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
	hollowed := t.isHollow(l.novel)
	if !l.lead && (hollowed || l.novel == 0) && t.isGrounded(l) {
		hollowed, l.novel = false, max(1, l.novel)
	}
	switch {
	case l.lead:
		if l.worth = solid; t.keywords > 2 {
			l.novel = max(0, l.novel-t.keywords)
		}
	case !fresh && len(l.body) > 1:
		l.worth = repeated
	case l.param >= 0 && (l.introduced || l.Label > 0 || l.Item || t.anchored), len(l.mentions) > 0:
		l.worth = solid
	case r.Counts[Foreign] == 0 && l.section <= otherSection && prose.IsForeign(l.body):
		l.worth = aside
	case t.specific == 0 && t.empty == 0 && len(l.body) <= 6 && hasClaim(l.body):
		l.worth = thin
	case hollowed:
		l.worth = hollow
	default:
		l.worth = t.worthOf(l, r.Counts[Foreign] > 0 && (!slices.ContainsFunc(l.body, isEnglish) || prose.IsForeign(l.body)))
	}
	r.doubt(l)
	if l.worth > thin || l.worth == thin && t.onTopic {
		for i := range l.body {
			if l.body[i].Class == prose.Specific {
				r.add(onTopic, l.body[i].Stem)
			}
		}
	}
}

// isGrounded reports whether a sentence of common words makes a claim about the
// tool's own subject, as "The contents of the depot are not included" does. The name's
// words are not enough for that, since any template can be filled with them.
func (t *tally) isGrounded(l *line) bool {
	return t.onTopic && t.beyondName && l.novel+t.plain > 0 && t.empty < 2 && 4*t.function >= len(l.body) && hasFirmCue(l.body)
}

// isHollow reports whether keywords, praise or general words drown out the rest.
func (t *tally) isHollow(novel int) bool {
	isKeywordList := t.keywords > 2 && 2*t.keywords > t.specific && 3*t.function < t.specific+t.general
	if t.specific == 0 || isKeywordList || t.keywords == t.specific && t.general > 4*t.keywords {
		return true
	}
	return !t.anchored && (t.empty > novel || 4*t.specific < t.general+t.empty)
}

// worthOf weighs a sentence that has something specific in it, by how firmly
// that is tied to the tool.
func (t *tally) worthOf(l *line, foreign bool) worth {
	tied := t.anchored || t.onTopic
	placed := l.section > otherSection && (l.introduced || l.Label > 0) || l.Item || foreign
	slight := l.novel < 3 && (l.novel <= t.general+t.empty || len(l.body) < 3 && !l.Item)
	switch {
	case l.novel == 0, !tied && slight && placed:
		return thin
	case tied, placed:
		return solid
	case t.empty < 2 && hasFirmCue(l.body):
		if slight {
			return thin
		}
		return detached
	case slight, t.general > 0 && t.empty == 0:
		return loose
	}
	return aside
}

// hasFirmCue leaves out the cues that general advice fires too.
func hasFirmCue(tokens []prose.Token) bool {
	for m := range phrases.In(tokens) {
		if m.Value != Directive && m.Value != Advice && m.Value != Sequence && (m.Value != Boundary || isBoundary(tokens, m)) {
			return true
		}
	}
	return false
}

// hasClaim reports whether tokens state a fact that needs no particulars, such
// as "Read-only" or "Requires authentication".
func hasClaim(tokens []prose.Token) bool {
	m, ok := phrases.First(tokens)
	return ok && isClaim(m.Value) || ok && m.Value == Precondition && len(tokens) == 2
}

func isClaim(cue Cue) bool { return cue == SafetyStated || cue == Access || cue == Irreversible }
