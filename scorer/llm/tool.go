package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// What a prompt shows of one tool, in characters and in names.
const (
	maxDescription = 12_000
	maxSchema      = 12_000
	maxAnnotations = 1000
	maxSiblings    = 100
)

type toolReply struct {
	Scores        scorer.PerDimension[verdict] `json:"scores"`
	Contradiction *bool                        `json:"annotation_contradiction"`
	Summary       string                       `json:"summary"`
}

func (r *toolReply) check() error {
	var faults []error
	for d, v := range r.Scores.All() {
		faults = append(faults, v.check(string(d)))
	}
	if r.Contradiction == nil {
		faults = append(faults, errors.New("annotation_contradiction must be true or false"))
	}
	return cmp.Or(faults...)
}

// JudgeTool grades one tool in one call, unless a reply has to be asked for again.
func (j *Judge) JudgeTool(ctx context.Context, tool *scorer.Tool, siblings []string) (scorer.Judgement, error) {
	dimensions := scorer.Dimensions()
	schema := chat.Schema{Name: "tool_scores", JSON: chat.Object(
		chat.Property{Name: "scores", Schema: verdictsSchema(dimensions[:])},
		chat.Property{Name: "annotation_contradiction", Schema: chat.Scalar("boolean")},
		chat.Property{Name: "summary", Schema: chat.Scalar("string")},
	)}
	reply, err := chat.Ask(ctx, j.client, request(schema, toolPrompt, toolMaterial(tool, siblings)), (*toolReply).check)
	if err != nil {
		return scorer.Judgement{}, err
	}
	judgement := scorer.Judgement{
		// A flag is an accusation, so it needs a declared hint to stand on.
		Contradiction: *reply.Contradiction && tool.Signals.AnnotationValues != scorer.Hints{},
		Summary:       prose(reply.Summary),
	}
	for d, v := range reply.Scores.All() {
		*judgement.Verdicts.At(d) = v.forReport()
	}
	if plain.Cut(tool.Description, maxDescription) != tool.Description {
		judgement.LowConfidence = "The description is so long that the model was shown only its start."
	}
	return judgement, nil
}

// toolMaterial shows only the fields that the tool's hash covers, with sorted
// keys, so that equal definitions give equal prompts.
func toolMaterial(tool *scorer.Tool, siblings []string) string {
	shown := nearestSiblings(tool, siblings)
	definition := strings.Join([]string{
		"name: " + compact(shortName(tool.Name)),
		"title: " + compact(shortName(tool.Title)),
		"description: " + compact(plain.Cut(tool.Description, maxDescription)),
		"inputSchema: " + plain.Cut(compact(tool.InputSchema), maxSchema),
		"outputSchema: " + plain.Cut(compact(tool.OutputSchema), maxSchema/3),
		"annotations: " + plain.Cut(compact(tool.Annotations), maxAnnotations),
		"sibling tools: " + compact(shown),
	}, "\n")
	s := tool.Signals
	return fmt.Sprintf("Measured: %s, %d required, %d with an enum, %d%% described in the schema. The server has %s; %d are named below.\n\n%s",
		plain.Count(s.ParamCount, "parameter"), s.RequiredParamCount, s.ParamsWithEnums, s.SchemaDescriptionCoverage,
		plain.Count(len(siblings), "other tool"), len(shown), chat.Fence("definition", definition))
}

// nearestSiblings picks the names that matter most when there are too many to
// show: those that the description mentions, then those most like the tool's.
func nearestSiblings(tool *scorer.Tool, siblings []string) []string {
	names := make([]string, len(siblings))
	for i, name := range siblings {
		names[i] = shortName(name)
	}
	slices.Sort(names)
	if len(names) <= maxSiblings {
		return names
	}
	description, own := plain.Cut(tool.Description, maxDescription), shortName(tool.Name)
	nearness := make(map[string]int, len(names))
	for _, name := range names {
		if nearness[name] = sharedEnds(own, name); strings.Contains(description, name) {
			nearness[name] += 1000
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return nearness[b] - nearness[a] })
	return slices.Sorted(slices.Values(names[:maxSiblings]))
}

// sharedEnds counts the bytes that two names share at the start and the end.
func sharedEnds(a, b string) int {
	shortest, start, end := min(len(a), len(b)), 0, 0
	for start < shortest && a[start] == b[start] {
		start++
	}
	for end < shortest-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start + end
}
