package scorer_test

import (
	"encoding/json"
	"math/big"
	"testing"

	"github.com/toolscore/toolscore/scorer"
)

func vector(n [6]int) (scores scorer.PerDimension[int]) {
	for i, d := range scorer.Dimensions() {
		*scores.At(d) = n[i]
	}
	return scores
}

func TestPublishedToolVectors(t *testing.T) {
	for scores, want := range map[[6]int]string{
		{5, 5, 3, 3, 5, 5}: "4.3",
		{4, 2, 2, 3, 4, 2}: "2.9",
		{1, 1, 1, 1, 2, 1}: "1.1",
		{5, 5, 5, 5, 4, 5}: "4.9",
		{5, 5, 4, 4, 4, 4}: "4.5",
		{5, 5, 4, 4, 5, 5}: "4.7",
	} {
		if got := scorer.TDQS(vector(scores)).String(); got != want {
			t.Errorf("TDQS(%v) = %s, want %s", scores, got, want)
		}
	}
}

// halfUp rounds an exact fraction to tenths, without the scorer's formula.
func halfUp(x *big.Rat) scorer.Score {
	tenths := new(big.Rat).Add(new(big.Rat).Mul(x, big.NewRat(10, 1)), big.NewRat(1, 2))
	return scorer.Score(new(big.Int).Quo(tenths.Num(), tenths.Denom()).Int64())
}

func TestRoundingOfEveryVector(t *testing.T) {
	weights := [6]int64{25, 20, 20, 15, 10, 10}
	ties := 0
	for code := range 15625 {
		var scores [6]int
		var hundredths int64
		for i := range scores {
			scores[i], code = code%5+1, code/5
			hundredths += int64(scores[i]) * weights[i]
		}
		if hundredths%10 == 5 {
			ties++
		}
		if got, want := scorer.TDQS(vector(scores)), halfUp(big.NewRat(hundredths, 100)); got != want {
			t.Fatalf("TDQS(%v) = %s, want %s", scores, got, want)
		}
	}
	if ties != 7500 {
		t.Errorf("met %d ties, want 7500", ties)
	}
}

func TestTiers(t *testing.T) {
	for score, want := range map[scorer.Score]scorer.Tier{50: "A", 35: "A", 34: "B", 30: "B", 29: "C", 20: "C", 19: "D", 10: "D", 9: "F", 0: "F"} {
		if got := score.Tier(); got != want {
			t.Errorf("%s is tier %s, want %s", score, got, want)
		}
	}
}

func TestScoreSurvivesJSONAndThresholds(t *testing.T) {
	for score := range scorer.MaxScore + 1 {
		text, err := json.Marshal(score)
		if err != nil {
			t.Fatal(err)
		}
		var back scorer.Score
		if err := json.Unmarshal(text, &back); err != nil || back != score {
			t.Errorf("%s came back as %s (%v)", text, back, err)
		}
		if got, err := scorer.ParseThreshold(score.String()); err != nil || got != score {
			t.Errorf("ParseThreshold(%s) = %s, %v", score, got, err)
		}
	}
}

func TestParseThreshold(t *testing.T) {
	for text, want := range map[string]scorer.Score{"A": 35, "b": 30, "4": 40, "3.75": 38} {
		if got, err := scorer.ParseThreshold(text); err != nil || got != want {
			t.Errorf("ParseThreshold(%q) = %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "E", "5.1", "-1", "NaN", "3,8"} {
		if _, err := scorer.ParseThreshold(text); err == nil {
			t.Errorf("ParseThreshold(%q) gave no error", text)
		}
	}
}
