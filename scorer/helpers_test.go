package scorer_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/scorer"
)

// scripted is a judge that reads its opinion from the tool: a description of
// "5 4 3 2 1 1" gets those six scores.
type scripted struct {
	coherence     [4]int
	contradiction bool
	overlaps      bool
	named         []string
}

var errRefused = errors.New("the judge refused")

func (scripted) Info() scorer.JudgeInfo { return scorer.JudgeInfo{Name: "scripted", Version: "1"} }

func (s scripted) JudgeTool(_ context.Context, tool *scorer.Tool, _ []string) (scorer.Judgement, error) {
	j := scorer.Judgement{Contradiction: s.contradiction}
	words := strings.NewReader(tool.Description)
	for _, d := range scorer.Dimensions() {
		verdict := j.Verdicts.At(d)
		if _, err := fmt.Fscan(words, &verdict.Score); err != nil {
			return j, errRefused
		}
		verdict.Fix = "Improve " + d.Label()
	}
	j.Verdicts.Usage.NamedTools = s.named
	return j, nil
}

func (s scripted) JudgeSet(_ context.Context, set scorer.Set) (scorer.SetJudgement, error) {
	var j scorer.SetJudgement
	for i, a := range scorer.Aspects() {
		j.Verdicts.At(a).Score = max(1, s.coherence[i])
	}
	for range set.Candidates {
		j.Shadows = append(j.Shadows, scorer.ShadowVerdict{Overlaps: s.overlaps, Justification: "scripted"})
	}
	return j, nil
}

func parseTool(t *testing.T, raw string) *scorer.Tool {
	t.Helper()
	tool, err := scorer.ParseTool([]byte(raw))
	if err != nil {
		t.Fatalf("ParseTool(%s): %v", raw, err)
	}
	return tool
}

// described makes a list with one tool for each description.
func described(t *testing.T, descriptions ...string) *scorer.List {
	t.Helper()
	list := &scorer.List{}
	for i, description := range descriptions {
		list.Tools = append(list.Tools, parseTool(t, fmt.Sprintf(`{"name":"t%d","description":%q}`, i, description)))
	}
	return list
}

// flat is an object schema with n required scalars.
func flat(n int) string {
	var properties, required []string
	for i := range n {
		properties = append(properties, fmt.Sprintf(`"p%d":{"type":"string"}`, i))
		required = append(required, fmt.Sprintf(`"p%d"`, i))
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s]}`, strings.Join(properties, ","), strings.Join(required, ","))
}

func evaluate(t *testing.T, judge scorer.Judge, list *scorer.List) *scorer.Report {
	t.Helper()
	report, err := scorer.Evaluate(t.Context(), judge, list, scorer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}
