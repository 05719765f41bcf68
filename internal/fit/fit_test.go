package fit_test

import (
	"slices"
	"testing"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/fit"
	"github.com/toolscore/toolscore/internal/grade"
)

// A change to a cue or a rule needs a refit.
func TestCommittedWeightsAreTheFittedOnes(t *testing.T) {
	servers, err := fit.Load(corpus.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	own, err := fit.Own(corpus.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	committed, err := grade.Committed()
	if err != nil {
		t.Fatal(err)
	}
	if fitted := fit.Weights(servers, own); string(fitted.TSV()) != string(committed.TSV()) || !slices.Equal(fitted.Wording, committed.Wording) {
		t.Error("the weights are stale: run `go run ./internal/cmd/fit --write`")
	}
}

func TestCommittedFillerIsTheFittedOne(t *testing.T) {
	if weights, err := fit.Filler(); err != nil || !weights.IsCommitted() {
		t.Errorf("the weights of filler are stale (%v): run `go run ./internal/cmd/fit --write`", err)
	}
}
