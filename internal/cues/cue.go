// Package cues finds, in a tool's definition or in a set of tools, the named
// things that the local judge weighs. It holds no opinion of what they are worth.
package cues

// Cue is something that can be counted in one definition.
type Cue int

// The cues of a definition. Each is a count, unless it says that it is a percent.
const (
	// What the first statement says.
	Verb Cue = iota
	VagueVerb
	Object
	BeyondName
	OnlyName
	VagueObject
	ProperName
	Scope
	Selector
	Enumeration
	Gloss
	Conversion
	Distinction
	Extent
	Abstract
	CrispVerb
	NameMismatch
	BroadVerb
	Relation
	Echo
	Plumbing
	LeadWords
	LateLead
	Preamble

	// When to call it.
	Trigger
	UseCase
	Exclusion
	Alternative
	NamedTool
	Sequence
	Precondition
	Directive
	Advice
	Guidance // how many of the kinds above it has

	// What a call does.
	Failure
	Limit
	Paging
	Access
	Irreversible
	SideEffect
	Boundary
	Cost
	Timing
	Fallback
	Ordering
	Mechanism
	Fact
	Disclosures // how many of the kinds above it has
	SafetyStated

	// What comes back.
	Result
	ResultDetail
	ResultFormat
	Example

	// What the description does for the parameters.
	Unexplained
	UnexplainedShare // percent
	UnexplainedRequired
	Unhinted
	UnhintedShare // percent
	Obscure       // unexplained, and not plain from a usual name or an enum
	ValueHint
	MadeUpFor     // percent of those that the schema leaves undescribed
	MadeUpForWell // percent, likewise
	Elaborated
	Illustrated
	Restated
	ValueDetail
	ImplicitInput

	// How it is written.
	Substance
	Vocabulary
	Statements
	Clauses
	Chatter
	Fragment
	Length
	Terse
	NoMoreThanName
	Underspecified
	Filler
	Repetition
	EmptyHeading
	Praise
	Aside
	Headings
	Shouting
	Density // percent

	// The rest of the definition.
	Foreign
	ReadsOnly
	Changes
	Computes
	Arithmetic
	NameLength
	SimpleJob
	Required
	NoParameters
	Parameters
	Coverage // percent
	SchemaDetail
	Nested
	Annotated
	OutputSchema
	OutputDescribed

	// Count is how many cues there are.
	Count
)

// Counts holds how much of each cue a definition has.
type Counts [Count]int

// Scale is a cue's name, and the counts at which more of it can matter.
type Scale struct {
	Name  string
	Steps []int
}

func scale(name string, steps ...int) Scale { return Scale{name, steps} }

// Scale returns the cue's name and steps.
func (c Cue) Scale() Scale { return scales[c] }

func (c Cue) String() string { return scales[c].Name }

var scales = [Count]Scale{
	Verb:         scale("main verb", 1),
	VagueVerb:    scale("vague verb", 1),
	Object:       scale("specific object", 1, 2, 3, 4, 6),
	BeyondName:   scale("words beyond the name", 1, 2, 3, 5, 8),
	OnlyName:     scale("restated name", 1, 2),
	VagueObject:  scale("vague object", 1),
	ProperName:   scale("named system", 1),
	Scope:        scale("scope", 1, 2),
	Selector:     scale("selector", 1),
	Enumeration:  scale("listed contents", 1, 3),
	Gloss:        scale("gloss", 1),
	Conversion:   scale("source and target", 1),
	Distinction:  scale("distinction", 1),
	Extent:       scale("extent", 1, 2),
	Abstract:     scale("abstract object", 1, 2),
	CrispVerb:    scale("exact verb", 1),
	BroadVerb:    scale("broad verb", 1),
	Relation:     scale("relation", 1),
	Echo:         scale("word said twice", 1, 2),
	Plumbing:     scale("plumbing", 1),
	LeadWords:    scale("words in the lead", 2, 3, 4, 5, 7),
	SimpleJob:    scale("simple job", 1),
	NameMismatch: scale("share of the name unsaid", 50, 100),
	LateLead:     scale("late point", 1),
	Preamble:     scale("preamble", 1),

	Trigger:      scale("trigger", 1, 2),
	UseCase:      scale("use case", 1, 2),
	Exclusion:    scale("exclusion", 1, 2),
	Alternative:  scale("named alternative", 1, 2),
	NamedTool:    scale("named tool", 1, 2, 3),
	Sequence:     scale("order of calls", 1, 2),
	Precondition: scale("precondition", 1, 2),
	Directive:    scale("instruction", 1, 3),
	Advice:       scale("advice on use", 1, 2),
	Guidance:     scale("kinds of guidance", 1, 2, 3, 4),

	Failure:      scale("failure", 1, 2),
	Limit:        scale("limit", 1, 2),
	Paging:       scale("paging", 1),
	Access:       scale("access needed", 1),
	Irreversible: scale("finality", 1),
	SideEffect:   scale("side effect", 1, 2),
	Boundary:     scale("boundary", 1, 2, 3),
	Cost:         scale("cost", 1),
	Timing:       scale("timing", 1, 2),
	Fallback:     scale("conditional behavior", 1, 2),
	Ordering:     scale("ordering", 1),
	Mechanism:    scale("mechanism", 1, 2),
	Fact:         scale("fact about a call", 1, 2, 3, 5),
	Disclosures:  scale("kinds of disclosure", 1, 2, 3, 4, 5),
	SafetyStated: scale("stated safety", 1),

	Result:       scale("stated result", 1, 2),
	ResultDetail: scale("result detail", 1, 3, 6, 12),
	ResultFormat: scale("result format", 1),
	Example:      scale("example", 1, 3),

	Unexplained:         scale("unexplained parameters", 1, 2, 3, 5, 8),
	UnexplainedShare:    scale("share unexplained", 20, 50, 100),
	UnexplainedRequired: scale("unexplained required parameters", 1, 3),
	Unhinted:            scale("unmentioned parameters", 1, 2, 3, 5),
	UnhintedShare:       scale("share unmentioned", 30, 60, 100),
	Obscure:             scale("obscure parameters", 1, 2, 4),
	ValueHint:           scale("hint of values", 1),
	MadeUpFor:           scale("parameters explained", 1, 50, 80, 100),
	MadeUpForWell:       scale("parameters explained well", 1, 50, 100),
	Elaborated:          scale("meaning beyond the schema", 1, 2, 4),
	Illustrated:         scale("values beyond the schema", 1, 2),
	Restated:            scale("restated schema", 1, 3),
	ImplicitInput:       scale("implicit input", 1),
	ValueDetail:         scale("values and formats", 1, 2, 4),

	Substance:      scale("substance", 2, 4, 6, 9, 13, 18, 25, 35, 50, 75),
	Vocabulary:     scale("distinct words", 3, 4, 5, 6, 8, 10, 13, 17, 22, 30, 42, 60),
	Clauses:        scale("added clauses", 1, 2, 4),
	Chatter:        scale("chatter", 1, 2, 4),
	Fragment:       scale("no sentence", 1),
	Statements:     scale("statements", 2, 3, 4, 6, 10),
	Length:         scale("length", 15, 22, 32, 45, 65, 90, 130, 190, 280, 400),
	NoMoreThanName: scale("nothing but the name", 1),
	Underspecified: scale("too little for the job", 1),
	Terse:          scale("terseness", 1, 2, 3, 4),
	Filler:         scale("filler", 1, 2, 4),
	Repetition:     scale("repetition", 1, 3),
	EmptyHeading:   scale("empty heading", 1, 3),
	Praise:         scale("praise", 1, 3, 6),
	Aside:          scale("aside", 1, 3),
	Headings:       scale("headings", 1, 2, 4),
	Shouting:       scale("shouting", 1, 3),
	Density:        scale("density", 20, 27, 34, 42),

	Foreign:         scale("other language", 1),
	ReadsOnly:       scale("only reads", 1),
	Changes:         scale("changes things", 1, 2),
	Computes:        scale("only computes", 1),
	Arithmetic:      scale("numbers in and out", 1),
	Required:        scale("required parameters", 1, 2, 3),
	NameLength:      scale("words in the name", 2, 3, 4),
	NoParameters:    scale("no parameters", 1),
	Parameters:      scale("parameters", 2, 3, 5, 8),
	Coverage:        scale("schema coverage", 50, 81, 100),
	SchemaDetail:    scale("schema detail", 25, 50, 100),
	Nested:          scale("nested input", 1),
	Annotated:       scale("annotations", 1, 3),
	OutputSchema:    scale("output schema", 1),
	OutputDescribed: scale("described output", 1),
}
