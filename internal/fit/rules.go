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

// sets is for the circumstances that set the bar, such as the kind of tool.
func sets[C cue](list ...C) []ordinal.Rule { return bounded(-unbounded, unbounded, list...) }

func toolRules(d scorer.Dimension) []ordinal.Rule {
	kind := sets(c.Foreign, c.ReadsOnly, c.Changes, c.Computes, c.Arithmetic, c.NoParameters, c.NameLength, c.SimpleJob)
	switch d {
	case scorer.Purpose:
		return slices.Concat(kind,
			helps(c.Verb, c.Object, c.BeyondName, c.ProperName, c.Scope, c.Selector, c.Enumeration, c.Gloss, c.Conversion,
				c.Distinction, c.Extent, c.CrispVerb, c.Relation, c.LeadWords, c.Alternative, c.NamedTool, c.Guidance,
				c.Disclosures, c.Result, c.ResultDetail, c.Example, c.Substance, c.Vocabulary, c.Clauses),
			hurts(c.VagueVerb, c.OnlyName, c.VagueObject, c.Abstract, c.NameMismatch, c.BroadVerb, c.Echo, c.Plumbing, c.LateLead,
				c.Preamble, c.Chatter, c.Fragment, c.Terse, c.NoMoreThanName, c.Underspecified, c.Praise))
	case scorer.Usage:
		return slices.Concat(kind,
			helps(c.Verb, c.Object, c.BeyondName, c.Selector, c.Enumeration, c.Gloss, c.Distinction, c.Extent, c.CrispVerb,
				c.Relation, c.Trigger, c.UseCase, c.Exclusion, c.NamedTool, c.Sequence, c.Precondition, c.Directive, c.Advice,
				c.Guidance, c.Access, c.Boundary, c.Fallback, c.Example, c.Elaborated, c.Substance, c.Vocabulary, c.Statements,
				c.Clauses),
			// The rubric names this as enough for a high score.
			bounded(150, unbounded, c.Alternative))
	case scorer.Behavior:
		return slices.Concat(kind,
			helps(c.Verb, c.BeyondName, c.Enumeration, c.Gloss, c.Extent, c.NamedTool, c.Precondition, c.Failure, c.Limit,
				c.Paging, c.Access, c.Irreversible, c.SideEffect, c.Boundary, c.Cost, c.Timing, c.Fallback, c.Ordering,
				c.Mechanism, c.Fact, c.Disclosures, c.SafetyStated, c.Result, c.ResultDetail, c.ResultFormat, c.Substance,
				c.Vocabulary, c.Statements, c.Clauses, c.Annotated, c.OutputSchema),
			hurts(c.Chatter, c.Praise),
			bounded(-unbounded, -300, c.NoMoreThanName))
	case scorer.Parameters:
		return slices.Concat(sets(c.Foreign, c.NoParameters, c.Parameters, c.Computes, c.Arithmetic, c.Required, c.SimpleJob),
			helps(c.Selector, c.Enumeration, c.Gloss, c.Fallback, c.Example, c.ValueHint, c.MadeUpFor, c.MadeUpForWell,
				c.Elaborated, c.ValueDetail, c.Substance, c.Vocabulary, c.Clauses, c.Coverage),
			hurts(c.OnlyName, c.Unexplained, c.UnexplainedShare, c.UnexplainedRequired, c.Unhinted, c.UnhintedShare, c.Obscure),
			// The rubric rewards these, and the labels have too few to learn from.
			bounded(8*ordinal.Unit, unbounded, c.ImplicitInput), bounded(2*ordinal.Unit, unbounded, c.Illustrated))
	case scorer.Conciseness:
		return slices.Concat(sets(c.Foreign, c.Parameters, c.NoParameters, c.SimpleJob),
			helps(c.Verb, c.Object, c.BeyondName, c.Extent, c.CrispVerb, c.Alternative, c.NamedTool, c.Disclosures, c.Clauses,
				c.Density),
			hurts(c.VagueVerb, c.OnlyName, c.Abstract, c.BroadVerb, c.Echo, c.Plumbing, c.LateLead, c.Preamble, c.Restated,
				c.Chatter, c.Fragment, c.Length, c.Terse, c.Praise, c.Aside, c.Headings, c.Shouting),
			// The labels have too little padding to learn its price from.
			bounded(-unbounded, -70, c.Filler, c.Repetition, c.EmptyHeading),
			// The rubric's calibration cases: saying too little is not conciseness.
			bounded(-unbounded, -300, c.NoMoreThanName), barsFive(c.Underspecified))
	default:
		return slices.Concat(kind, sets(c.Parameters, c.Nested, c.Required),
			helps(c.Verb, c.Object, c.BeyondName, c.Selector, c.Enumeration, c.Gloss, c.Extent, c.CrispVerb, c.Relation,
				c.LeadWords, c.Trigger, c.Alternative, c.NamedTool, c.Guidance, c.Failure, c.Fact, c.Disclosures,
				c.SafetyStated, c.Result, c.ResultDetail, c.ResultFormat, c.Example, c.MadeUpFor, c.Elaborated, c.ValueDetail,
				c.Substance, c.Vocabulary, c.Statements, c.Clauses, c.Coverage, c.SchemaDetail, c.Annotated, c.OutputSchema,
				c.OutputDescribed),
			hurts(c.VagueVerb, c.OnlyName, c.VagueObject, c.Abstract, c.NameMismatch, c.BroadVerb, c.Echo, c.Plumbing,
				c.Unexplained, c.UnexplainedShare, c.UnexplainedRequired, c.Unhinted, c.Obscure, c.Chatter, c.Fragment, c.Terse,
				c.NoMoreThanName, c.Underspecified, c.Praise))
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
