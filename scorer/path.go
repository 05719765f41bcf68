package scorer

import (
	"cmp"
	"slices"
)

// TierPath is the fewest fixes that would lift a server into the next tier.
// Gains are the judge's expectation, not a measurement of rewritten text.
type TierPath struct {
	Tier Tier `json:"tier"`
	// Reachable is false when every suggested fix together falls short. Steps
	// then has them all.
	Reachable bool `json:"reachable"`
	// OverallScore is the server's score after all the steps.
	OverallScore Score `json:"overallScore"`
	// Steps has the weakest tool first.
	Steps []TierStep `json:"steps"`
}

// TierStep is the work on one tool.
type TierStep struct {
	Tool      string    `json:"tool"`
	InputHash string    `json:"inputHash"`
	From      Score     `json:"from"`
	To        Score     `json:"to"`
	Fixes     []TierFix `json:"fixes"`
	// OverallScore is the server's score after this step and those before it.
	OverallScore Score `json:"overallScore"`
}

// TierFix is one change to a tool, and what it adds to the tool's score.
type TierFix struct {
	Dimension Dimension `json:"dimension"`
	Fix       string    `json:"fix"`
	Gain      Score     `json:"gain"`
}

// ladder is a tool's fixes, best first, with its score after each.
type ladder struct {
	tool  *ToolReport
	fixes []Dimension
	// scores[k] is the tool's score after its first k fixes.
	scores []Score
}

func ladderOf(tool *ToolReport) ladder {
	gain := func(d Dimension) int {
		v := tool.Justifications.At(d)
		if v.Fix == "" || v.Score == 5 {
			return 0
		}
		return max(0, min(5, cmp.Or(v.FixScore, v.Score+1))-v.Score)
	}
	all := Dimensions()
	fixes := slices.DeleteFunc(all[:], func(d Dimension) bool { return gain(d) == 0 })
	slices.SortStableFunc(fixes, func(a, b Dimension) int { return gain(b)*b.Weight() - gain(a)*a.Weight() })

	l := ladder{tool: tool, fixes: fixes, scores: append(make([]Score, 0, len(fixes)+1), tool.TDQS)}
	scores := tool.Scores
	for _, d := range fixes {
		*scores.At(d) += gain(d)
		l.scores = append(l.scores, TDQS(scores))
	}
	return l
}

// planner searches for how many rungs of each ladder to climb.
type planner struct {
	ladders []ladder
	// rungs lists every fix of every tool, largest gain first.
	rungs     []rung
	coherence Score
	target    Score
}

type rung struct {
	ladder, height int
	gain           Score
}

func pathToNextTier(tools []ToolReport, score *ServerScore) *TierPath {
	rank := slices.Index(Tiers(), score.OverallTier)
	if rank < 1 || len(tools) == 0 {
		return nil
	}
	tier := Tiers()[rank-1]
	p := newPlanner(tools, score.CoherenceScore, tier.Floor())

	// The minimum carries 40%, so fixing one tool only exposes the next. Try
	// every floor: lift all tools to it, then add the largest gains.
	var best []int
	fewest := len(p.rungs) + 1
	for floor := score.MinTDQS; floor <= MaxScore; floor++ {
		heights, count, ok := p.liftTo(floor)
		if !ok || count >= fewest {
			break
		}
		if count, ok = p.topUp(heights, count, floor); ok && count < fewest {
			best, fewest = heights, count
		}
	}
	if best == nil {
		for _, l := range p.ladders {
			best = append(best, len(l.fixes))
		}
	}
	return p.path(tier, best)
}

func newPlanner(tools []ToolReport, coherence, target Score) *planner {
	p := &planner{coherence: coherence, target: target, ladders: make([]ladder, len(tools))}
	for i := range tools {
		p.ladders[i] = ladderOf(&tools[i])
	}
	slices.SortFunc(p.ladders, func(a, b ladder) int {
		return cmp.Or(cmp.Compare(a.tool.TDQS, b.tool.TDQS),
			cmp.Compare(a.tool.Name, b.tool.Name),
			cmp.Compare(a.tool.ContextSignals.InputHash, b.tool.ContextSignals.InputHash))
	})
	for i, l := range p.ladders {
		ceiling := MaxScore // rounding must not put a later rung before an earlier one
		for height := 1; height < len(l.scores); height++ {
			ceiling = min(ceiling, l.scores[height]-l.scores[height-1])
			p.rungs = append(p.rungs, rung{i, height, ceiling})
		}
	}
	slices.SortFunc(p.rungs, func(a, b rung) int {
		return cmp.Or(cmp.Compare(b.gain, a.gain), a.ladder-b.ladder, a.height-b.height)
	})
	return p
}

// liftTo takes the fewest fixes that bring every tool to floor.
func (p *planner) liftTo(floor Score) (heights []int, count int, ok bool) {
	heights = make([]int, len(p.ladders))
	for i, l := range p.ladders {
		if heights[i] = slices.IndexFunc(l.scores, func(s Score) bool { return s >= floor }); heights[i] < 0 {
			return nil, 0, false
		}
		count += heights[i]
	}
	return heights, count, true
}

// topUp adds the largest remaining fixes to heights until the target is met.
func (p *planner) topUp(heights []int, count int, floor Score) (int, bool) {
	var sum Score
	for i, l := range p.ladders {
		sum += l.scores[heights[i]]
	}
	for _, r := range p.rungs {
		if p.overall(sum, floor) >= p.target {
			break
		}
		if scores := p.ladders[r.ladder].scores; r.height > heights[r.ladder] {
			sum += scores[r.height] - scores[r.height-1]
			heights[r.ladder] = r.height
			count++
		}
	}
	return count, p.overall(sum, floor) >= p.target
}

func (p *planner) overall(sum, lowest Score) Score {
	return overallScore(qualityScore(sum, lowest, len(p.ladders)), p.coherence)
}

func (p *planner) path(tier Tier, heights []int) *TierPath {
	path := &TierPath{Tier: tier, Steps: []TierStep{}}
	var sum Score
	for _, l := range p.ladders {
		sum += l.tool.TDQS
	}
	lowestDone := MaxScore
	for i, l := range p.ladders {
		to := l.scores[heights[i]]
		sum += to - l.tool.TDQS
		lowestDone = min(lowestDone, to)
		lowest := lowestDone
		if i+1 < len(p.ladders) {
			lowest = min(lowest, p.ladders[i+1].tool.TDQS)
		}
		path.OverallScore = p.overall(sum, lowest)
		if heights[i] == 0 {
			continue
		}
		step := TierStep{
			Tool: l.tool.Name, InputHash: l.tool.ContextSignals.InputHash,
			From: l.tool.TDQS, To: to, OverallScore: path.OverallScore,
		}
		for k, d := range l.fixes[:heights[i]] {
			step.Fixes = append(step.Fixes, TierFix{d, l.tool.Justifications.At(d).Fix, l.scores[k+1] - l.scores[k]})
		}
		path.Steps = append(path.Steps, step)
	}
	path.Reachable = path.OverallScore >= p.target
	return path
}
