package grade

import c "github.com/toolscore/toolscore/internal/cues"

// The remedies for parameters.
var (
	describeInSchema = &remedy{
		name:       "describe in the schema",
		structural: true,
		family:     "explain",
		gap:        "At least one parameter is unexplained.",
		partly:     "It gives a format or a unit, but not by the parameter's name.", partlyIf: c.ValueHint,
		advice: "give {undescribed} a description in the schema: the meaning, and the format or an example",
		when:   func(s *sheet) bool { return s.Counts[c.Unexplained] > 0 && s.Counts[c.MadeUpFor] == 0 },
		effect: func(n *c.Counts) {
			explainAll(n)
			n[c.Coverage], n[c.SchemaDetail] = 100, max(25, n[c.SchemaDetail])
		},
	}
	explainInProse = &remedy{
		name:   "explain in prose",
		family: "explain",
		gap:    "At least one parameter gets little beyond its name.",
		advice: "give {thin} a line in the description that says what the name does not: the format or range, with an example value",
		when: func(s *sheet) bool {
			return s.Counts[c.Coverage] < 100 && len(s.Params) > 0 && s.Counts[c.MadeUpForWell] < 100
		},
		effect: func(n *c.Counts) {
			explainAll(n)
			n[c.MadeUpFor], n[c.MadeUpForWell] = 100, 100
			n[c.ValueDetail]++
			addWords(n, 3, 8)
		},
	}
	addToSchema = &remedy{
		name:   "add to the schema",
		family: "values",
		gap:    "Found nothing on a named parameter that adds to the schema.",
		partly: "There is room for more on values.", partlyIf: c.Elaborated,
		advice: "say in the description what the schema cannot about {described}: where the value comes from or how it changes the result, with an example",
		when: func(s *sheet) bool {
			return s.anyParam(func(p *c.Param) bool { return p.Schema != "" })
		},
		effect: func(n *c.Counts) {
			for range max(1, min(2, n[c.Parameters]*n[c.Coverage]/100)) {
				sentence(c.Elaborated, c.Illustrated, c.ValueDetail, c.Example, c.Discussed)(n)
			}
		},
	}
	giveValues = &remedy{
		name:   "give values",
		family: "values",
		advice: "say what happens to a value of {params} that is out of bounds, and give any bound that is not yet stated",
		when:   func(s *sheet) bool { return len(s.Params) > 0 },
		effect: func(n *c.Counts) {
			for range min(2, n[c.Parameters]) {
				sentence(c.ValueDetail)(n)
			}
		},
	}
	relateParams = &remedy{
		name:   "relate parameters",
		advice: "say what happens when an optional parameter is omitted, and which ones depend on each other",
		when:   func(s *sheet) bool { return len(s.Params) > s.Counts[c.Required] && len(s.Params) > 1 },
		effect: sentence(c.Fallback),
	}
	stateImplicitInput = &remedy{
		name:   "state the implicit input",
		advice: "say what it works on in place of input, as in “Takes no arguments: it uses the signed-in account”",
		when:   func(s *sheet) bool { return len(s.Params) == 0 },
		effect: sentence(c.ImplicitInput),
	}
)

func explainAll(n *c.Counts) {
	n[c.Unexplained], n[c.UnexplainedShare], n[c.Unhinted], n[c.UnhintedShare], n[c.Obscure] = 0, 0, 0, 0, 0
}

// The remedies for conciseness.
var (
	cutFiller = &remedy{
		name:   "cut filler",
		advice: "delete the sentences that repeat another or would be true of any tool, and any empty heading",
		when:   func(s *sheet) bool { return s.Counts[c.Filler]+s.Counts[c.Repetition]+s.Counts[c.EmptyHeading] > 0 },
		effect: func(n *c.Counts) {
			n[c.Length] = max(n[c.Vocabulary], n[c.Length]-3*(n[c.Filler]+n[c.Repetition])-n[c.EmptyHeading])
			n[c.Filler], n[c.Repetition], n[c.EmptyHeading] = 0, 0, 0
		},
	}
	sayEnough = &remedy{
		name:       "say enough",
		structural: true,
		gap:        "That is too little for a tool that changes things and leaves parameters unexplained.",
		advice:     "describe {undescribed} in the schema, so that one sentence is enough",
		when:       func(s *sheet) bool { return s.Counts[c.Underspecified] > 0 },
		effect:     explainAll,
	}
	cutRestated = &remedy{
		name:   "cut restated parameters",
		advice: "delete the lines on parameters that the schema already describes",
		when:   func(s *sheet) bool { return s.Counts[c.Restated] > 0 },
		effect: func(n *c.Counts) { n[c.Length], n[c.Restated] = max(n[c.Vocabulary], n[c.Length]-4*n[c.Restated]), 0 },
	}
	cutChatter = &remedy{
		name:   "cut chatter",
		advice: "drop what carries no fact: {chatter}",
		when:   func(s *sheet) bool { return s.Counts[c.Chatter]+s.Counts[c.Praise]+s.Counts[c.Shouting] > 1 },
		effect: func(n *c.Counts) {
			n[c.Length] -= n[c.Chatter] + n[c.Praise]
			n[c.Chatter], n[c.Praise], n[c.Shouting] = 0, 0, 0
		},
	}
	dropHeadings = &remedy{
		name:   "drop headings",
		family: "length",
		advice: "use plain sentences: a description this short needs no headings or lists{parameter lines}",
		when:   func(s *sheet) bool { return s.Counts[c.Headings] > 0 && s.Counts[c.Length] < 2*longEnough },
		effect: func(n *c.Counts) { n[c.Headings] = 0 },
	}
	shorten = &remedy{
		name:   "shorten",
		family: "length",
		advice: "cut it to {shorter} words or fewer, keeping each fact once{parameter lines}",
		when:   func(s *sheet) bool { return s.Counts[c.Length] >= longEnough },
		effect: func(n *c.Counts) { cutTo(n, shorter(n[c.Length])) },
	}
	shortenMore = &remedy{
		name:   "shorten more",
		family: "length",
		advice: "cut it to {half} words or fewer, in plain sentences with no headings{parameter lines}",
		when:   func(s *sheet) bool { return s.Counts[c.Length] >= longEnough },
		effect: func(n *c.Counts) {
			cutTo(n, muchShorter(n[c.Length]))
			n[c.Headings] = 0
		},
	}
	tighten = &remedy{
		name:   "tighten",
		advice: "in the first sentence, trade general words for particular ones: the system, the things acted on and their scope",
		when:   func(s *sheet) bool { return s.Counts[c.Length] < longEnough },
		effect: func(n *c.Counts) {
			length := n[c.Length]
			fullerLead(n)
			n[c.Length], n[c.Abstract] = max(length+3, 6), 0
		},
	}
)

// longEnough is the fewest words that are worth cutting. Under it, a cut would
// lose facts that other dimensions need.
const longEnough = 45

// shorter and muchShorter are the lengths to aim for, in round numbers of words.
func shorter(words int) int     { return max(30, words*7/10/10*10) }
func muchShorter(words int) int { return max(30, min(120, words*4/10/10*10)) }

// cutTo keeps the density as it is: a cut loses some substance and detail too.
func cutTo(n *c.Counts, words int) {
	if words < n[c.Length] {
		for _, cue := range [...]c.Cue{c.Substance, c.ResultDetail, c.ValueDetail, c.Condition, c.Clauses} {
			n[cue] = n[cue] * words / n[c.Length]
		}
		n[c.Length] = words
	}
}
