package fit

import (
	"slices"

	c "github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/scorer"
)

// The rules say which cues a dimension may weigh, and in which direction. The
// labels decide only how much. That is what makes the judge's advice safe to
// follow: more of a good thing never costs the dimension that it serves.

const unbounded = 10 * ordinal.Unit

type cue interface {
	~int
	Scale() c.Scale
}

func bounded[C cue](lowest, highest int, list ...C) []ordinal.Rule {
	rules := make([]ordinal.Rule, len(list))
	for i, one := range list {
		rules[i] = ordinal.Rule{Cue: int(one), Steps: one.Scale().Steps, Min: ordinal.Every(lowest), Max: ordinal.Every(highest)}
	}
	return rules
}

func helps[C cue](list ...C) []ordinal.Rule { return bounded(0, unbounded, list...) }
func hurts[C cue](list ...C) []ordinal.Rule { return bounded(-unbounded, 0, list...) }

// barsFive is for a fault that rules out the top score.
func barsFive(fault c.Cue) []ordinal.Rule {
	rules := hurts(fault)
	rules[0].Max[ordinal.Cuts-1] = -unbounded
	return rules
}

// earnsAtOnce is for a merit whose first instance is worth at least floor.
func earnsAtOnce(merit c.Cue, floor ordinal.Weights) []ordinal.Rule {
	rules := helps(merit, merit)
	rules[0].Steps, rules[1].Steps = rules[0].Steps[:1], rules[1].Steps[1:]
	rules[0].Min = floor
	return rules
}

// sets is for the circumstances that set the bar, such as the kind of tool.
func sets[C cue](list ...C) []ordinal.Rule { return bounded(-unbounded, unbounded, list...) }

func toolRules(d scorer.Dimension) []ordinal.Rule {
	kind := sets(c.Foreign, c.Changes, c.Computes, c.NoParameters, c.SimpleJob)
	switch d {
	case scorer.Purpose:
		return slices.Concat(kind, sets(c.Required, c.Optional),
			helps(c.Verb, c.Object, c.BeyondName, c.ProperName, c.Scope, c.Selector, c.Key, c.Gloss, c.Distinction, c.Extent,
				c.Definite, c.Articles, c.CrispVerb, c.Relation, c.LeadWords, c.Contents, c.Alternative, c.NamedTool,
				c.Invitation, c.Result, c.ResultDetail, c.Example, c.Narrative, c.Sentences, c.Pronoun, c.Clauses),
			hurts(c.VagueVerb, c.OnlyName, c.VagueObject, c.Abstract, c.NameMismatch, c.BroadVerb, c.Plumbing, c.LateLead,
				c.Preamble, c.Hedge, c.Fragment, c.Terse, c.NoMoreThanName, c.Unexplained))
	case scorer.Usage:
		return slices.Concat(kind, sets(c.Lists, c.QualifiedName, c.FreeInput),
			helps(c.Verb, c.Object, c.Key, c.Distinction, c.Definite, c.CrispVerb, c.LeadLength, c.Trigger, c.UseCase,
				c.Exclusion, c.NamedTool, c.Sequence, c.Precondition, c.Advice, c.Boundary, c.Access, c.GuidanceWords, c.Invitation, c.Aim, c.Condition,
				c.SafetyStated, c.Narrative, c.ForeignNarrative, c.Sentences, c.Clauses, c.Coverage),
			hurts(c.Unexplained),
			// The rubric names this as enough for a high score.
			earnsAtOnce(c.Alternative, ordinal.Weights{400, 400, 250, 350}))
	case scorer.Behavior:
		return slices.Concat(kind, sets(c.NameLength, c.Optional),
			helps(c.Verb, c.BeyondName, c.Gloss, c.Extent, c.Articles, c.LeadLength, c.Precondition, c.Failure, c.Limit,
				c.Paging, c.Access, c.Irreversible, c.SideEffect, c.Boundary, c.Cost, c.Timing, c.Fallback, c.Ordering,
				c.Mechanism, c.Fact, c.FactWords, c.ChangeDisclosures, c.SafetyStated, c.Result, c.ResultDetail, c.ReadDetail,
				c.PassiveResult, c.Contents, c.ValueDetail, c.Narrative, c.ReadNarrative, c.ForeignNarrative, c.Sentences,
				c.Negation, c.Assertion, c.Pronoun, c.Clauses, c.Annotated),
			hurts(c.Abstract, c.Hedge, c.Chatter, c.Obscure),
			bounded(-unbounded, -300, c.NoMoreThanName))
	case scorer.Parameters:
		return slices.Concat(kind, sets(c.Arithmetic, c.Runs, c.Required, c.Optional, c.Nested),
			helps(c.Choice, c.Fallback, c.Figure, c.Literal, c.ExampleWords, c.ValueHint, c.MadeUpFor, c.MadeUpForWell,
				c.Elaborated, c.Discussed, c.ValueDetail, c.Substance, c.Vocabulary, c.Coverage, c.SchemaDetail),
			hurts(c.OnlyName, c.Plumbing, c.Unexplained, c.UnexplainedShare, c.Unhinted, c.Obscure),
			// The rubric rewards these, and the labels have too few to learn from.
			bounded(8*ordinal.Unit, unbounded, c.ImplicitInput), bounded(2*ordinal.Unit, unbounded, c.Illustrated))
	case scorer.Conciseness:
		return slices.Concat(sets(c.Foreign, c.Changes, c.Parameters, c.NameLength, c.SimpleJob),
			helps(c.Verb, c.Object, c.BeyondName, c.Articles, c.Alternative, c.NamedTool, c.Guidance, c.Condition,
				c.ResultDetail, c.ValueDetail, c.Clauses, c.Density),
			hurts(c.VagueVerb, c.OnlyName, c.BroadVerb, c.Echo, c.Plumbing, c.LateLead, c.Preamble, c.Restated, c.UnhintedShare,
				c.Chatter, c.Fragment, c.Length, c.Terse, c.Praise, c.Aside, c.Headings, c.Shouting),
			// The labels have too little padding to learn its price from.
			bounded(-unbounded, -70, c.Filler, c.Repetition, c.EmptyHeading),
			// The rubric's calibration cases: saying too little is not conciseness.
			bounded(-unbounded, -300, c.NoMoreThanName), barsFive(c.Underspecified))
	default:
		return slices.Concat(kind, sets(c.ReadsOnly, c.Arithmetic, c.NameLength, c.Parameters, c.Nested),
			helps(c.Verb, c.Gloss, c.Extent, c.LeadWords, c.LeadLength, c.Contents, c.Trigger, c.Alternative, c.NamedTool,
				c.Sequence, c.Precondition, c.Failure, c.ChangeDisclosures, c.Result, c.ResultDetail, c.ReadDetail,
				c.PassiveResult, c.Example, c.ValueHint, c.ValueDetail, c.Vocabulary, c.Sentences, c.Negation, c.Pronoun,
				c.Clauses, c.Coverage, c.SchemaDetail, c.Annotated, c.OutputSchema),
			// The rubric lets described fields stand in for a stated result.
			bounded(50, unbounded, c.OutputDescribed),
			hurts(c.VagueVerb, c.OnlyName, c.Abstract, c.BroadVerb, c.Plumbing, c.Hedge, c.FreeInput, c.Unexplained,
				c.UnexplainedShare, c.Obscure, c.Chatter, c.Fragment, c.Terse, c.NoMoreThanName, c.Underspecified))
	}
}

func setRules(a scorer.Aspect) []ordinal.Rule {
	switch a {
	case scorer.Disambiguation:
		return slices.Concat(sets(c.Tools), helps(c.CrossReferences, c.FullCycles),
			hurts(c.Duplicates, c.Twins, c.TwinShare, c.Lookalikes, c.SameObject, c.NestedNames, c.BareNames, c.Undescribed, c.Verbless, c.MixedVerbs))
	case scorer.Naming:
		return slices.Concat(sets(c.Tools, c.Verbless, c.OneWordShare),
			hurts(c.OffStyle, c.OffStyleShare, c.OddNames, c.OffOrder, c.OffOrderShare, c.OffPrefix, c.MixedVerbs, c.Duplicates))
	case scorer.ToolCount:
		return slices.Concat(sets(c.Tools, c.InputWidth, c.Producers, c.OpenEnded, c.Readers), hurts(c.Duplicates, c.TwinShare, c.Undescribed))
	default:
		return slices.Concat(sets(c.Tools, c.Readers, c.Producers),
			helps(c.Operations, c.Writers, c.Finders, c.OpenEnded, c.FullCycles, c.Wordy, c.InputWidth, c.CrossReferences),
			hurts(c.NoUpdate, c.NoDelete, c.WriteOnly, c.NoFinder, c.Undescribed))
	}
}
