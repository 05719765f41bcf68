package effects

import (
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// Contradiction is an annotation that promises less than the definition says
// that the tool does. A sure one is the rubric's flag; the others are only
// worth a second look.
type Contradiction struct {
	Effect
	// Hint is the annotation's key, as in "readOnlyHint".
	Hint string
	// Message and Fix are whole sentences.
	Message, Fix string
}

// Contradictions compares the effects with the hints that were declared. A hint
// that is absent, or merely too cautious, contradicts nothing.
func (e *Effects) Contradictions(hints scorer.Hints) []Contradiction {
	var found []Contradiction
	check := func(kind Kind, hint, declared, correct, unless string) {
		effect, ok := e.Get(kind)
		if !ok {
			return
		}
		found = append(found, Contradiction{
			Effect: effect, Hint: hint,
			Message: effect.Source.Says() + "“" + plain.Cut(plain.Line(effect.Quote), 80) + "”, but " + hint + " is " + declared + ".",
			Fix:     "Set " + hint + " to " + correct + ", or reword the definition if " + unless + ".",
		})
	}
	if is(hints.ReadOnly, true) {
		check(Writes, "readOnlyHint", "true", "false", "a call changes nothing")
	} else if is(hints.Destructive, false) {
		check(Destroys, "destructiveHint", "false", "true", "a call can be undone")
	}
	if is(hints.OpenWorld, false) {
		check(OpenWorld, "openWorldHint", "false", "true", "the tool reaches only a fixed set of data")
	}
	return found
}

func is(hint *bool, value bool) bool { return hint != nil && *hint == value }
