package effects

import (
	"slices"

	"github.com/toolscore/toolscore/internal/prose"
)

// clause notes what the verb at tokens[i] does.
func (r *reader) clause(tokens []prose.Token, i int, sure bool) {
	v, end := verbAt(tokens, i), i+1
	for end < min(i+6, len(tokens)) && (tokens[end].Pause == 0 || tokens[end].Pause == '/' && end == i+1) {
		end++
	}
	for end > i+1 && tokens[end-1].Class == prose.Function {
		end--
	}
	if i+1 < len(tokens) && (tokens[i+1].Text == "nothing" || tokens[i+1].Text == "no") {
		return
	}
	span := prose.SpanOf(tokens[i:end])
	effect := Effect{Quote: r.text.Slice(span), Span: span, Sure: sure}
	if v.base == "resolve" && isRecord(tokens[i:]) {
		r.note(Writes, effect)
		return
	}
	if v.sense == reads {
		r.note(Reads, effect)
		return
	}
	if v.sense == acts {
		r.act(v, tokens[i:], effect)
		return
	}
	if r.isPassing(v, tokens[i+1:end]) {
		return
	}
	switch {
	case r.named.sense == reads && !slices.Contains(r.name, v.base) && !plainWrites.Has(tokens[i].Stem),
		(v.base == "activate" || v.base == "disconnect") && ofTheSession.Find(tokens[i:end]) >= 0:
		effect.Sure = false
	case v.base == "transition" && !hasObject(tokens, i):
		return // "Transition probabilities"
	case v.base == "trigger" && started.Find(tokens[i:end]) >= 0:
	case v.sense == controls && v.base != "apply", nounLike.Has(tokens[i].Stem) && !hasObject(tokens, i):
		effect.Sure = sure && r.agrees(v)
	}
	r.change(v, effect)
}

// isPassing reports whether the verb only works something out, as in "add two
// numbers" or "create a summary of".
func (r *reader) isPassing(v verb, object []prose.Token) bool {
	switch v.base {
	case "add":
		if slices.ContainsFunc(object, func(t prose.Token) bool { return t.Text == "numbers" || t.Text == "together" }) &&
			!slices.ContainsFunc(object, isPlacing) {
			return true
		}
	case "create", "start", "stop", "initiate", "continue", "resize", "truncate", "merge", "apply", "complete", "clean":
	case "write", "remove", "replace":
		if r.agrees(v) && !slices.ContainsFunc(r.name, func(w string) bool { return passing.Has(prose.StemOf(w)) && w != "image" }) {
			return false
		}
	case "send", "post", "submit":
		return slices.ContainsFunc(object, func(t prose.Token) bool {
			return t.Text == "query" || t.Text == "get" || t.Text == "prompt" || t.Text == "ping" || t.Text == "question"
		})
	case "roll":
		return !slices.ContainsFunc(object, func(t prose.Token) bool { return t.Text == "back" })
	default:
		return false
	}
	head := -1
	for i := range object {
		if object[i].Class != prose.Function {
			head = i
		} else if head >= 0 {
			if isPlacing(object[i]) {
				return false
			}
			break
		}
	}
	return head >= 0 && passing.Has(object[head].Stem) &&
		!slices.ContainsFunc(object, func(t prose.Token) bool { return lasting.Has(t.Stem) })
}

// isPlacing marks where a thing is put, as in "add numbers to the block list".
func isPlacing(t prose.Token) bool {
	return t.Text == "to" || t.Text == "in" || t.Text == "into" || t.Text == "on"
}

// isRecord tells "resolve an incident" from "resolve an issue key to its ID".
func isRecord(clause []prose.Token) bool {
	at := records.Find(clause)
	return at == 2 && (at+1 == len(clause) || clause[at+1].Text == "in") && !slices.ContainsFunc(clause, func(t prose.Token) bool { return t.Text == "to" })
}
