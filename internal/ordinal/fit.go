package ordinal

import "math"

// Rule lets a cue into a model, and bounds its weights. A lower bound of zero
// means that more of the cue can never lower a score.
type Rule struct {
	Cue   int
	Steps []int
	// Min and Max bound the weight of each step, cut by cut.
	Min, Max Weights
}

// Every returns the same weight for every cut.
func Every(w int) Weights { return Weights{w, w, w, w} }

// Example is the counts of one thing, and the score that it was given.
type Example struct {
	Counts []int
	Score  int
}

// Penalty keeps a model small.
type Penalty struct {
	// Size pulls every weight toward zero, and Spread pulls a term's weights at
	// neighboring cuts toward each other.
	Size, Spread float64
}

// sweeps is fixed, so that a fit takes the same steps every time.
const sweeps = 60

// Fit finds the weights by logistic regression at each cut, with coordinate
// descent. The same examples in the same order give the same model.
func Fit(rules []Rule, examples []Example, penalty Penalty) Model {
	f := fitter{examples: examples}
	bias := column{min: Every(math.MinInt32), max: Every(math.MaxInt32), size: 0.01}
	for i := range examples {
		bias.rows = append(bias.rows, int32(i))
	}
	columns := []column{bias}
	for _, rule := range rules {
		for _, at := range rule.Steps {
			c := column{term: Term{Cue: rule.Cue, At: at}, min: rule.Min, max: rule.Max}
			c.size, c.spread = penalty.Size, penalty.Spread
			for i := range examples {
				if examples[i].Counts[rule.Cue] >= at {
					c.rows = append(c.rows, int32(i))
				}
			}
			columns = append(columns, c)
		}
	}
	for cut := range Cuts {
		f.odds[cut] = make([]float64, len(examples))
		for i := range examples {
			f.odds[cut][i] = 1
		}
	}
	for range sweeps {
		for i := range columns {
			for cut := range Cuts {
				f.step(&columns[i], cut)
			}
		}
	}
	return modelOf(columns)
}

// Center shifts every cut alike until the mean score is the labels' mean. The
// likeliest score is off center where labels are skewed, and those errors would
// add up across the scores that make a total.
func (m *Model) Center(examples []Example) {
	const reach = Unit
	// gains[s] is how many more cuts are passed at a shift of s-reach than just under it.
	var gains [2*reach + 1]int
	table, drift := m.Table(), 0
	for _, example := range examples {
		drift += 1 - example.Score
		for _, sum := range table.Sums(example.Counts) {
			if sum >= -reach {
				gains[max(0, reach-sum)]++
			}
		}
	}
	shift := -reach
	for ; shift < reach; shift++ {
		if drift += gains[shift+reach]; drift >= 0 {
			break
		}
	}
	for cut := range m.Bias {
		m.Bias[cut] += shift
	}
}

// column is a term, with the examples that it applies to.
type column struct {
	term         Term
	rows         []int32
	weights      [Cuts]float64
	min, max     Weights
	size, spread float64
}

type fitter struct {
	examples []Example
	// odds are each example's odds of passing each cut.
	odds [Cuts][]float64
}

// step is one bounded Newton step on one weight. The conversions stop the
// compiler from fusing a multiplication into an addition on some processors.
func (f *fitter) step(c *column, cut int) {
	odds, w := f.odds[cut], c.weights[cut]
	var slope, curve float64
	for _, row := range c.rows {
		p := odds[row] / (1 + odds[row])
		slope += p
		curve += float64(p * (1 - p))
		if f.examples[row].Score > cut+1 {
			slope--
		}
	}
	size, spread := c.size, c.spread
	slope, curve = slope+float64(size*w), curve+size
	for _, other := range [...]int{cut - 1, cut + 1} {
		if 0 <= other && other < Cuts {
			slope, curve = slope+float64(spread*(w-c.weights[other])), curve+spread
		}
	}
	next := min(float64(c.max[cut])/Unit, max(float64(c.min[cut])/Unit, w-min(1, max(-1, slope/curve))))
	if next == w {
		return
	}
	c.weights[cut] = next
	factor := math.Exp(next - w)
	for _, row := range c.rows {
		odds[row] *= factor
	}
}

// negligible is the weight under which a term is left out.
const negligible = 8

func modelOf(columns []column) Model {
	var m Model
	for i, c := range columns {
		largest := 0
		for cut, w := range c.weights {
			c.term.Weights[cut] = int(math.Round(w * Unit))
			largest = max(largest, c.term.Weights[cut], -c.term.Weights[cut])
		}
		if i == 0 {
			m.Bias = c.term.Weights
		} else if largest >= negligible {
			m.Terms = append(m.Terms, c.term)
		}
	}
	return m
}
