package scorer

import "iter"

// Aspect is one of the four equal dimensions of a tool set's coherence.
type Aspect string

// The four aspects, by their JSON keys.
const (
	Disambiguation  Aspect = "disambiguation"
	Naming          Aspect = "naming_consistency"
	ToolCount       Aspect = "tool_count_appropriateness"
	SetCompleteness Aspect = "completeness"
)

// Aspects lists the aspects in the rubric's order.
func Aspects() [4]Aspect {
	return [...]Aspect{Disambiguation, Naming, ToolCount, SetCompleteness}
}

// Label returns a short name for people.
func (a Aspect) Label() string {
	switch a {
	case Disambiguation:
		return "Disambiguation"
	case Naming:
		return "Naming"
	case ToolCount:
		return "Tool count"
	case SetCompleteness:
		return "Completeness"
	default:
		return string(a)
	}
}

// PerAspect holds one value for each aspect of coherence.
type PerAspect[T any] struct {
	Disambiguation T `json:"disambiguation"`
	Naming         T `json:"naming_consistency"`
	ToolCount      T `json:"tool_count_appropriateness"`
	Completeness   T `json:"completeness"`
}

// At returns the value for a, or nil if a is not an aspect.
func (p *PerAspect[T]) At(a Aspect) *T {
	switch a {
	case Disambiguation:
		return &p.Disambiguation
	case Naming:
		return &p.Naming
	case ToolCount:
		return &p.ToolCount
	case SetCompleteness:
		return &p.Completeness
	default:
		return nil
	}
}

// All yields the values in the rubric's order.
func (p *PerAspect[T]) All() iter.Seq2[Aspect, T] {
	return func(yield func(Aspect, T) bool) {
		for _, a := range Aspects() {
			if !yield(a, *p.At(a)) {
				return
			}
		}
	}
}
