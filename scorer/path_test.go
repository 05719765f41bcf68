package scorer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/scorer"
)

func TestPathNamesEveryBlockingTool(t *testing.T) {
	const weak, strong = "2 2 2 2 2 2", "4 4 4 4 4 4"
	judge := scripted{coherence: [4]int{4, 4, 4, 4}}
	path := evaluate(t, judge, described(t, strong, weak, strong, strong, weak, strong, strong)).NextTier
	if path == nil || path.Tier != scorer.TierA || !path.Reachable || len(path.Steps) != 2 || path.Steps[0].Tool != "t1" || path.Steps[1].Tool != "t4" {
		t.Errorf("got %+v, want both weak tools", path)
	}
	if path := evaluate(t, judge, described(t, strong)).NextTier; path != nil {
		t.Errorf("an A has a path: %+v", path)
	}
}

// The scripted judge expects each fix to add one point, so a path can be
// followed and scored again.
func TestFollowingThePathGivesWhatItPromises(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	reached := 0
	for range 300 {
		judge := scripted{coherence: [4]int{1 + r.IntN(5), 3, 4, 5}}
		scores := make([][6]int, 1+r.IntN(6))
		for i := range scores {
			for k := range 6 {
				scores[i][k] = 1 + r.IntN(5)
			}
		}
		grade := func() *scorer.Report {
			var descriptions []string
			for _, s := range scores {
				descriptions = append(descriptions, strings.Trim(fmt.Sprint(s), "[]"))
			}
			return evaluate(t, judge, described(t, descriptions...))
		}
		path := grade().NextTier
		if path == nil {
			continue
		}
		dimensions := scorer.Dimensions()
		for _, step := range path.Steps {
			for _, fix := range step.Fixes {
				scores[step.Tool[1]-'0'][slices.Index(dimensions[:], fix.Dimension)]++
			}
			if got := grade().ServerScore.OverallScore; got != step.OverallScore {
				t.Fatalf("after %+v the score is %s", step, got)
			}
		}
		if got := grade().ServerScore.OverallScore; got != path.OverallScore || path.Reachable != (got >= path.Tier.Floor()) {
			t.Fatalf("%+v ended at %s", path, got)
		}
		if path.Reachable {
			reached++
		}
	}
	if reached < 100 {
		t.Errorf("only %d paths reached their tier", reached)
	}
}
