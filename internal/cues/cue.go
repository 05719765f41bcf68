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
	Object     // specific words after the verb
	BeyondName // of those, the ones that the name lacks
	OnlyName   // 1 with no new specific word, 2 with no new word at all
	VagueObject
	ProperName
	Scope    // "in a repository"
	Selector // "by its ID"
	Enumeration
	Gloss        // a bracket
	Distinction  // "unlike", "only the"
	Extent       // "all", "one", "latest"
	Abstract     // "analysis", "resource"
	CrispVerb    // "list", "convert"
	NameMismatch // percent of the name's words that the lead lacks
	BroadVerb    // "run", "analyze"
	Relation     // "that cite"
	Echo         // a word used twice
	Plumbing     // "API", "endpoint"
	LeadWords
	LeadLength
	Definite // "a single", "its"
	Articles
	Key    // "by name"
	Choice // "or"
	LateLead
	Preamble // "This tool lets you"

	// When to call it.
	Trigger
	UseCase // "useful for"
	Exclusion
	Alternative
	NamedTool
	Sequence // "call x first"
	Precondition
	Directive     // "you must"
	Advice        // any other "use ..."
	Guidance      // how many of the kinds above it has
	GuidanceWords // new specific words in the sentences that have them
	Invitation    // "use this", "call it"
	Aim           // "to find", "for debugging"

	// What a call does.
	Failure
	Limit
	Paging
	Access
	Irreversible
	SideEffect
	Boundary // "does not", "never"
	Cost
	Timing
	Fallback // "if omitted"
	Ordering
	Mechanism         // "recursively", "uses"
	Fact              // any other statement with something new in it
	Disclosures       // how many of the kinds above it has
	FactWords         // new specific words in the sentences that have them
	ChangeDisclosures // of the kinds that matter for a change, in a tool that makes one
	SafetyStated      // read-only or idempotent, in words or as a hint

	// What comes back.
	Result
	ResultDetail
	PassiveResult // "is returned"
	Contents      // "including"
	ReadDetail    // ResultDetail, in a tool that changes nothing
	Example
	ExampleWords

	// What the description does for the parameters.
	Unexplained      // by neither the schema nor the description
	UnexplainedShare // percent
	Unhinted         // and not even mentioned in passing
	UnhintedShare    // percent
	Obscure          // unexplained, and not plain from a usual name or an enum
	ValueHint        // a format or unit, tied to no one parameter
	MadeUpFor        // percent of those that the schema leaves undescribed
	MadeUpForWell    // percent, likewise
	Elaborated       // described in the schema, and added to
	Illustrated      // added to with values
	Restated
	ValueDetail
	Discussed     // sentences after the lead that bring one up
	ImplicitInput // what a tool with no parameters works on

	// How it is written.
	Substance        // distinct specific words beyond the name, in sentences that count
	Vocabulary       // the same, with the name and some general words
	Narrative        // Vocabulary, less the sections on parameters, results and examples
	ReadNarrative    // the same, in a tool that only reads
	ForeignNarrative // the same, in another language
	Sentences        // whole ones after the lead, outside lists and those sections
	Condition        // "if", "until"
	Negation         // "not", "only"
	Assertion        // "is", "will"
	Pronoun
	Figure
	Literal // an identifier, or a word in quotes
	Hedge   // "various", "based on"
	Statements
	Clauses
	Chatter  // "you", "this tool"
	Fragment // starts in lower case
	Length
	Terse // words short of six
	NoMoreThanName
	Underspecified
	Filler
	VagueTrigger // in a sentence that does not count
	Repetition
	EmptyHeading
	Praise
	Aside // sentences with no link to the rest
	Headings
	Shouting
	Density // Substance as a percent of Length

	// The rest of the definition.
	Foreign
	ReadsOnly
	Changes // 1 if it writes, 2 if it may destroy
	Computes
	Arithmetic
	NameLength
	SimpleJob // such as a ping or a sum
	Lists
	Runs
	QualifiedName // as in find_by_owner
	FreeInput     // a query, a command or code is required
	Required
	Optional
	NoParameters
	Parameters
	Coverage     // percent
	SchemaDetail // mean bytes of a parameter's description
	Nested
	Annotated // hints declared
	OutputSchema
	OutputDescribed

	// Count is how many cues there are.
	Count
)

// Counts holds how much of each cue a definition has.
type Counts [Count]int
