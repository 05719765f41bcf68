package cues

import (
	"cmp"
	"slices"

	"github.com/toolscore/toolscore/internal/prose"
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
		if !r.Params[i].Required {
			r.Counts[Optional]++
		} else if freeInputs.Has(prose.StemOf(r.Params[i].Name)) {
			r.Counts[FreeInput] = 1
		}
		var last prose.Stem
		for word := range prose.NameWords(r.Params[i].Name) {
			last = prose.StemOf(word)
			r.add(onTopic, last)
		}
		r.add(inParam, last)
		r.add(inParam, prose.StemOf(r.Params[i].Name))
	}
	r.Counts[Parameters], r.Counts[Required] = len(r.Params), r.tool.Signals.RequiredParamCount
	r.set(Arithmetic, numeric > 0 && numeric == len(r.Params) && r.Counts[Changes] == 0 && (r.Counts[Computes] > 0 || r.Counts[ReadsOnly] == 0))
	r.set(SimpleJob, r.Counts[Arithmetic] > 0 && numeric < 3 && (r.Counts[NameLength] == 1 || r.Counts[Computes] > 0))
	if r.set(NoParameters, len(r.Params) == 0); len(r.Params) > 0 {
		r.Counts[Coverage] = r.tool.Signals.SchemaDescriptionCoverage
		r.Counts[SchemaDetail] = detail / len(r.Params)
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
			if explained++; explained == 1 {
				r.Spans[MadeUpFor] = p.Span // a better quote than one that only names it
			}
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
	r.Counts[Unexplained]++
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
