package lint

import (
	"slices"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/prose"
)

// Suggestion is an annotations block for a tool that leaves hints out, or
// whose text contradicts one. It is inferred from the tool's name and description.
type Suggestion struct {
	// Annotations is ready to paste: the title and hints that the tool has
	// now, with those that its text settles.
	Annotations map[string]any `json:"annotations"`
	// Hints explains each missing or contradicted hint, settled or not.
	Hints []SuggestedHint `json:"hints"`
}

// SuggestedHint is a value for one hint, and the reason for it.
type SuggestedHint struct {
	// Hint is the key, as in "readOnlyHint".
	Hint string `json:"hint"`
	// Value is nil when the text does not settle it. Reason is then the
	// question that would.
	Value  *bool  `json:"value"`
	Reason string `json:"reason"`
}

func (t *tool) suggest() *Suggestion {
	// A hint that the text contradicts is nothing to build on.
	wrong := map[string]bool{}
	for _, c := range t.effects.Contradictions(t.hints) {
		wrong[c.Hint] = c.Sure
	}
	if wrong[readOnlyHint] {
		wrong[destructiveHint], wrong[idempotentHint] = true, true
	}
	if len(t.missingHints()) == 0 && !wrong[readOnlyHint] && !wrong[destructiveHint] && !wrong[openWorldHint] {
		return nil
	}
	s := &Suggestion{Annotations: map[string]any{}}
	if title, ok := t.Annotations["title"].(string); ok {
		s.Annotations["title"] = title
	}
	for _, h := range hintsOf(t.hints) {
		if h.value != nil && !wrong[h.key] {
			s.Annotations[h.key] = *h.value
			continue
		}
		suggested := SuggestedHint{Hint: h.key}
		switch {
		case h.key == readOnlyHint:
			suggested.Value, suggested.Reason = t.suggestReadOnly()
		case h.key == openWorldHint:
			suggested.Value, suggested.Reason = t.suggestOpenWorld()
		case s.Annotations[readOnlyHint] == true:
			suggested.Value, suggested.Reason = new(h.key == idempotentHint), "This follows for a tool that only reads."
		case h.key == destructiveHint:
			suggested.Value, suggested.Reason = t.suggestDestructive()
		default:
			suggested.Value, suggested.Reason = t.suggestIdempotent()
		}
		if s.Hints = append(s.Hints, suggested); suggested.Value != nil {
			s.Annotations[h.key] = *suggested.Value
		}
	}
	return s
}

func because(effect effects.Effect, conclusion string) string {
	return effect.Source.Says() + quote(effect.Quote) + conclusion
}

func (m mark) because() string { return because(effects.Effect{Quote: m.quote}, ".") }

func (t *tool) suggestReadOnly() (*bool, string) {
	if effect, ok := t.sure(effects.Writes); ok {
		return new(false), because(effect, ", which changes something.")
	}
	if isTrue(t.hints.Destructive) {
		return new(false), "The tool is marked destructive."
	}
	if m, ok := t.says(cueReadOnly, nil); ok && !t.effects.Has(effects.Writes) {
		return new(true), m.because()
	}
	// A wrong "true" switches off confirmations, so anything that hints at more than reading leaves it open.
	if effect, ok := t.sure(effects.Reads); ok && !t.effects.Has(effects.Writes) && !t.mayDoMore() {
		return new(true), because(effect, ", and nothing in it changes anything.")
	}
	return nil, "Does a call change anything, anywhere?"
}

// mayDoMore reports whether a tool that seems to read has signs of doing more.
func (t *tool) mayDoMore() bool {
	w := vocabulary()
	return t.effects.Verb == "" || w.wideReads.Has(prose.StemOf(t.effects.Verb)) || t.uses(w.sideEffects) || t.switches() ||
		slices.ContainsFunc(t.parameters, func(p parameter) bool {
			_, unsafe := httpMethods(p)
			words := prose.SplitName(p.name)
			return len(unsafe) > 0 || slices.Contains(words, "save") || slices.Contains(words, "sql") ||
				slices.Contains(words, "output") && !slices.Contains(words, "format")
		})
}

// uses reports whether the name or the description has any of words.
func (t *tool) uses(words prose.Words) bool {
	return words.Find(t.text.Tokens) >= 0 || slices.ContainsFunc(t.words, func(word string) bool { return words.Has(prose.StemOf(word)) })
}

// switches reports whether the tool is several operations, of which the text
// may speak of just one.
func (t *tool) switches() bool {
	return slices.ContainsFunc(t.parameters, func(p parameter) bool { return p.name == "action" || len(operations(p)) > 0 })
}

func (t *tool) suggestDestructive() (*bool, string) {
	if effect, ok := t.sure(effects.Destroys); ok {
		return new(true), because(effect, ", which cannot simply be taken back.")
	}
	_, movesMoney := t.movesMoney()
	if effect, ok := t.onlyAdds(); ok && !movesMoney {
		return new(false), because(effect, ", which only adds.")
	}
	return nil, "Can a call delete, overwrite, spend or send something for good?"
}

func (t *tool) onlyAdds() (effects.Effect, bool) {
	effect, ok := t.sure(effects.Writes)
	return effect, ok && slices.Contains([]string{"create", "add", "append", "insert"}, t.effects.Verb) &&
		!t.effects.Has(effects.Destroys) && !t.uses(vocabulary().losses) && !t.switches()
}

func (t *tool) suggestIdempotent() (*bool, string) {
	if m, ok := t.says(cueNotIdempotent, nil); ok {
		return new(false), m.because()
	}
	// With an idempotency key, it depends on the arguments.
	if m, ok := t.says(cueIdempotent, func(m mark) bool { return !hasWord(m.tokens, "key") }); ok && !t.switches() {
		return new(true), m.because()
	}
	if effect, ok := t.sure(effects.Writes); ok && slices.Contains([]string{"append", "send", "post", "increment", "toggle"}, t.effects.Verb) {
		return new(false), because(effect, ", which a second call would do again.")
	}
	return nil, "Does a second call with the same arguments change anything more?"
}

func (t *tool) suggestOpenWorld() (*bool, string) {
	if effect, ok := t.sure(effects.OpenWorld); ok {
		return new(true), because(effect, ".")
	}
	if m, ok := t.staysPrivate(); ok {
		return new(false), m.because()
	}
	return nil, "Can a call reach any address or person, or only one account or a fixed set of data?"
}
