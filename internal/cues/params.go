package cues

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/internal/schemaref"
)

// Treatment is how much the description says of a parameter.
type Treatment uint8

// The treatments, least first.
const (
	Absent    Treatment = iota
	Hinted              // the words of its name turn up in passing
	Named               // it is spoken of, with little said
	Explained           // more is said than its name and the schema tell
)

// Param is a top-level parameter.
type Param struct {
	Name     string
	Required bool
	// Schema is its description in the schema.
	Schema    string
	Treatment Treatment
	// Span is the sentence that treats it best.
	Span prose.Span

	treated int
	hasEnum bool
}

// maxTreatments bounds the work on a parameter that is named again and again.
const maxTreatments = 4

func (r *reader) readParams() {
	properties, _ := r.tool.InputSchema["properties"].(map[string]any)
	detail, numeric := 0, 0
	for name, value := range properties {
		property, _ := value.(map[string]any)
		description, _ := property["description"].(string)
		r.paramIndex[name] = len(r.Params)
		r.Params = append(r.Params, Param{Name: name, Schema: description, hasEnum: property["enum"] != nil})
		detail += min(200, len(description))
		if kind, _ := property["type"].(string); kind == "number" || kind == "integer" {
			numeric++
		}
	}
	required, _ := r.tool.InputSchema["required"].([]any)
	for _, value := range required {
		if name, ok := value.(string); ok {
			if i, ok := r.paramIndex[name]; ok {
				r.Params[i].Required = true
			}
		}
	}
	slices.SortFunc(r.Params, func(a, b Param) int {
		if a.Required == b.Required {
			return cmp.Compare(a.Name, b.Name)
		} else if a.Required {
			return -1
		}
		return 1
	})
	for i := range r.Params {
		r.paramIndex[r.Params[i].Name] = i
		for word := range prose.NameWords(r.Params[i].Name) {
			r.add(onTopic, prose.StemOf(word))
		}
	}
	r.Counts[Parameters], r.Counts[Required] = len(r.Params), r.tool.Signals.RequiredParamCount
	r.set(Arithmetic, numeric > 0 && numeric == len(r.Params) && r.Counts[Changes] == 0 && (r.Counts[Computes] > 0 || r.Counts[ReadsOnly] == 0))
	r.set(SimpleJob, r.Counts[Arithmetic] > 0 && numeric < 3 && (r.Counts[NameLength] == 1 || r.Counts[Computes] > 0))
	if r.set(NoParameters, len(r.Params) == 0); len(r.Params) > 0 {
		r.Counts[Coverage] = r.tool.Signals.SchemaDescriptionCoverage
		r.Counts[SchemaDetail] = detail / len(r.Params)
	}
}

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

// isHinted reports whether the sentences that count have a word of the name.
func (r *reader) isHinted(name string) bool {
	for word := range prose.NameWords(name) {
		stem := prose.StemOf(word)
		if r.has(spoken, stem) && word != "id" || r.Counts[Paging] > 0 && pagingParams.Has(stem) {
			return true
		}
	}
	return false
}

func (r *reader) countParams() {
	c := &r.Counts
	undescribed, named, explained := 0, 0, 0
	for i := range r.Params {
		p := &r.Params[i]
		if p.Schema != "" {
			r.countDescribed(p)
			continue
		}
		if undescribed++; p.Treatment == Absent && r.isHinted(p.Name) {
			p.Treatment = Hinted
		}
		switch p.Treatment {
		case Explained:
			explained++
			fallthrough
		case Named:
			if named++; named == 1 {
				r.Spans[MadeUpFor] = p.Span
			}
		case Absent:
			c[Unhinted]++
			fallthrough
		case Hinted:
			r.countUnexplained(p)
		}
	}
	if undescribed > 0 {
		c[UnexplainedShare], c[UnhintedShare] = 100*c[Unexplained]/len(r.Params), 100*c[Unhinted]/len(r.Params)
		c[MadeUpFor], c[MadeUpForWell] = 100*named/undescribed, 100*explained/undescribed
	}
}

func (r *reader) countUnexplained(p *Param) {
	if r.Counts[Unexplained]++; p.Required {
		r.Counts[UnexplainedRequired]++
	}
	var last prose.Stem
	for word := range prose.NameWords(p.Name) {
		last = prose.StemOf(word)
	}
	if p.Treatment == Absent && !p.hasEnum && !conventional.Has(last) {
		r.Counts[Obscure]++
	}
}

func (r *reader) countDescribed(p *Param) {
	cue := Restated
	if p.Treatment == Explained {
		cue = Elaborated
	} else if p.Treatment != Named {
		return
	}
	if r.Counts[cue]++; r.Counts[cue] == 1 {
		r.Spans[cue] = p.Span
	}
}

// readOutputSchema gives nothing for a bare object, or for the lone untyped
// "result" that some frameworks wrap every return value in.
func (r *reader) readOutputSchema() {
	node := r.tool.OutputSchema
	for range 3 {
		properties, _ := node["properties"].(map[string]any)
		var only map[string]any
		for _, value := range properties {
			only, _ = value.(map[string]any)
			description, _ := only["description"].(string)
			r.set(OutputDescribed, description != "")
		}
		if r.set(OutputSchema, len(properties) > 1 || r.Counts[OutputDescribed] > 0); len(properties) > 1 {
			return
		}
		if only != nil {
			node = only
		}
		if items, ok := node["items"].(map[string]any); ok {
			node = items
		}
		if ref, ok := node["$ref"].(string); ok {
			target, _ := schemaref.Resolve(r.tool.OutputSchema, ref)
			node, _ = target.(map[string]any)
		}
	}
}
