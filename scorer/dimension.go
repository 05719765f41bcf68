package scorer

import "iter"

// Dimension is one of the six things that a tool is graded on, from 1 to 5.
type Dimension string

// The six dimensions, by their JSON keys.
const (
	Purpose      Dimension = "purpose_clarity"
	Usage        Dimension = "usage_guidelines"
	Behavior     Dimension = "behavioral_transparency"
	Parameters   Dimension = "parameter_semantics"
	Conciseness  Dimension = "conciseness_structure"
	Completeness Dimension = "contextual_completeness"
)

// Dimensions lists the dimensions in the rubric's order.
func Dimensions() [6]Dimension {
	return [...]Dimension{Purpose, Usage, Behavior, Parameters, Conciseness, Completeness}
}

// Weight returns the dimension's share of a tool's score, in percent.
func (d Dimension) Weight() int {
	switch d {
	case Purpose:
		return 25
	case Usage, Behavior:
		return 20
	case Parameters:
		return 15
	case Conciseness, Completeness:
		return 10
	default:
		return 0
	}
}

// Label returns a one-word name for people.
func (d Dimension) Label() string {
	switch d {
	case Purpose:
		return "Purpose"
	case Usage:
		return "Usage"
	case Behavior:
		return "Behavior"
	case Parameters:
		return "Parameters"
	case Conciseness:
		return "Conciseness"
	case Completeness:
		return "Completeness"
	default:
		return string(d)
	}
}

// PerDimension holds one value for each dimension.
type PerDimension[T any] struct {
	Purpose      T `json:"purpose_clarity"`
	Usage        T `json:"usage_guidelines"`
	Behavior     T `json:"behavioral_transparency"`
	Parameters   T `json:"parameter_semantics"`
	Conciseness  T `json:"conciseness_structure"`
	Completeness T `json:"contextual_completeness"`
}

// At returns the value for d, or nil if d is not a dimension.
func (p *PerDimension[T]) At(d Dimension) *T {
	switch d {
	case Purpose:
		return &p.Purpose
	case Usage:
		return &p.Usage
	case Behavior:
		return &p.Behavior
	case Parameters:
		return &p.Parameters
	case Conciseness:
		return &p.Conciseness
	case Completeness:
		return &p.Completeness
	default:
		return nil
	}
}

// All yields the values in the rubric's order.
func (p *PerDimension[T]) All() iter.Seq2[Dimension, T] {
	return func(yield func(Dimension, T) bool) {
		for _, d := range Dimensions() {
			if !yield(d, *p.At(d)) {
				return
			}
		}
	}
}
