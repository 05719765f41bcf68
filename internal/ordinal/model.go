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

// Term adds its weights when a cue's count is At or more.
type Term struct {
	Cue, At int
	Weights Weights
}

// Model scores 1, and one more for each cut whose weights add up to zero or more.
type Model struct {
	Bias Weights
	// Terms keeps the terms of one cue together, in rising order of At.
	Terms []Term
}

// Sums adds up the weights for each cut.
func (m *Model) Sums(counts []int) Weights {
	sums := m.Bias
	for i := range m.Terms {
		if t := &m.Terms[i]; counts[t.Cue] >= t.At {
			sums.add(&t.Weights)
		}
	}
	return sums
}

func (w *Weights) add(other *Weights) {
	w[0] += other[0]
	w[1] += other[1]
	w[2] += other[2]
	w[3] += other[3]
}

// Score returns the score for these counts.
func (m *Model) Score(counts []int) int {
	sums := m.Sums(counts)
	return sums.Score()
}

// Score returns the score that sums stand for.
func (w *Weights) Score() int {
	score := 1
	for _, sum := range w {
		if sum >= 0 {
			score++
		}
	}
	return score
}

// Pulls writes into pulls, by cue, how hard each cue pushes a score up or down:
// its weight at the cut that the score passed, or, if that is negative, at the
// cut that it missed.
func (m *Model) Pulls(counts []int, score int, pulls []int) {
	clear(pulls)
	passed, missed := max(0, score-2), min(Cuts-1, score-1)
	for i := range m.Terms {
		if t := &m.Terms[i]; counts[t.Cue] >= t.At {
			pulls[t.Cue] += max(0, t.Weights[passed]) + min(0, t.Weights[missed])
		}
	}
}
