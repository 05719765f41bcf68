package cues

import (
	"slices"
	"strings"
	"sync"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/mention"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// Reading is everything that was found in one definition.
type Reading struct {
	Counts Counts
	// Spans has the first words of the description that fired each cue. It is
	// empty for a cue that has no one place.
	Spans [Count]prose.Span
	// Lead is the statement of what the tool does.
	Lead prose.Span
	// NamedTools are the other tools that the description names.
	NamedTools []string
	// Params has the top-level parameters: the required ones first, then by name.
	Params  []Param
	Effects effects.Effects
	// Terms may have one term more than once.
	Terms []Term
	// Unreadable is true when much of the description is not in English.
	Unreadable bool
}

// reader holds the scratch space of one reading.
type reader struct {
	*Reading
	tool       *scorer.Tool
	text       prose.Text
	mentions   []mention.Mention
	lines      []line
	words      prose.Table[mark]
	paramIndex map[string]int
	// nameWords are the specific words of the tool's name.
	nameWords []prose.Stem
	// elaborating is true once the sentence being read has added to the schema.
	elaborating bool
}

// mark is where a word has been met.
type mark uint8

const (
	inName  mark = 1 << iota
	seen         // in any sentence so far
	onTopic      // in the name, a parameter's name or a sentence that counts
	spoken       // in a sentence that counts and has been read
	inLead       // in the statement of what the tool does
	inParam      // a parameter's name, or the last word of one
	said         // not a word, but the fingerprint of a sentence
)

func (r *reader) has(m mark, stem prose.Stem) bool { return r.words.Get(stem)&m != 0 }

// add marks a word, and reports whether it lacked the mark.
func (r *reader) add(m mark, stem prose.Stem) bool {
	marks := r.words.At(stem)
	before := *marks
	*marks |= m
	return before&m == 0
}

var readers = sync.Pool{New: func() any { return &reader{paramIndex: map[string]int{}} }}

// Read finds the cues of a tool. It depends on the six hashed fields alone.
func Read(tool *scorer.Tool, into *Reading) {
	*into = Reading{Params: into.Params[:0], Terms: into.Terms[:0]}
	r := readers.Get().(*reader)
	defer r.release()
	r.Reading, r.tool = into, tool
	r.text.Reset(tool.Description)
	r.readName()
	r.splitOffFiller()
	r.Effects = effects.Of(tool, &r.text)
	r.mentions = mention.Find(tool, &r.text)

	r.readDefinition()
	r.readLanguage()
	r.promoteSubject()
	r.sortLines()
	r.readLines()
	r.countParams()
	r.countTotals()
}

func (r *reader) release() {
	if len(r.paramIndex) > 100 || len(r.text.Tokens) > 2000 {
		return // a large one would slow every later reading
	}
	r.words.Clear()
	clear(r.paramIndex)
	r.Reading, r.tool, r.mentions, r.nameWords = nil, nil, nil, r.nameWords[:0]
	readers.Put(r)
}

// fire counts a cue that tokens show.
func (r *reader) fire(cue Cue, tokens []prose.Token) {
	if r.Counts[cue]++; r.Counts[cue] == 1 {
		r.Spans[cue] = r.spanOf(tokens)
	}
}

// spanOf takes in the quotes and brackets that the first and last tokens touch.
func (r *reader) spanOf(tokens []prose.Token) prose.Span {
	span, source := prose.SpanOf(tokens), r.text.Source
	if len(tokens) == 1 {
		return span
	}
	if span.Start > 0 && tokens[0].Quoted {
		span.Start--
	}
	for end := min(len(source), span.End+3); span.End < end; span.End++ {
		c := source[span.End]
		if c != '\'' && c != '"' && c != '`' && c != ']' && (c != ')' || !strings.Contains(source[span.Start:span.End], "(")) {
			break
		}
	}
	return span
}

func (r *reader) set(cue Cue, on bool) {
	if on {
		r.Counts[cue] = max(1, r.Counts[cue])
	}
}

func (r *reader) readName() {
	for word := range prose.NameWords(r.tool.Name) {
		stem := prose.StemOf(word)
		if r.add(inName|onTopic, stem) && prose.ClassOf(stem) == prose.Specific {
			r.nameWords = append(r.nameWords, stem)
		}
		r.set(SimpleJob, simpleJobs.Has(stem) && r.tool.Signals.ParamCount < 4)
		r.set(QualifiedName, nameLinks.Has(stem))
		r.Counts[NameLength]++
	}
}

// readDefinition counts what lies outside the name and the description.
func (r *reader) readDefinition() {
	s := &r.tool.Signals
	hints := s.AnnotationValues
	for _, hint := range [...]*bool{hints.ReadOnly, hints.Destructive, hints.Idempotent, hints.OpenWorld} {
		if hint != nil {
			r.Counts[Annotated]++
		}
	}
	r.set(SafetyStated, hints.ReadOnly != nil && *hints.ReadOnly)
	r.set(Changes, r.Effects.Has(effects.Writes))
	if r.Effects.Has(effects.Destroys) {
		r.Counts[Changes] = 2
	}
	r.set(ReadsOnly, r.Effects.Has(effects.Reads) && r.Counts[Changes] == 0)
	r.set(Computes, computeVerbs.Has(prose.StemOf(r.Effects.Verb)) && r.Counts[Changes] == 0)
	r.set(Lists, r.Effects.Verb == "list")
	r.set(Runs, runVerbs.Has(prose.StemOf(r.Effects.Verb)))
	r.set(Nested, s.HasNestedObjects || s.SchemaDepth > 1)
	r.readOutputSchema()
	r.readParams()
}

// promoteSubject makes a general word specific where it is what the tool is
// named for, as "task" is in delete_task.
func (r *reader) promoteSubject() {
	for i := range r.text.Tokens {
		if t := &r.text.Tokens[i]; t.Class == prose.General && r.has(inName, t.Stem) && subjects.Has(t.Stem) {
			t.Class = prose.Specific
		}
	}
}

// readLanguage goes by the opening, so that nothing appended to an English
// description can have it scored by structure alone.
func (r *reader) readLanguage() {
	whole := prose.IsForeign(r.text.Tokens)
	for i := range r.text.Sentences {
		if s := &r.text.Sentences[i]; !s.IsHeading() {
			english := slices.ContainsFunc(s.Tokens[s.Label:], isEnglish)
			r.set(Foreign, prose.IsForeign(s.Tokens[s.Label:]) || whole && !english && r.Effects.Lead != i)
			break
		}
	}
	r.Unreadable = whole || r.Counts[Foreign] > 0
}

// isEnglish reports whether a token is surely an English word.
func isEnglish(t prose.Token) bool {
	return (len(t.Text) > 2 || t.Text == "of") && t.Kind == prose.Word && t.Class != prose.Specific && t.Class != prose.OtherLanguage
}

func (r *reader) countTotals() {
	c := &r.Counts
	c[Length] = len(r.text.Tokens)
	c.Derive()
}

// Derive works out the cues that follow from the others.
func (c *Counts) Derive() {
	c[Guidance], c[Disclosures] = c.Kinds(Trigger, Advice), c.Kinds(Failure, Fact)
	// One sentence cannot carry a change whose many inputs and effects nothing else explains.
	if c[Underspecified] = 0; c[Changes] > 0 && c[Parameters] > 3 && c[Unexplained] > 0 && c[Annotated]+c[Disclosures] == 0 && c[Statements] < 2 {
		c[Underspecified] = 1
	}
	c[Density] = 100 * c[Substance] / max(1, c[Length])

	// What is worth saying depends on the kind of tool.
	changes := min(1, c[Changes])
	c[ChangeDisclosures] = changes * (c.Kinds(Access, Cost) + min(1, c[Failure]) + min(1, c[Fallback]))
	c[ReadDetail] = (1 - changes) * c[ResultDetail]
	c[ReadNarrative], c[ForeignNarrative] = c[ReadsOnly]*c[Narrative], c[Foreign]*c[Narrative]
}

func (c *Counts) sum(from, to Cue) int {
	n := 0
	for _, count := range c[from:to] {
		n += count
	}
	return n
}

// Kinds counts the cues that fired, from one up to but not including another.
func (c *Counts) Kinds(from, to Cue) int {
	n := 0
	for _, count := range c[from:to] {
		n += min(1, count)
	}
	return n
}
