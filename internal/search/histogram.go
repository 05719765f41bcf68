package search

import "github.com/toolscore/toolscore/scorer"

// Histogram counts how many have each score, in tenths.
type Histogram [scorer.MaxScore + 1]int

// Total counts them all.
func (h *Histogram) Total() int { return h.Below(scorer.MaxScore + 1) }

// Below counts those with a lower score.
func (h *Histogram) Below(score scorer.Score) (n int) {
	for _, count := range h[:score] {
		n += count
	}
	return n
}

// InTier counts those in a tier.
func (h *Histogram) InTier(tier scorer.Tier) (n int) {
	for score, count := range h {
		if scorer.Score(score).Tier() == tier {
			n += count
		}
	}
	return n
}

// Mean is on the scale of 1 to 5, or 0 for an empty histogram.
func (h *Histogram) Mean() float64 { return mean(h[:]) / 10 }

// Quantile returns the least score that a share of them, from 0 to 1, do not pass.
func (h *Histogram) Quantile(share float64) scorer.Score {
	wanted, seen := share*float64(h.Total()), 0
	for score, count := range h {
		if seen += count; count > 0 && float64(seen) >= wanted {
			return scorer.Score(score)
		}
	}
	return 0
}

// Points counts how many have each whole score from 1 to 5, at that index.
type Points [6]int

// Mean is 0 when nothing was counted.
func (p Points) Mean() float64 { return mean(p[:]) }

// ShareUnder3 is the share, from 0 to 1, for which the dimension is a smell.
func (p Points) ShareUnder3() float64 {
	return float64(p[1]+p[2]) / float64(max(1, p[1]+p[2]+p[3]+p[4]+p[5]))
}

// mean is that of the indexes of counts.
func mean(counts []int) float64 {
	sum, n := 0, 0
	for value, count := range counts {
		sum, n = sum+value*count, n+count
	}
	return float64(sum) / float64(max(1, n))
}
