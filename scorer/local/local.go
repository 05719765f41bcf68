// Package local is the offline judge. It needs no model, key or network, and
// gives a definition the same score on every run and every machine.
//
// It finds named cues in a definition, such as a trigger for calling the tool
// or a disclosed failure, and weighs them with a small model that was fitted to
// model-labeled definitions. It reads English; anything else is scored from
// its structure and marked as low confidence. docs/scoring.md has the method,
// how well it agrees with a language model, and its blind spots.
package local

import (
	"context"
	"sync"

	"github.com/toolscore/toolscore/internal/grade"
	"github.com/toolscore/toolscore/scorer"
)

// Judge is the local [scorer.Judge]. It is safe for concurrent use, and it
// never fails.
type Judge struct{}

var grader = sync.OnceValue(func() *grade.Judge {
	weights, err := grade.Committed()
	if err != nil {
		panic(err) // the weights are built in, and tested
	}
	return grade.New(weights)
})

// New returns the local judge.
func New() *Judge { return &Judge{} }

// Info names the judge. Its version changes whenever its output can.
func (*Judge) Info() scorer.JudgeInfo { return grader().Info() }

// JudgeTool grades one tool from its definition alone, and ignores siblings.
func (*Judge) JudgeTool(ctx context.Context, tool *scorer.Tool, siblings []string) (scorer.Judgement, error) {
	return grader().JudgeTool(ctx, tool, siblings)
}

// JudgeSet grades a server's tools as a whole.
func (*Judge) JudgeSet(ctx context.Context, set scorer.Set) (scorer.SetJudgement, error) {
	return grader().JudgeSet(ctx, set)
}
