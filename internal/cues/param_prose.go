package cues

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
)

// paramAt returns the index of the parameter that a token spells, or -1.
func (r *reader) paramAt(t *prose.Token) int {
	if i, ok := r.paramIndex[r.text.Slice(t.Span)]; ok {
		return i
	}
	if i, ok := r.paramIndex[t.Text]; t.Capital && ok {
		return i
	}
	return -1
}

// labeledParam returns the parameter that a line such as "limit (int): ..." or
// ":param limit: ..." is about, or -1.
func (r *reader) labeledParam(s *prose.Sentence) int {
	tokens := s.Tokens
	if len(tokens) > 1 && (tokens[0].Text == "param" || tokens[0].Text == "args") {
		tokens = tokens[1:]
	}
	if len(tokens) < 2 || len(r.Params) == 0 {
		return -1
	}
	if pause := tokens[1].Pause; pause != ':' && pause != '(' && pause != '-' && pause != ',' || pause == ',' && s.Label == 0 {
		return -1
	}
	if s.Start == r.text.Tokens[0].Start || tokens[0].Capital && r.text.Slice(tokens[0].Span) == "Description" {
		return -1
	}
	return r.paramAt(&tokens[0])
}

// readParamMentions notes what a sentence says of the parameters that it names.
func (r *reader) readParamMentions(l *line) {
	if len(r.Params) == 0 || l.section == resultSection || l.section == exampleSection {
		return
	}
	if r.Counts[Coverage] < 81 && l.novel > 0 {
		if at := valueWords.Find(l.body); at >= 0 {
			r.fire(ValueHint, clauseOf(l.body, at, at+1))
		}
	}
	named := 0
	r.elaborating = false
	if l.param >= 0 {
		r.treat(l, l.param)
		named++
	}
	for i := 0; i < len(l.body) && named <= l.novel; i++ {
		t := &l.body[i]
		pointed := t.Kind == prose.Identifier || t.Quoted ||
			i+1 < len(l.body) && (l.body[i+1].Pause == '=' || l.body[i+1].Text == "parameter") ||
			i > 0 && pointsAtParam(l.body[i-1].Text) || i < 2 && !l.lead && i+1 < len(l.body) && isPredicate(l.body[i+1].Text)
		if pointed {
			if p := r.paramAt(t); p >= 0 && p != l.param {
				r.treat(l, p)
				named++
			}
		}
	}
	if l.novel > 0 && (named > 0 || l.section == argumentSection) {
		r.readValues(l)
	}
}

// readValues looks, in a sentence on parameters, for the values that they take.
func (r *reader) readValues(l *line) {
	if m, ok := valueDetail.First(l.body); ok {
		r.fire(ValueDetail, clauseOf(l.body, m.From, m.To))
	} else if l.param >= 0 && slices.ContainsFunc(l.body[1:], func(t prose.Token) bool { return t.Quoted || t.Kind == prose.Number }) {
		r.fire(ValueDetail, l.body)
	} else {
		return
	}
	if r.elaborating {
		r.fire(Illustrated, l.body)
	}
}

// isPredicate reports whether a word makes the one before it a subject, as in
// "Query must be...".
func isPredicate(word string) bool {
	return word == "is" || word == "must" || word == "takes" || word == "accepts" || word == "comes" || word == "defaults" || word == "should" || word == "can"
}

func pointsAtParam(word string) bool {
	return word == "pass" || word == "set" || word == "omit" || word == "provide" || word == "specify" || word == "optional" || word == "give"
}

// treat weighs a sentence by the words that it has beyond the parameter's name,
// the tool's name and the schema.
func (r *reader) treat(l *line, index int) {
	p := &r.Params[index]
	if p.treated++; p.treated > maxTreatments {
		return
	}
	var buffer [48]prose.Stem
	known := buffer[:0]
	for word := range prose.NameWords(p.Name) {
		known = append(known, prose.StemOf(word))
	}
	for word := range prose.NameWords(p.Schema) {
		known = append(known, prose.StemOf(word))
	}
	words, added := 0, 0
	for i := range l.body[:min(len(l.body), 60)] {
		t := &l.body[i]
		if t.Class == prose.Function || t.Class == prose.Empty || typeWords.Has(t.Stem) || t.Kind != prose.Word && r.paramAt(t) >= 0 {
			continue
		}
		words++
		if t.Class == prose.Specific && !slices.Contains(known, t.Stem) && !r.has(inName, t.Stem) &&
			(t.Kind == prose.Word || !strings.Contains(p.Schema, r.text.Slice(t.Span))) {
			added++
		}
	}
	treatment := Hinted
	switch {
	case added >= 2:
		treatment = Explained
		r.elaborating = r.elaborating || p.Schema != "" && added > 2
	case words >= 2:
		treatment = Named
	}
	if treatment > p.Treatment {
		p.Treatment, p.Span = treatment, r.spanOf(l.Tokens)
	}
}
