package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/toolscore/toolscore/internal/jsonvalue"
)

// Grade is how one run went.
type Grade struct {
	// Hit is true if the expected tool was called at all.
	Hit bool `json:"hit"`
	// ArgsCorrect is true if one of those calls had the expected arguments.
	ArgsCorrect bool `json:"argsCorrect"`
	// ExtraCalls is true if there were more calls than the scenario allows.
	ExtraCalls bool `json:"extraCalls"`
	Success    bool `json:"success"`
}

func (s Scenario) grade(calls []Call) *Grade {
	g := &Grade{ExtraCalls: len(calls) > s.MaxCalls}
	var expected any = map[string]any{}
	if len(s.ExpectedArgs) > 0 {
		expected = decode(s.ExpectedArgs)
	}
	for _, call := range calls {
		if call.Tool == s.ExpectedTool {
			g.Hit, g.ArgsCorrect = true, g.ArgsCorrect || matches(expected, decode(call.Arguments))
		}
	}
	g.Success = g.ArgsCorrect && !g.ExtraCalls
	return g
}

func decode(data []byte) (value any) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	_ = dec.Decode(&value) // nil matches no object
	return value
}

// matches lets an object have more keys than expected, at any level. An array
// must have the same length and order.
func matches(expected, actual any) bool {
	switch expected := expected.(type) {
	case map[string]any:
		object, ok := actual.(map[string]any)
		for key, want := range expected {
			if got, has := object[key]; !has || !matches(want, got) {
				return false
			}
		}
		return ok
	case []any:
		array, ok := actual.([]any)
		return ok && slices.EqualFunc(expected, array, matches)
	default:
		return jsonvalue.Equal(expected, actual)
	}
}

// Metrics sum up the graded runs of a scenario or a suite.
type Metrics struct {
	Hit Rate `json:"hitRate"`
	// Arguments is out of the hits, where the others are out of all graded runs.
	Arguments Rate `json:"argumentCorrectness"`
	Extra     Rate `json:"extraCallRate"`
	Success   Rate `json:"strictSuccess"`
	// Unfinished counts the runs that were left out.
	Unfinished int `json:"unfinishedRuns"`
	// Refused counts the calls of tools that are not read-only.
	Refused int `json:"refusedCalls"`
}

func (m *Metrics) add(run Run) {
	for _, call := range run.Calls {
		if call.Refused {
			m.Refused++
		}
	}
	if run.Grade == nil {
		m.Unfinished++
		return
	}
	m.Hit.add(run.Grade.Hit)
	m.Extra.add(run.Grade.ExtraCalls)
	m.Success.add(run.Grade.Success)
	if run.Grade.Hit {
		m.Arguments.add(run.Grade.ArgsCorrect)
	}
}

// Rate is Count out of Of. With an Of of 0 nothing was measured.
type Rate struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

func (r *Rate) add(yes bool) {
	if r.Of++; yes {
		r.Count++
	}
}

// Value returns the rate, from 0 to 1.
func (r Rate) Value() float64 { return float64(r.Count) / float64(max(r.Of, 1)) }

// String writes the rate as a whole percentage.
func (r Rate) String() string {
	if r.Of == 0 {
		return "n/a"
	}
	return fmt.Sprintf("%.0f%%", math.Round(100*r.Value()))
}

// Interval returns the 95% Wilson score interval, which stays sound for few
// runs and for rates near 0 or 1.
func (r Rate) Interval() (low, high float64) {
	if r.Of == 0 {
		return 0, 1
	}
	const z = 1.959963984540054
	n, p := float64(r.Of), r.Value()
	center, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (center-spread)/(1+z*z/n)), min(1, (center+spread)/(1+z*z/n))
}

// MarshalJSON adds the rate and its interval, if anything was measured.
func (r Rate) MarshalJSON() ([]byte, error) {
	type counts Rate
	if r.Of == 0 {
		return json.Marshal(counts(r))
	}
	round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 }
	low, high := r.Interval()
	return json.Marshal(struct {
		counts
		Rate float64 `json:"rate"`
		Low  float64 `json:"low"`
		High float64 `json:"high"`
	}{counts(r), round(r.Value()), round(low), round(high)})
}

// Confusion counts the misses in which the model went first to one tool, when
// another was expected. Chosen is empty if it called none.
type Confusion struct {
	Expected string `json:"expected"`
	Chosen   string `json:"chosen"`
	Runs     int    `json:"runs"`
}

// tally grades every finished run, and sums them up.
func (r *Result) tally() {
	r.Metrics, r.Usage, r.Confusions = Metrics{}, Usage{}, []Confusion{}
	confused := map[Confusion]int{}
	for i := range r.Scenarios {
		s := &r.Scenarios[i]
		s.Metrics = Metrics{}
		for j := range s.Runs {
			run := &s.Runs[j]
			if run.Grade = nil; run.Error == "" {
				run.Grade = s.grade(run.Calls)
			}
			s.Metrics.add(*run)
			r.Metrics.add(*run)
			r.Usage.add(run.Usage)
			if run.Grade != nil && !run.Grade.Hit {
				pair := Confusion{Expected: s.ExpectedTool}
				if len(run.Calls) > 0 {
					pair.Chosen = run.Calls[0].Tool
				}
				confused[pair]++
			}
		}
	}
	for pair, runs := range confused {
		r.Confusions = append(r.Confusions, Confusion{pair.Expected, pair.Chosen, runs})
	}
	slices.SortFunc(r.Confusions, func(a, b Confusion) int {
		return cmp.Or(b.Runs-a.Runs, cmp.Compare(a.Expected, b.Expected), cmp.Compare(a.Chosen, b.Chosen))
	})
}
