package grade

import (
	"context"
	"fmt"
	"slices"

	c "github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// setFault is something wrong with a set of tools. In its words, %[1]s and
// %[2]s stand for the cue's two examples, %[3]s for the names' usual style, and %[4]s and
// %[5]s for their usual order and the one that differs.
type setFault struct {
	cue         c.SetCue
	says, fix   string
	alsoCleared []c.SetCue
}

var setFaults = scorer.PerAspect[[]setFault]{
	Disambiguation: []setFault{
		{c.Duplicates, "%[1]s and %[2]s share a name or a description.", "Give %[1]s and %[2]s, and any other such pair, their own names and descriptions.", nil},
		{
			c.Twins, "%[1]s and %[2]s read much alike.", "Merge %[1]s and %[2]s, or have each open with what the other does not do. Do the same for other close pairs.",
			[]c.SetCue{c.TwinShare, c.Lookalikes},
		},
		{c.SameObject, "%[1]s and %[2]s are named for the same job.", "Rename %[1]s or %[2]s for what sets it apart.", nil},
		{c.Lookalikes, "%[1]s and %[2]s could be mixed up.", "Reword %[1]s and %[2]s so that each says what sets it apart.", nil},
		{c.BareNames, "%[1]s does not say what it acts on.", "Add its object to the name %[1]s.", nil},
		{c.Undescribed, "%[1]s has no description to tell it apart.", "Describe %[1]s, and every other tool that has no description.", nil},
	},
	Naming: []setFault{
		{c.OffStyle, "Most names are in %[3]s, but %[1]s is not.", "Rename %[1]s, and any others like it, in %[3]s.", []c.SetCue{c.OffStyleShare, c.OddNames}},
		{c.OddNames, "%[1]s has spaces or mixes cases.", "Write every name in one case, such as snake_case.", nil},
		{c.OffPrefix, "%[1]s lacks the prefix %[2]s that most names have.", "Start %[1]s with %[2]s, like the rest.", nil},
		{
			c.OffOrder, "Most names have %[4]s, but %[1]s has %[5]s.", "Give every name a verb and an object in one order, starting with %[1]s.",
			[]c.SetCue{c.OffOrderShare, c.Verbless, c.OneWordShare},
		},
		{c.MixedVerbs, "%[1]s and %[2]s use different verbs for one kind of job.", "Use one verb in %[1]s and %[2]s.", nil},
	},
	ToolCount: []setFault{},
	Completeness: []setFault{
		{c.WriteOnly, "No tool is named for reading back what %[1]s makes.", "Add a tool that lists or gets what %[1]s makes.", nil},
		{c.NoFinder, "%[1]s needs an ID, and no tool is named for finding one.", "Add a list or search tool that yields the ID for %[1]s.", nil},
		{c.NoDelete, "No tool is named for removing what %[1]s makes.", "Add tools to remove, and if need be to change, what %[1]s makes.", []c.SetCue{c.NoUpdate}},
		{c.NoUpdate, "No tool is named for changing what %[1]s makes.", "Add a tool that updates what %[1]s makes.", nil},
	},
}

var aspectTopics = [...]string{"disambiguation", "naming", "tool count", "completeness"}

// JudgeSet grades a server's tools as a whole.
func (j *Judge) JudgeSet(_ context.Context, set scorer.Set) (scorer.SetJudgement, error) {
	r := c.ReadSet(set.Tools)
	judgement := scorer.SetJudgement{Shadows: make([]scorer.ShadowVerdict, len(set.Candidates))}
	var scores [len(aspectTopics)]int
	for i, a := range scorer.Aspects() {
		*judgement.Verdicts.At(a) = setVerdict(r, a, *j.set.At(a))
		scores[i] = judgement.Verdicts.At(a).Score
	}
	s := sheets.Get().(*sheet)
	defer sheets.Put(s)
	judgement.Summary = s.contrast(aspectTopics[:], scores[:])
	for i, candidate := range set.Candidates {
		judgement.Shadows[i] = shadowVerdicts[r.Overlap(candidate.ToolIndex, candidate.SiblingIndex)]
	}
	return judgement, nil
}

var shadowVerdicts = [...]scorer.ShadowVerdict{
	c.OtherJob:         {Justification: "Their names give them different jobs."},
	c.OtherObject:      {Justification: "They act on different things."},
	c.OtherWords:       {Justification: "Their descriptions have little in common."},
	c.SameWords:        {Overlaps: true, Justification: "Their descriptions open with the same words, so an agent will take the one that is easier to call."},
	c.SameJobAndObject: {Overlaps: true, Justification: "Their names and descriptions give them the same job on the same thing, so an agent may take the one that is easier to call."},
}

func setVerdict(r *c.SetReading, a scorer.Aspect, model *ordinal.Table) scorer.Verdict {
	v := scorer.Verdict{Score: model.Score(r.Counts[:])}
	trial := r.Counts
	at := slices.IndexFunc(*setFaults.At(a), func(f setFault) bool { return r.Counts[f.cue] > 0 && r.Examples[f.cue][0] != "" })
	if v.Score == 5 || at < 0 {
		v.Justification, v.Fix = general(r, a, v.Score, &trial)
	} else {
		f := (*setFaults.At(a))[at]
		names := r.Examples[f.cue]
		words := []any{"`" + safeName(names[0]) + "`", "`" + safeName(names[1]) + "`", r.Style, r.Order, r.OtherOrder}
		v.Justification, v.Fix = fmt.Sprintf(f.says, words...), fmt.Sprintf(f.fix, words...)
		for _, cue := range f.alsoCleared {
			trial[cue] = 0
		}
		trial[f.cue] = 0
	}
	if v.Score == 5 {
		v.Fix = ""
	} else {
		v.FixScore = max(v.Score, model.Score(trial[:]))
	}
	return v
}

// general is what can be said when no one tool is at fault. It changes trial
// as its fix would.
func general(r *c.SetReading, a scorer.Aspect, score int, trial *c.SetCounts) (says, fix string) {
	n := r.Counts[c.Tools]
	switch a {
	case scorer.Disambiguation:
		trial[c.CrossReferences] = 100
		fix = "Have each tool name its nearest sibling, and say when to use that one."
		if n == 1 {
			return "One tool cannot be mixed up with another.", "Name the tool for what it acts on."
		} else if score < 5 {
			return "No two tools read alike, but " + plain.Count(n, "tool") + " leave room for a wrong choice.", fix
		}
		return "The tools' names and opening sentences tell them apart.", fix
	case scorer.Naming:
		trial[c.Verbless], trial[c.OneWordShare] = 0, 0
		fix = "Name each tool with a verb and an object, as in list_invoices."
		if r.Counts[c.OffStyle]+r.Counts[c.OffOrder] > 0 {
			return "Most names are in " + r.Style + ", with " + r.Order + ".", fix
		}
		if r.Counts[c.OneWordShare] == 100 {
			return "Every name is a single word.", fix
		} else if r.Counts[c.OneWordShare] > 0 {
			return "The names are in " + r.Style + ", or are single words.", fix
		}
		return "Every name fits one pattern: " + r.Style + ", with " + r.Order + ".", fix
	case scorer.ToolCount:
		trial[c.Tools] = min(12, max(5, n))
		return toolCount(n)
	default:
		trial[c.Tools] = max(n, 4)
		trial[c.Operations]++
		trial[c.Finders]++
		return "Judged from the verbs in the names, which cover " + operations(r) + ".",
			"Walk through the domain's commonest task, and add the step that no tool covers, such as finding, changing or removing."
	}
}

func toolCount(n int) (says, fix string) {
	says = plain.Count(n, "tool")
	switch {
	case n < 3:
		return says + " is thin; 3 to 15 usually cover a domain.", "If the domain has other tasks, give each its own tool. A server with one job can stay as it is."
	case n <= 15:
		return says + ", within the usual 3 to 15.", "Check that each tool earns its place, and that each common task has one."
	}
	return says + " is more than the 3 to 15 that an agent chooses among easily.", "Merge tools that differ only by a filter, or split the server by domain, to come to 15 or fewer."
}

func operations(r *c.SetReading) string {
	if len(r.Jobs) == 0 {
		return "none of the usual life cycle"
	}
	return "these jobs: " + string(appendList(nil, r.Jobs, ""))
}
