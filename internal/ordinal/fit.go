package ordinal

import (
	"math"
	"slices"
)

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
	// Marks number the traits that it has, such as words. A trait has one weight
	// for all the cuts, which is added as often as it is listed.
	Marks []int32
	Score int
	// Group is where the example comes from. A model scores as group 0 does; any
	// other may weigh the cues a little differently without moving it.
	Group int
	// Weight is how much the example counts, where 1 is in full.
	Weight float64
}

// Penalty keeps a model small.
type Penalty struct {
	// Size pulls every weight toward zero, and Spread pulls a term's weights at
	// neighboring cuts toward each other.
	Size, Spread float64
	// Mark and Leaning are Size for the marks, and for how a group departs from the first.
	Mark, Leaning float64
}

// sweeps is fixed, so that a fit takes the same steps every time. More do not
// agree better with labels that were held out.
const sweeps = 60

// Fit finds the weights by logistic regression at each cut, with coordinate
// descent. It returns the model, and the weight of each mark up to the highest
// that an example has. The same examples in the same order give the same result.
func Fit(rules []Rule, examples []Example, penalty Penalty) (Model, []int) {
	f := newFitter(examples)
	columns := columnsOf(rules, examples, penalty)
	leanings, marks := leaningsOf(columns, examples, penalty), marksOf(examples)
	for range sweeps {
		for i := range columns {
			f.step(&columns[i])
		}
		for i := range leanings {
			f.step(&leanings[i])
		}
		for i := range marks {
			f.stepMark(&marks[i], penalty.Mark)
		}
	}
	weights := make([]int, len(marks))
	for i := range marks {
		weights[i] = int(math.Round(marks[i].weight * Unit))
	}
	return modelOf(columns), weights
}

func freeColumn() column {
	return column{min: Every(math.MinInt32), max: Every(math.MaxInt32), size: 0.01}
}

// columnsOf returns the bias, and a column for each step of each rule.
func columnsOf(rules []Rule, examples []Example, penalty Penalty) []column {
	bias := freeColumn()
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
	return columns
}

// leaningsOf returns, for each group but the first, a copy of each column that
// holds how the group departs from it.
func leaningsOf(columns []column, examples []Example, penalty Penalty) (leanings []column) {
	groups := 0
	for _, example := range examples {
		groups = max(groups, example.Group)
	}
	for group := 1; group <= groups; group++ {
		for i, c := range columns {
			leaning := freeColumn()
			if i > 0 {
				leaning.size, leaning.spread = penalty.Leaning, penalty.Spread
			}
			leaning.rows = slices.DeleteFunc(slices.Clone(c.rows), func(row int32) bool { return examples[row].Group != group })
			leanings = append(leanings, leaning)
		}
	}
	return leanings
}

func marksOf(examples []Example) (marks []mark) {
	for i, example := range examples {
		for _, m := range example.Marks {
			for len(marks) <= int(m) {
				marks = append(marks, mark{})
			}
			marks[m].rows = append(marks[m].rows, int32(i))
		}
	}
	return marks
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
