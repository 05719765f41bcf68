// Package ordinal turns counts into a score from 1 to 5 with a small additive
// model, and fits that model. Scoring uses integers only, so it gives the same
// answer on every processor.
package ordinal

// Cuts is the number of boundaries between the five scores.
const Cuts = 4

// Unit is the weight that multiplies the odds of passing a cut by e.
const Unit = 100

// Weights has one weight for each cut: 1 to 2, 2 to 3, 3 to 4 and 4 to 5.
type Weights [Cuts]int

// Score is 1, and one more for each cut whose sum is zero or more.
func (w Weights) Score() int {
	score := 1
	for _, sum := range w {
		if sum >= 0 {
			score++
		}
	}
	return score
}

// Term adds its weights when a cue's count is At or more.
type Term struct {
	Cue, At int
	Weights Weights
}

// Model is a bias and the terms that add to it.
type Model struct {
	Bias Weights
	// Terms keeps the terms of one cue together, in rising order of At.
	Terms []Term
}

// Table is a [Model] laid out for speed: one look-up and one addition a cue.
type Table struct {
	bias    packed
	ladders []ladder
}

// ladder has the sum of a cue's terms for each count. The last holds from there up.
type ladder struct {
	cue  int
	sums []packed
}

func (l *ladder) at(counts []int) packed { return l.sums[min(max(0, counts[l.cue]), len(l.sums)-1)] }

// packed holds a weight in each 16 bits, so that one addition adds all four.
// Sums stay far inside that: a weight is at most 10 units, and most are under one.
type packed int64

func pack(w Weights) (p packed) {
	for cut, weight := range w {
		p += packed(weight) << (16 * cut)
	}
	return p
}

func (p packed) unpack() (w Weights) {
	for cut := range w {
		w[cut] = int(int16(p))
		p = (p - packed(w[cut])) >> 16
	}
	return w
}

// Table lays the model out for scoring.
func (m *Model) Table() *Table {
	t := &Table{bias: pack(m.Bias)}
	for i, term := range m.Terms {
		if i == 0 || m.Terms[i-1].Cue != term.Cue {
			t.ladders = append(t.ladders, ladder{cue: term.Cue, sums: []packed{0}})
		}
		l := &t.ladders[len(t.ladders)-1]
		for len(l.sums) <= term.At {
			l.sums = append(l.sums, l.sums[len(l.sums)-1])
		}
		l.sums[term.At] += pack(term.Weights)
	}
	return t
}

// Shifted returns the table with a weight added at every cut.
func (t *Table) Shifted(weight int) Table { return Table{t.bias + pack(Every(weight)), t.ladders} }

// Sums adds up the weights for each cut.
func (t *Table) Sums(counts []int) Weights {
	sum := t.bias
	for i := range t.ladders {
		sum += t.ladders[i].at(counts)
	}
	return sum.unpack()
}

// Score returns the score for these counts.
func (t *Table) Score(counts []int) int { return t.Sums(counts).Score() }

// Pulls writes into pulls, by cue, how hard each cue pushes a score up or down:
// its weight at the cut that the score passed, or, if that is negative, at the
// cut that it missed.
func (t *Table) Pulls(counts []int, score int, pulls []int) {
	clear(pulls)
	passed, missed := max(0, score-2), min(Cuts-1, score-1)
	for i := range t.ladders {
		if sum := t.ladders[i].at(counts); sum != 0 {
			w := sum.unpack()
			pulls[t.ladders[i].cue] = max(0, w[passed]) + min(0, w[missed])
		}
	}
}
