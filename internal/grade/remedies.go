package grade

import (
	"slices"

	c "github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/scorer"
)

// remedies has each dimension's remedies, the most useful first. Each list ends
// with one that suits any tool.
var remedies = scorer.PerDimension[[]*remedy]{
	Purpose:  []*remedy{openWithVerb, sharpenLead, setApart, stateResult, narrowLead},
	Usage:    []*remedy{stateTrigger, nameAlternative, stateExclusion, stateOrder, stateMoreUsage},
	Behavior: []*remedy{stateChange, annotate, stateFailure, stateResult, stateLimit, stateAccess, stateBoundary, stateMoreBehavior},
	Parameters: []*remedy{
		describeInSchema, explainInProse, addToSchema, stateImplicitInput, giveValues, relateParams,
	},
	Conciseness: []*remedy{cutFiller, sayEnough, openWithVerb, cutRestated, cutChatter, dropHeadings, shorten, shortenMore, tighten},
	Completeness: []*remedy{
		describeInSchema, stateResult, stateFailure, stateTrigger, annotate, describeOutput, stateLimit, nameAlternative, giveCall,
	},
}

func lacks(cue c.Cue) func(*sheet) bool { return func(s *sheet) bool { return s.Counts[cue] == 0 } }

func always(*sheet) bool { return true }

// listsContents reports whether a tool has already listed what it fetches or makes.
func (s *sheet) listsContents() bool {
	return s.Counts[c.ReadsOnly] > 0 && s.Counts[c.Enumeration] >= 2 || s.Counts[c.Changes] == 0 && s.Counts[c.Contents] > 0
}

// sentence is the effect of adding one plain sentence that fires cues.
func sentence(fired ...c.Cue) func(*c.Counts) {
	return func(n *c.Counts) {
		for _, cue := range fired {
			n[cue]++
		}
		if first := fired[0]; c.Trigger <= first && first < c.Guidance {
			n[c.GuidanceWords] += 3
		} else if slices.Contains(fired, c.Fact) {
			n[c.FactWords] += 3
		}
		n[c.Statements]++
		n[c.Sentences]++
		addWords(n, 3, 11)
	}
}

func addWords(n *c.Counts, specific, all int) {
	n[c.Substance] += specific
	n[c.Vocabulary] += specific + 1
	n[c.Narrative] += specific + 1
	n[c.Length] += all
	n[c.Terse], n[c.NoMoreThanName] = 0, 0
}

// fullerLead is the effect of a first sentence with a few more particulars.
func fullerLead(n *c.Counts) {
	n[c.BeyondName] += 3
	n[c.Object] += 3
	n[c.LeadWords] += 3
	n[c.LeadLength] += 5
	n[c.Scope]++
	n[c.OnlyName] = 0
	addWords(n, 3, 6)
}

var (
	openWithVerb = &remedy{
		name:   "open with a verb",
		gap:    "Found no opening verb that says what it does.",
		partly: "The opening could be more direct.", partlyIf: c.Verb,
		family: "lead",
		advice: "open with one sentence that starts with an exact verb and says what it acts on and where, as in “List the unpaid invoices of one customer”",
		when: func(s *sheet) bool {
			return s.Counts[c.Foreign] == 0 && (s.Counts[c.Verb] == 0 || s.Counts[c.VagueVerb]+s.Counts[c.LateLead]+s.Counts[c.Preamble] > 0)
		},
		effect: func(n *c.Counts) {
			if n[c.Verb] == 0 || n[c.VagueVerb] > 0 {
				n[c.Object], n[c.BeyondName], n[c.OnlyName], n[c.Terse] = max(3, n[c.Object]), max(2, n[c.BeyondName]), 0, 0
			}
			n[c.Verb], n[c.VagueVerb], n[c.LateLead], n[c.Preamble], n[c.Fragment] = 1, 0, 0, 0, 0
		},
	}
	sharpenLead = &remedy{
		name:   "sharpen the lead",
		family: "lead",
		gap:    "The first sentence adds little to the name.",
		advice: "put in the first sentence what {name} does not tell: which things exactly, in which system, and how much of them",
		when:   func(s *sheet) bool { return s.Counts[c.BeyondName] < 2 },
		effect: fullerLead,
	}
	narrowLead = &remedy{
		name:   "narrow the lead",
		family: "lead",
		advice: "name in the first sentence exactly what is covered: which fields, which scope, which cases",
		when:   func(s *sheet) bool { return s.Counts[c.BeyondName] >= 2 },
		effect: fullerLead,
	}
	setApart = &remedy{
		name:   "set apart",
		gap:    "Found no contrast with similar tools.",
		advice: "say what sets it apart from the nearest tool or approach: “Unlike …, it covers only …”",
		when:   func(s *sheet) bool { return s.Counts[c.Distinction]+s.Counts[c.Alternative] == 0 },
		effect: sentence(c.Distinction),
	}

	stateTrigger = &remedy{
		name:   "state a trigger",
		gap:    "Found no situation that should prompt a call.",
		partly: "It does not put that as a situation that should prompt a call.", partlyIf: c.UseCase,
		advice: "add “Use this when …” with {situation}",
		when:   lacks(c.Trigger),
		effect: sentence(c.Trigger, c.Advice, c.Invitation, c.Condition),
	}
	nameAlternative = &remedy{
		name:   "name an alternative",
		gap:    "Found no named alternative.",
		advice: "name the tool for the nearest other need, if the server has one: “For …, use other_tool instead”",
		when:   lacks(c.Alternative),
		effect: sentence(c.Alternative, c.NamedTool),
	}
	stateExclusion = &remedy{
		name:   "state an exclusion",
		gap:    "Found no case in which not to call it.",
		advice: "add “Do not use it for …” with the task that it is most often mistaken for",
		when:   lacks(c.Exclusion),
		effect: sentence(c.Exclusion, c.Directive, c.Negation),
	}
	stateOrder = &remedy{
		name:   "state the order",
		gap:    "Found no step that comes before or after it.",
		advice: "name the tool to call before or after it, as in “Call other_tool first to get …”",
		when:   lacks(c.Sequence),
		effect: sentence(c.Sequence, c.NamedTool),
	}
	stateMoreUsage = &remedy{
		name:   "state more usage",
		advice: "add another “Use this when …” for the commonest request that it serves",
		when:   func(s *sheet) bool { return s.Counts[c.Trigger] > 0 },
		effect: sentence(c.Trigger, c.Advice, c.Invitation, c.Condition),
	}

	stateChange = &remedy{
		name:   "state the change",
		gap:    "Found nothing on whether the change can be undone.",
		advice: "say what a call changes or overwrites, and whether that can be undone",
		when: func(s *sheet) bool {
			return s.Counts[c.Changes] > 0 && s.Counts[c.Irreversible]+s.Counts[c.SideEffect] == 0
		},
		effect: sentence(c.SideEffect, c.Irreversible, c.Fact, c.Negation),
	}
	annotate = &remedy{
		name:       "annotate",
		structural: true,
		gap:        "No annotation says whether it changes anything.",
		advice:     "declare the four hints in the annotations, starting with {hints}",
		when:       lacks(c.Annotated),
		effect:     func(n *c.Counts) { n[c.Annotated], n[c.SafetyStated] = 4, max(n[c.SafetyStated], n[c.ReadsOnly]) },
	}
	stateFailure = &remedy{
		name:   "state a failure",
		gap:    "Found nothing on how a call can fail.",
		advice: "say how it fails, and what the caller sees when {bad input}",
		when:   lacks(c.Failure),
		effect: sentence(c.Failure, c.Fact),
	}
	stateLimit = &remedy{
		name:   "state a limit",
		gap:    "Found no limit on size, rate or time.",
		advice: "give any limit on size or rate as a number, as in “At most 100 rows a call”",
		when:   func(s *sheet) bool { return s.Counts[c.Limit]+s.Counts[c.Computes] == 0 && s.Counts[c.ReadsOnly] > 0 },
		effect: sentence(c.Limit, c.Fact),
	}
	stateAccess = &remedy{
		name:   "state the access",
		gap:    "Found nothing on the access that it needs.",
		advice: "name the key, role or permission that it requires, if any",
		when:   func(s *sheet) bool { return s.Counts[c.Access]+s.Counts[c.Computes]+s.Counts[c.Arithmetic] == 0 },
		effect: sentence(c.Access, c.Precondition),
	}
	stateBoundary = &remedy{
		name:   "state a boundary",
		gap:    "Found nothing on what it leaves out or leaves alone.",
		advice: "say what it does not include or does not touch, where a caller might assume that it does",
		when:   lacks(c.Boundary),
		effect: sentence(c.Boundary, c.Fact, c.Negation),
	}
	stateMoreBehavior = &remedy{
		name:   "state more behavior",
		advice: "say how long a call takes or how fresh its data is, as in “Cached for 5 minutes”",
		when:   always,
		effect: sentence(c.Timing, c.Fact),
	}
	stateResult = &remedy{
		name:   "state the result",
		gap:    "Found little on the result's fields or form.",
		partly: "It names few of the result's fields.", partlyIf: c.Result,
		advice: "name {result}, in a sentence that starts “Returns …”",
		when: func(s *sheet) bool {
			return s.Counts[c.ResultDetail] < 3 && s.Counts[c.OutputDescribed] == 0 && !s.listsContents()
		},
		effect: sentence(c.Result, c.ResultDetail, c.ResultDetail, c.ResultDetail),
	}
	describeOutput = &remedy{
		name:       "describe the output",
		structural: true,
		gap:        "No output schema describes the result's fields.",
		advice:     "give it an output schema in which each field has a description",
		when:       lacks(c.OutputDescribed),
		effect:     func(n *c.Counts) { n[c.OutputSchema], n[c.OutputDescribed] = 1, 1 },
	}
	giveCall = &remedy{
		name:   "give a call",
		advice: "add one example of a real request and what it yields",
		when:   always,
		effect: sentence(c.Example),
	}
)
