package ordinal

import "math"

// The conversions to float64 in this file stop the compiler from fusing a
// multiplication into an addition on some processors. The steps touch only their
// fitter's memory, and the race detector would only slow them.

// column is a term, with the examples that it applies to.
type column struct {
	term         Term
	rows         []int32
	weights      [Cuts]float64
	min, max     Weights
	size, spread float64
}

// mark is a trait, with the examples that have it.
type mark struct {
	rows   []int32
	weight float64
}

// row is an example, with its present odds of passing each cut.
type row struct {
	odds   [Cuts]float64
	weight float64
	passed int
}

type fitter []row

func newFitter(examples []Example) fitter {
	f := make(fitter, len(examples))
	for i, example := range examples {
		f[i] = row{odds: [Cuts]float64{1, 1, 1, 1}, weight: example.Weight, passed: example.Score - 1}
	}
	return f
}

// slopes returns the loss's first and second derivatives at each cut.
//
//go:norace
func (f fitter) slopes(rows []int32) (slope, curve [Cuts]float64) {
	for _, i := range rows {
		r := &f[i]
		for cut, odds := range &r.odds {
			p := odds / (1 + odds)
			miss := p
			if cut < r.passed {
				miss--
			}
			slope[cut] += float64(r.weight * miss)
			curve[cut] += float64(r.weight * p * (1 - p))
		}
	}
	return slope, curve
}

//go:norace
func (f fitter) scale(rows []int32, factors [Cuts]float64) {
	for _, i := range rows {
		for cut, factor := range factors {
			f[i].odds[cut] *= factor
		}
	}
}

// step is one bounded Newton step on each of a column's weights.
func (f fitter) step(c *column) {
	slopes, curves := f.slopes(c.rows)
	factors, moved := [Cuts]float64{}, false
	for cut := range Cuts {
		w := c.weights[cut]
		slope, curve := slopes[cut]+float64(c.size*w), curves[cut]+c.size
		for _, other := range [...]int{cut - 1, cut + 1} {
			if 0 <= other && other < Cuts {
				slope, curve = slope+float64(c.spread*(w-c.weights[other])), curve+c.spread
			}
		}
		next := min(float64(c.max[cut])/Unit, max(float64(c.min[cut])/Unit, w-stride(slope, curve)))
		c.weights[cut], factors[cut], moved = next, math.Exp(next-w), moved || next != w
	}
	if moved {
		f.scale(c.rows, factors)
	}
}

// stepMark is one Newton step on a mark's weight.
func (f fitter) stepMark(m *mark, size float64) {
	slopes, curves := f.slopes(m.rows)
	slope, curve := float64(size*m.weight), size
	for cut := range Cuts {
		slope, curve = slope+slopes[cut], curve+curves[cut]
	}
	move := stride(slope, curve)
	m.weight -= move
	factor := math.Exp(-move)
	f.scale(m.rows, [Cuts]float64{factor, factor, factor, factor})
}

func stride(slope, curve float64) float64 { return min(1, max(-1, slope/curve)) }
