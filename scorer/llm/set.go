package llm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

const (
	// maxListed tools share setBudget characters of description in one prompt.
	maxListed = 300
	setBudget = 24_000
	// pairsPerCall bounds the prompt, and what a model must keep count of.
	pairsPerCall = 15
)

type setReply struct {
	Scores  scorer.PerAspect[verdict] `json:"scores"`
	Summary string                    `json:"summary"`
}

func (r *setReply) check() error {
	var faults []error
	for a, v := range r.Scores.All() {
		faults = append(faults, v.check(string(a)))
	}
	return cmp.Or(faults...)
}

// JudgeSet grades coherence in one call, and answers the shadow candidates in
// one more for each 15.
func (j *Judge) JudgeSet(ctx context.Context, set scorer.Set) (scorer.SetJudgement, error) {
	aspects := scorer.Aspects()
	schema := chat.Schema{Name: "set_scores", JSON: chat.Object(
		chat.Property{Name: "scores", Schema: verdictsSchema(aspects[:])},
		chat.Property{Name: "summary", Schema: chat.Scalar("string")},
	)}
	reply, err := chat.Ask(ctx, j.client, request(schema, setPrompt, setMaterial(set.Tools)), (*setReply).check)
	if err != nil {
		return scorer.SetJudgement{}, err
	}
	judgement := scorer.SetJudgement{Summary: prose(reply.Summary), Shadows: make([]scorer.ShadowVerdict, len(set.Candidates))}
	for a, v := range reply.Scores.All() {
		*judgement.Verdicts.At(a) = v.forReport()
	}

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(j.client.Concurrency())
	for start := 0; start < len(set.Candidates); start += pairsPerCall {
		end := min(start+pairsPerCall, len(set.Candidates))
		group.Go(func() error {
			return j.judgePairs(ctx, set.Tools, set.Candidates[start:end], judgement.Shadows[start:end])
		})
	}
	if err := group.Wait(); err != nil {
		return scorer.SetJudgement{}, err
	}
	return judgement, nil
}

type listedTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

func listed(tool *scorer.Tool, room int) listedTool {
	return listedTool{shortName(tool.Name), plain.Cut(tool.Description, room)}
}

func setMaterial(tools []*scorer.Tool) string {
	// Runs of neighbors, spread over the sorted list, keep near-twins together.
	const run = 10
	shown := tools
	if len(tools) > maxListed {
		shown = nil
		for i := range maxListed / run {
			start := i * len(tools) / (maxListed / run)
			shown = append(shown, tools[start:start+run]...)
		}
	}
	lines := make([]string, len(shown))
	for i, tool := range shown {
		lines[i] = compact(listed(tool, min(2000, setBudget/len(shown))))
	}
	return fmt.Sprintf("The server has %s; %d are listed below.\n\n%s",
		plain.Count(len(tools), "tool"), len(shown), chat.Fence("tools", strings.Join(lines, "\n")))
}

type pairsReply struct {
	Pairs []pairVerdict `json:"pairs"`
}

type pairVerdict struct {
	Pair          int    `json:"pair"`
	Justification string `json:"justification"`
	Overlaps      *bool  `json:"overlaps"`
}

// check sorts the verdicts, and requires an explicit one for each of n pairs.
func (r *pairsReply) check(n int) error {
	slices.SortFunc(r.Pairs, func(a, b pairVerdict) int { return cmp.Compare(a.Pair, b.Pair) })
	for i := range max(n, len(r.Pairs)) {
		if len(r.Pairs) != n || r.Pairs[i].Pair != i+1 {
			return fmt.Errorf("pairs must have exactly one entry for each number from 1 to %d", n)
		}
		if r.Pairs[i].Overlaps == nil || strings.TrimSpace(r.Pairs[i].Justification) == "" {
			return fmt.Errorf("pair %d needs a justification, and overlaps as true or false", i+1)
		}
	}
	return nil
}

func (j *Judge) judgePairs(ctx context.Context, tools []*scorer.Tool, pairs []scorer.ShadowCandidate, into []scorer.ShadowVerdict) error {
	const room = 800
	lines := make([]string, len(pairs))
	for i, pair := range pairs {
		lines[i] = compact(struct {
			Pair   int        `json:"pair"`
			Costly listedTool `json:"costly"`
			Cheap  listedTool `json:"cheap"`
		}{i + 1, listed(tools[pair.ToolIndex], room), listed(tools[pair.SiblingIndex], room)})
	}
	schema := chat.Schema{Name: "pair_verdicts", JSON: chat.Object(chat.Property{Name: "pairs", Schema: chat.Array(chat.Object(
		chat.Property{Name: "pair", Schema: chat.Scalar("integer")},
		chat.Property{Name: "justification", Schema: chat.Scalar("string")},
		chat.Property{Name: "overlaps", Schema: chat.Scalar("boolean")},
	))})}
	reply, err := chat.Ask(ctx, j.client, request(schema, pairPrompt, chat.Fence("pairs", strings.Join(lines, "\n"))),
		func(r *pairsReply) error { return r.check(len(pairs)) })
	for i, v := range reply.Pairs {
		into[i] = scorer.ShadowVerdict{Overlaps: *v.Overlaps, Justification: prose(v.Justification)}
	}
	return err
}
