package trial

import (
	"errors"
	"fmt"
	"math"

	"github.com/toolscore/toolscore/internal/jsonvalue"
)

// Verdict says whether strict success moved by more than noise.
type Verdict string

// The verdicts.
const (
	Better      Verdict = "better"
	Worse       Verdict = "worse"
	WithinNoise Verdict = "within_noise"
)

// Significance is the largest p-value that counts as more than noise.
const Significance = 0.05

// Comparison sets two trials side by side, on the scenarios that both measured.
type Comparison struct {
	Before  Metrics `json:"before"`
	After   Metrics `json:"after"`
	Verdict Verdict `json:"verdict"`
	// P is the two-sided chance of so large a change if nothing had changed.
	P         float64          `json:"p"`
	Scenarios []ScenarioChange `json:"scenarios"`
	// Caveats name what else differs between the two trials.
	Caveats []string `json:"caveats,omitempty"`
}

// ScenarioChange is one scenario's strict success in each trial.
type ScenarioChange struct {
	ID     string `json:"id"`
	Before Rate   `json:"before"`
	After  Rate   `json:"after"`
}

// Compare tests whether after did better or worse than before. It fails if they
// have no measured scenario in common.
func Compare(before, after *Result) (*Comparison, error) {
	c := &Comparison{}
	later := map[string]*ScenarioResult{}
	for i, s := range after.Scenarios {
		later[s.ID] = &after.Scenarios[i]
	}
	for _, a := range before.Scenarios {
		b := later[a.ID]
		if b == nil || !a.same(b.Scenario) || a.Metrics.Success.Of == 0 || b.Metrics.Success.Of == 0 {
			continue
		}
		c.Scenarios = append(c.Scenarios, ScenarioChange{a.ID, a.Metrics.Success, b.Metrics.Success})
		for _, run := range a.Runs {
			c.Before.add(run)
		}
		for _, run := range b.Runs {
			c.After.add(run)
		}
	}
	if len(c.Scenarios) == 0 {
		return nil, errors.New("the two trials have no measured scenario in common")
	}

	worse, better := tails(c.Scenarios)
	switch c.P = min(1, 2*min(worse, better)); {
	case c.P > Significance:
		c.Verdict = WithinNoise
	case better < worse:
		c.Verdict = Better
	default:
		c.Verdict = Worse
	}

	if len(c.Scenarios) < max(len(before.Scenarios), len(after.Scenarios)) {
		c.Caveats = append(c.Caveats, "Scenarios that differ, or that only one trial measured, are left out.")
	}
	if before.Model != after.Model {
		c.Caveats = append(c.Caveats, fmt.Sprintf("The models differ: %s, then %s.", before.Model, after.Model))
	}
	if t, u := before.Temperature, after.Temperature; (t == nil) != (u == nil) || t != nil && *t != *u {
		c.Caveats = append(c.Caveats, "The temperatures differ.")
	}
	return c, nil
}

func (s Scenario) same(other Scenario) bool {
	return s.Prompt == other.Prompt && s.ExpectedTool == other.ExpectedTool && s.MaxCalls == other.MaxCalls &&
		jsonvalue.Equal(decode(s.ExpectedArgs), decode(other.ExpectedArgs))
}

// tails is Fisher's exact test, stratified by scenario. If the two trials were
// alike, each scenario's successes would fall among its runs at random. It
// returns the chances that the second then gets at most, and at least, as many
// as it got. Easy and hard scenarios thus add no noise, and unequal numbers of
// runs add no bias.
func tails(scenarios []ScenarioChange) (atMost, atLeast float64) {
	chances, observed := []float64{1}, 0 // chances[k] is that of k successes
	for _, s := range scenarios {
		successes, runs := s.Before.Count+s.After.Count, s.Before.Of+s.After.Of
		least, most := max(0, successes-s.Before.Of), min(successes, s.After.Of)
		// Counting from the least possible keeps settled scenarios out of the sum.
		observed += s.After.Count - least
		next := make([]float64, len(chances)+most-least)
		for k := least; k <= most; k++ {
			chance := math.Exp(logChoose(s.After.Of, k) + logChoose(s.Before.Of, successes-k) - logChoose(runs, successes))
			for total, earlier := range chances {
				next[total+k-least] += earlier * chance
			}
		}
		chances = next
	}
	return sum(chances[:observed+1]), sum(chances[observed:])
}

func logChoose(n, k int) float64 {
	logFactorial := func(n int) float64 {
		value, _ := math.Lgamma(float64(n + 1))
		return value
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// PValue writes P for people, as in "p = 0.021".
func (c *Comparison) PValue() string {
	if c.P < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.3f", c.P)
}
