package lint

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/mention"
	"github.com/toolscore/toolscore/internal/prose"
)

// reading is what is too large to keep for every tool at once.
type reading struct {
	input, output []*schema
	parameters    []parameter
	text          prose.Text
	// english is true when there is a description, and the rules can read it.
	english  bool
	effects  effects.Effects
	mentions []mention.Mention
	marks    marks
	scratch  prose.Text
}

// read fills r for t, and notes on t what the rules on the whole list need.
func (r *reading) read(t *tool) {
	r.input, r.output = schemasOf(t.InputSchema, "inputSchema"), schemasOf(t.OutputSchema, "outputSchema")
	r.parameters = parametersOf(r.input)
	r.text.Reset(t.Description)
	r.english = len(r.text.Tokens) > 0 && !prose.IsForeign(r.text.Tokens)
	r.effects, r.mentions = effects.Of(t.Tool, &r.text), mention.Find(t.Tool, &r.text)

	for c := range r.marks {
		r.marks[c] = r.marks[c][:0]
	}
	r.marks.read(&r.text, nil)
	for _, s := range r.input {
		if text := s.description(); text != "" {
			r.scratch.Reset(text)
			r.marks.read(&r.scratch, s)
		}
	}

	const enough = 200
	for i, token := range r.text.Tokens {
		if token.Class != prose.Function && len(t.topics) < enough {
			t.topics = append(t.topics, token.Stem)
		}
		if key, ok := t.server.names.find(r.text.Tokens, i); ok && key != t.key {
			t.named = append(t.named, key)
		}
	}
	slices.Sort(t.topics)
	slices.Sort(t.named)
	t.topics, t.named = slices.Compact(t.topics), slices.Compact(t.named)
}

// sure returns the evidence for an effect, if it can hardly mean anything else.
func (r *reading) sure(kind effects.Kind) (effects.Effect, bool) {
	effect, ok := r.effects.Get(kind)
	return effect, ok && effect.Sure
}

// names finds the server's tools by the ways that descriptions write them. It
// maps each way to the tool's key.
type names map[string]string

// keyOf is a name whatever its case and its separators.
func keyOf(name string) string { return strings.Join(prose.SplitName(name), "") }

func namesOf(tools []*tool) names {
	all := make(names, 2*len(tools))
	// A description often leaves out the prefix that a server puts on each name.
	for _, t := range tools {
		for i := 1; i < min(len(t.words)-1, 5); i++ {
			all[strings.Join(t.words[i:], "")] = t.key
		}
	}
	for _, t := range tools {
		all[t.key] = t.key
	}
	return all
}

// find returns the tool that tokens[i] names. A plain word, such as search,
// names one only where it is pointed at.
func (n names) find(tokens []prose.Token, i int) (key string, ok bool) {
	token := &tokens[i]
	if token.Kind == prose.Identifier || token.Kind == prose.Compound {
		return n.lookup(token.Text)
	}
	key, ok = n[token.Text]
	return key, ok && (token.Quoted || hasWord(tokens[max(0, i-1):min(i+2, len(tokens))], "use", "call", "see", "prefer", "unlike", "tool", "instead"))
}

// lookup also finds a name that is written with a prefix, as clients show it.
func (n names) lookup(name string) (key string, ok bool) {
	words := prose.SplitName(name)
	for i := range min(max(1, len(words)-1), 5) {
		if key, ok = n[strings.Join(words[min(i, len(words)):], "")]; ok {
			break
		}
	}
	return key, ok
}

// pointsAt reports whether the tool's description names other.
func (t *tool) pointsAt(other *tool) bool {
	_, found := slices.BinarySearch(t.named, other.key)
	return found || len(other.words) > 1 && strings.Contains(prose.Head(t.Description, 4096), other.Name)
}
