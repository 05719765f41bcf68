package scorer

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Score is a grade in tenths: 35 is 3.5. It is a decimal number in JSON.
//
// The rubric rounds half up, and binary floats land on the wrong side of many
// ties, so all arithmetic is done on whole tenths.
type Score int

// MaxScore is the best possible grade, 5.0.
const MaxScore Score = 50

// Tier is the letter for a band of scores.
type Tier string

// The tiers, best first. B is the passing grade.
const (
	TierA Tier = "A"
	TierB Tier = "B"
	TierC Tier = "C"
	TierD Tier = "D"
	TierF Tier = "F"
)

// Tiers lists the tiers, best first.
func Tiers() []Tier { return []Tier{TierA, TierB, TierC, TierD, TierF} }

// Floor returns the lowest score in the tier.
func (t Tier) Floor() Score {
	switch t {
	case TierA:
		return 35
	case TierB:
		return 30
	case TierC:
		return 20
	case TierD:
		return 10
	default:
		return 0
	}
}

// Tier returns the band that s falls in.
func (s Score) Tier() Tier {
	for _, t := range Tiers() {
		if s >= t.Floor() {
			return t
		}
	}
	return TierF
}

// Float returns s on the rubric's scale of 1 to 5.
func (s Score) Float() float64 { return float64(s) / 10 }

// String returns s with one decimal, as in "3.5".
func (s Score) String() string { return strconv.FormatFloat(s.Float(), 'f', 1, 64) }

// MarshalJSON writes s as a decimal number.
func (s Score) MarshalJSON() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalJSON reads a decimal number, to the nearest tenth.
func (s *Score) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	f, err := strconv.ParseFloat(string(data), 64)
	if err != nil {
		return fmt.Errorf("a score is a number, not %s", data)
	}
	*s = Score(math.Round(f * 10))
	return nil
}

// ParseThreshold reads a tier ("B") or a number ("3.8") as the lowest score
// that meets it.
func ParseThreshold(text string) (Score, error) {
	text = strings.TrimSpace(text)
	for _, t := range Tiers() {
		if strings.EqualFold(text, string(t)) {
			return t.Floor(), nil
		}
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(f) || f < 0 || f > MaxScore.Float() {
		return 0, fmt.Errorf("%q is neither a tier (A, B, C, D, F) nor a score from 0 to 5", text)
	}
	// The margin keeps 3.8*10, which is a hair over 38, from becoming 39.
	return Score(math.Ceil(f*10 - 1e-9)), nil
}

// round1 is p/q in tenths, rounded half up.
func round1(p, q int) Score { return Score((20*p + q) / (2 * q)) }

// TDQS returns the weighted score of one tool's six dimensions.
func TDQS(scores PerDimension[int]) Score {
	sum := 0
	for d, n := range scores.All() {
		sum += n * d.Weight()
	}
	return round1(sum, 100)
}

// qualityScore blends the mean (60%) and the minimum (40%) of n tools.
func qualityScore(sum, lowest Score, n int) Score {
	return round1(6*int(sum)+4*n*int(lowest), 100*n)
}

// overallScore blends description quality (70%) and coherence (30%).
func overallScore(quality, coherence Score) Score {
	return round1(7*int(quality)+3*int(coherence), 100)
}
