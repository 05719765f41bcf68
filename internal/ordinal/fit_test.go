package ordinal_test

import (
	"reflect"
	"testing"

	"github.com/toolscore/toolscore/internal/ordinal"
)

var penalty = ordinal.Penalty{Size: 0.1, Spread: 0.1, Mark: 0.1, Leaning: 0.1}

// staircase has a score that rises with the first count, and noise in the second.
func staircase() (examples []ordinal.Example) {
	for i := range 300 {
		examples = append(examples, ordinal.Example{Counts: []int{i % 5, i % 3}, Score: 1 + i%5, Weight: 1})
	}
	return examples
}

func TestFitLearnsAndRepeats(t *testing.T) {
	rules := []ordinal.Rule{{Cue: 0, Steps: []int{1, 2, 3, 4}, Max: ordinal.Every(1000)}, {Cue: 1, Steps: []int{1}, Min: ordinal.Every(-1000), Max: ordinal.Every(1000)}}
	model, _ := ordinal.Fit(rules, staircase(), penalty)
	for _, example := range staircase()[:15] {
		if got := model.Table().Score(example.Counts); got != example.Score {
			t.Errorf("%v scores %d, want %d", example.Counts, got, example.Score)
		}
	}
	if again, _ := ordinal.Fit(rules, staircase(), penalty); !reflect.DeepEqual(model, again) {
		t.Error("a second fit differs")
	}
	pulls := make([]int, 2)
	if model.Table().Pulls([]int{4, 1}, 5, pulls); pulls[0] <= 10*max(pulls[1], -pulls[1]) {
		t.Errorf("pulls = %v, want the first to carry the score", pulls)
	}
}

func TestBoundsOutrankLabels(t *testing.T) {
	model, _ := ordinal.Fit([]ordinal.Rule{{Cue: 0, Steps: []int{1, 2, 3, 4}, Min: ordinal.Every(-1000)}}, staircase(), penalty)
	if low, high := model.Table().Score([]int{0}), model.Table().Score([]int{4}); high > low {
		t.Errorf("a cue that may only hurt raised %d to %d", low, high)
	}
}

func TestMarksGroupsAndWeights(t *testing.T) {
	var examples []ordinal.Example
	for range 50 {
		examples = append(examples,
			ordinal.Example{Score: 3, Weight: 1},
			ordinal.Example{Score: 4, Weight: 1, Marks: []int32{1}},
			ordinal.Example{Score: 1, Weight: 0.01},
			ordinal.Example{Score: 1, Weight: 0.01},
			ordinal.Example{Score: 5, Weight: 3, Group: 1})
	}
	model, marks := ordinal.Fit(nil, examples, penalty)
	if got := model.Table().Score(nil); got != 3 {
		t.Errorf("got %d, want 3: neither the light examples nor the other group should decide", got)
	}
	if marked := model.Table().Shifted(marks[1]); marks[0] != 0 || marked.Score(nil) != 4 {
		t.Errorf("marks = %v, want the second alone to earn a 4", marks)
	}
}

func TestCenter(t *testing.T) {
	model := ordinal.Model{Bias: ordinal.Weights{500, 500, 500, 50}}
	model.Center([]ordinal.Example{{Score: 4}, {Score: 4}})
	if got := model.Table().Score(nil); got != 4 {
		t.Errorf("got %d, want 4", got)
	}
}

func TestTableAddsUpTheTerms(t *testing.T) {
	model := ordinal.Model{Bias: ordinal.Weights{-1, 0, 1, -900}, Terms: []ordinal.Term{
		{Cue: 1, At: 1, Weights: ordinal.Weights{1, -2, -3, 4}},
		{Cue: 1, At: 5, Weights: ordinal.Weights{-1000, 1000, -1000, 1000}},
	}}
	for count, want := range map[int]ordinal.Weights{0: model.Bias, 4: {0, -2, -2, -896}, 99: {-1000, 998, -1002, 104}} {
		if got := model.Table().Sums([]int{7, count}); got != want {
			t.Errorf("count %d: got %v, want %v", count, got, want)
		}
	}
}
