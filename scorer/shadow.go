package scorer

import (
	"cmp"
	"slices"
	"sort"
)

// ShadowCandidate is a tool that is so much harder to call than a sibling that
// an agent may reach for the sibling instead.
type ShadowCandidate struct {
	Tool                         string `json:"tool"`
	InvocationCost               int    `json:"invocationCost"`
	CheaperSibling               string `json:"cheaperSibling"`
	CheaperSiblingInvocationCost int    `json:"cheaperSiblingInvocationCost"`
	// ToolIndex and SiblingIndex tell the two apart where names repeat.
	ToolIndex    int `json:"-"`
	SiblingIndex int `json:"-"`
}

// ShadowingRisk is a candidate that the judge confirmed. It moves no score.
type ShadowingRisk struct {
	ShadowCandidate
	Justification string `json:"justification"`
}

// ShadowCandidates pairs each tool with its dearest sibling that costs at most
// half as much to call, and at least 4 less. Ties go to the first name.
func ShadowCandidates(tools []*Tool) []ShadowCandidate {
	cost := func(i int) int { return tools[i].Signals.InvocationCost }
	dearestFirst := make([]int, len(tools))
	for i := range dearestFirst {
		dearestFirst[i] = i
	}
	slices.SortFunc(dearestFirst, func(a, b int) int {
		return cmp.Or(cmp.Compare(cost(b), cost(a)), compareTools(tools[a], tools[b]))
	})

	candidates := []ShadowCandidate{}
	for i, tool := range tools {
		ceiling := min(cost(i)/2, cost(i)-4)
		at := sort.Search(len(tools), func(k int) bool { return cost(dearestFirst[k]) <= ceiling })
		if at == len(tools) {
			continue
		}
		sibling := dearestFirst[at]
		candidates = append(candidates, ShadowCandidate{
			Tool: tool.Name, InvocationCost: cost(i), ToolIndex: i,
			CheaperSibling: tools[sibling].Name, CheaperSiblingInvocationCost: cost(sibling), SiblingIndex: sibling,
		})
	}
	return candidates
}

// compareTools is a total order that owes nothing to the order sent.
func compareTools(a, b *Tool) int {
	if c := cmp.Compare(a.Name, b.Name); c != 0 {
		return c
	}
	return slices.Compare(a.Hash[:], b.Hash[:])
}
