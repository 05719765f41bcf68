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
	kind := sets(c.Foreign, c.ReadsOnly, c.Changes, c.Computes, c.Arithmetic, c.NoParameters, c.NameLength, c.PlainName)
	switch d {
	case scorer.Purpose:
		return slices.Concat(kind,
			helps(c.Extent, c.CrispVerb, c.Vocabulary, c.Clauses, c.Verb, c.Object, c.BeyondName, c.ProperName, c.Scope, c.Selector, c.Enumeration, c.Gloss, c.Conversion, c.Distinction,
				c.Alternative, c.NamedTool, c.Substance, c.Result, c.ResultDetail, c.Guidance, c.Disclosures, c.Example),
			hurts(c.Underspecified, c.NoMoreThanName, c.Abstract, c.NameMismatch, c.Chatter, c.Fragment, c.VagueVerb, c.OnlyName, c.VagueObject, c.LateLead, c.Preamble, c.Terse, c.Praise))
	case scorer.Usage:
		return slices.Concat(kind,
			helps(c.Verb, c.Advice, c.Vocabulary, c.Extent, c.CrispVerb, c.Access, c.Clauses, c.Trigger, c.UseCase, c.Exclusion, c.NamedTool, c.Sequence, c.Precondition, c.Directive, c.Guidance,
				c.Distinction, c.Selector, c.Gloss, c.Enumeration, c.BeyondName, c.Object, c.Example, c.Fallback, c.Boundary, c.Substance, c.Statements, c.Elaborated),
			// The rubric names this as enough for a high score.
			bounded(150, unbounded, c.Alternative))
	case scorer.Behavior:
		return slices.Concat(kind,
			helps(c.Verb, c.Fact, c.Vocabulary, c.Clauses, c.Extent, c.Failure, c.Limit, c.Paging, c.Access, c.Irreversible, c.SideEffect, c.Boundary, c.Cost, c.Timing, c.Fallback, c.Ordering,
				c.Mechanism, c.Disclosures, c.SafetyStated, c.Annotated, c.Result, c.ResultDetail, c.ResultFormat, c.Precondition,
				c.Enumeration, c.Gloss, c.BeyondName, c.Substance, c.Statements, c.NamedTool, c.OutputSchema),
			bounded(-unbounded, -300, c.NoMoreThanName))
	case scorer.Parameters:
		return slices.Concat(sets(c.Foreign, c.NoParameters, c.Parameters, c.Computes, c.Arithmetic, c.Required),
			helps(c.Vocabulary, c.Clauses, c.Coverage, c.MadeUpFor, c.MadeUpForWell, c.Elaborated, c.ValueDetail, c.Example, c.Fallback, c.Selector, c.Substance, c.ValueHint, c.Enumeration, c.Gloss),
			hurts(c.Obscure, c.OnlyName, c.Unexplained, c.UnexplainedShare, c.UnexplainedRequired, c.Unhinted, c.UnhintedShare),
			// The rubric rewards these, and the labels have too few to learn from.
			bounded(8*ordinal.Unit, unbounded, c.ImplicitInput), bounded(2*ordinal.Unit, unbounded, c.Illustrated))
	case scorer.Conciseness:
		return slices.Concat(sets(c.Foreign, c.Parameters, c.NoParameters),
			helps(c.Clauses, c.Extent, c.CrispVerb, c.PlainName, c.Verb, c.Density, c.Object, c.BeyondName, c.Alternative, c.NamedTool, c.Disclosures),
			hurts(c.Chatter, c.Fragment, c.Abstract, c.Length, c.Terse, c.OnlyName, c.Praise, c.Aside, c.Shouting, c.LateLead, c.Preamble, c.Restated, c.Headings, c.VagueVerb),
			// The labels have too little padding to learn its price from.
			bounded(-unbounded, -70, c.Filler, c.Repetition, c.EmptyHeading),
			// The rubric's calibration cases: saying too little is not conciseness.
			bounded(-unbounded, -300, c.NoMoreThanName), barsFive(c.Underspecified))
	default:
		return slices.Concat(kind, sets(c.Parameters, c.Nested, c.Required),
			helps(c.Vocabulary, c.Extent, c.CrispVerb, c.Fact, c.Clauses, c.Result, c.ResultDetail, c.ResultFormat, c.OutputSchema, c.OutputDescribed, c.Annotated, c.SafetyStated, c.Coverage, c.SchemaDetail,
				c.MadeUpFor, c.Elaborated, c.ValueDetail, c.Example, c.Guidance, c.Disclosures, c.NamedTool, c.Alternative, c.Trigger, c.Failure,
				c.Substance, c.Statements, c.Verb, c.Object, c.BeyondName, c.Enumeration, c.Selector, c.Gloss),
			hurts(c.Unexplained, c.UnexplainedShare, c.UnexplainedRequired, c.Unhinted, c.Obscure, c.Underspecified, c.NoMoreThanName, c.Abstract, c.NameMismatch, c.Fragment, c.OnlyName, c.Terse, c.VagueObject, c.VagueVerb))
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
