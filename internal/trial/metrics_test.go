package trial

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"
)

func TestArgumentsMatch(t *testing.T) {
	for _, tc := range []struct {
		expected, actual string
		want             bool
	}{
		{`{"a":1}`, `{"a":1.0,"b":2}`, true},
		{`{"a":{"b":1}}`, `{"a":{"b":1,"c":2}}`, true},
		{`{"a":[{"b":1}]}`, `{"a":[{"b":1,"c":2}]}`, true},
		{`{"a":[1]}`, `{"a":[1,2]}`, false},
		{`{"a":[1,2]}`, `{"a":[2,1]}`, false},
		{`{"a":1}`, `{"a":"1"}`, false},
		{`{"a":null}`, `{}`, false},
		{`{"a":{}}`, `{"a":[]}`, false},
		{`{"a":"x"}`, `{"a":{"x":1}}`, false},
		{``, `{"a":1}`, true},
		{``, `"{broken"`, false},
	} {
		s := Scenario{ExpectedTool: "t", ExpectedArgs: json.RawMessage(tc.expected), MaxCalls: 1}
		if got := s.grade([]Call{{Tool: "t", Arguments: json.RawMessage(tc.actual)}}); !got.Hit || got.ArgsCorrect != tc.want || got.Success != tc.want {
			t.Errorf("%s against %s: %+v", tc.actual, tc.expected, got)
		}
	}
}

// The bounds were found by solving the score equation numerically.
func TestWilsonInterval(t *testing.T) {
	for rate, want := range map[Rate]string{
		{0, 5}:   `{"count":0,"of":5,"rate":0,"low":0,"high":0.4345}`,
		{5, 5}:   `{"count":5,"of":5,"rate":1,"low":0.5655,"high":1}`,
		{25, 45}: `{"count":25,"of":45,"rate":0.5556,"low":0.4118,"high":0.6906}`,
		{0, 0}:   `{"count":0,"of":0}`,
	} {
		if got, _ := json.Marshal(rate); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// resultOf makes a trial in which each scenario has that rate of success.
func resultOf(rates ...Rate) *Result {
	r := &Result{}
	for i, rate := range rates {
		s := ScenarioResult{Scenario: Scenario{ID: fmt.Sprint(i), ExpectedTool: "t", MaxCalls: 1}, Runs: make([]Run, rate.Of)}
		for j := range rate.Count {
			s.Runs[j].Calls = []Call{{Tool: "t", Arguments: json.RawMessage("{}")}}
		}
		r.Scenarios = append(r.Scenarios, s)
	}
	r.tally()
	return r
}

// The p-values were found by listing every way to deal out the runs.
func TestCompare(t *testing.T) {
	for name, tc := range map[string]struct {
		before, after []Rate
		p             float64
		verdict       Verdict
	}{
		"one scenario mended":   {[]Rate{{0, 5}}, []Rate{{5, 5}}, 2.0 / 252, Better},
		"among settled ones":    {[]Rate{{0, 5}, {5, 5}, {0, 5}}, []Rate{{5, 5}, {5, 5}, {0, 5}}, 2.0 / 252, Better},
		"too few runs":          {[]Rate{{0, 3}}, []Rate{{3, 3}}, 0.1, WithinNoise},
		"a small gain":          {[]Rate{{2, 5}, {3, 5}}, []Rate{{4, 5}, {4, 5}}, 0.361111, WithinNoise},
		"unequal runs":          {[]Rate{{1, 5}, {1, 3}}, []Rate{{4, 4}, {4, 5}}, 0.034014, Better},
		"a loss":                {[]Rate{{5, 5}, {4, 5}}, []Rate{{1, 5}, {2, 5}}, 0.023810, Worse},
		"only the mix of runs":  {[]Rate{{0, 5}, {1, 1}}, []Rate{{0, 1}, {5, 5}}, 1, WithinNoise},
		"a gain against a loss": {[]Rate{{0, 5}, {5, 5}}, []Rate{{5, 5}, {0, 5}}, 1, WithinNoise},
	} {
		c, err := Compare(resultOf(tc.before...), resultOf(tc.after...))
		if err != nil || math.Abs(c.P-tc.p) > 1e-6 || c.Verdict != tc.verdict || c.Caveats != nil {
			t.Errorf("%s: got %+v, %v; want %s with p = %f", name, c, err, tc.verdict, tc.p)
		}
	}
}

func TestCompareLeavesOutWhatDiffers(t *testing.T) {
	before, after := resultOf(Rate{0, 5}, Rate{1, 5}), resultOf(Rate{5, 5}, Rate{1, 5})
	after.Scenarios[0].Prompt, after.Model = "An easier one.", "other"
	if c, err := Compare(before, after); err != nil || c.Verdict != WithinNoise || c.After.Success != (Rate{1, 5}) || len(c.Caveats) != 2 {
		t.Errorf("got %+v, %v", c, err)
	}
	if _, err := Compare(before, resultOf(Rate{0, 0})); err == nil {
		t.Error("trials with nothing in common were compared")
	}
}
