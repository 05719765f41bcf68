package effects

import (
	"slices"

	"github.com/toolscore/toolscore/internal/prose"
)

// qualify reads the phrases that make an effect surer or less sure.
func (r *reader) qualify() {
	var isHarmless, isRecoverable bool
	for n := range r.text.Sentences {
		tokens := r.text.Sentences[n].Tokens
		if n <= max(0, r.Lead) {
			r.phrase(OpenWorld, openWeb, tokens)
		}
		if r.main.sense == acts {
			r.phrase(Writes, leavesEffects, tokens)
		}
		if !r.Has(Writes) {
			continue
		}
		r.phrase(Destroys, forGood, tokens)
		isHarmless = isHarmless || saysHarmless(tokens)
		if r.Has(Destroys) && !isRecoverable {
			m, ok := recoverable.First(tokens)
			isRecoverable = ok && !prose.Negated(tokens, m.From)
		}
	}
	writes, destroys := &r.kinds[Writes], &r.kinds[Destroys]
	writes.Sure = writes.Sure && !isHarmless
	destroys.Sure = destroys.Sure && writes.Sure && !isRecoverable
}

// saysHarmless leaves out what holds only sometimes, as in "with dry_run,
// nothing is saved".
func saysHarmless(tokens []prose.Token) bool {
	if _, ok := harmless.First(tokens); !ok {
		return false
	}
	return !slices.ContainsFunc(tokens, func(t prose.Token) bool {
		return t.Kind == prose.Identifier || t.Text == "omit" || t.Text == "if" || t.Text == "when" || t.Text == "unless" || t.Text == "mode" || t.Text == "other"
	})
}

func (r *reader) phrase(kind Kind, phrases *prose.Phrases[bool], tokens []prose.Token) {
	for m := range phrases.In(tokens) {
		if !prose.Negated(tokens, m.From) {
			span := prose.SpanOf(tokens[m.From:m.To])
			// Another tool may be what "permanently deletes".
			sure := m.Value && !slices.ContainsFunc(tokens, func(t prose.Token) bool { return t.Kind == prose.Identifier })
			r.note(kind, Effect{Quote: r.text.Slice(span), Span: span, Sure: sure})
		}
	}
}
