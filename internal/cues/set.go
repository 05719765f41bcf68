package cues

import (
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// SetCue is something that can be counted in a set of tools.
type SetCue int

// The cues of a set. Those called a share are percents of the tools.
const (
	Tools SetCue = iota
	Undescribed
	Wordy

	Duplicates
	Twins
	TwinShare
	Lookalikes
	SameObject
	NestedNames
	BareNames
	CrossReferences

	OffStyle
	OffStyleShare
	OddNames
	OffOrder
	OffOrderShare
	Verbless
	OffPrefix
	MixedVerbs
	OneWordShare

	Operations
	Readers
	Writers
	Finders
	OpenEnded
	FullCycles
	NoUpdate
	NoDelete
	WriteOnly
	NoFinder
	Producers
	InputWidth

	// SetCount is how many cues of a set there are.
	SetCount
)

// SetCounts holds how much of each cue a set has.
type SetCounts [SetCount]int

// Scale returns the cue's name and steps.
func (c SetCue) Scale() Scale { return setScales[c] }

var setScales = [SetCount]Scale{
	Tools:       scale("tools", 2, 3, 4, 5, 7, 10, 13, 16, 18, 21, 26, 35, 50),
	Undescribed: scale("share undescribed", 1, 50),
	Wordy:       scale("mean description bytes", 40, 80, 160, 400, 1000),

	Duplicates:      scale("duplicates", 1, 3),
	Twins:           scale("near twins", 1, 3, 5, 9),
	TwinShare:       scale("share near twins", 15, 35, 60),
	Lookalikes:      scale("lookalikes", 1, 3, 6, 12),
	SameObject:      scale("same job and object", 1, 3),
	NestedNames:     scale("name within a name", 1, 3, 6),
	BareNames:       scale("catch-all names", 1, 2),
	CrossReferences: scale("share naming a sibling", 10, 40),

	OffStyle:      scale("names in another case", 1, 2),
	OffStyleShare: scale("share in another case", 15, 30),
	OddNames:      scale("odd names", 1),
	OffOrder:      scale("names in another order", 1, 2, 4),
	OffOrderShare: scale("share in another order", 10, 20, 30, 45),
	Verbless:      scale("share with no verb", 1, 25, 50, 100),
	OffPrefix:     scale("names without the prefix", 1),
	MixedVerbs:    scale("synonymous verbs", 1, 2),
	OneWordShare:  scale("share of one word", 1, 30, 100),

	Operations: scale("kinds of operation", 2, 3, 4, 5, 6),
	Readers:    scale("share reading", 1, 50, 100),
	Writers:    scale("writing tools", 1, 3, 6),
	Finders:    scale("list or search tools", 1, 3),
	OpenEnded:  scale("open-ended tools", 1),
	FullCycles: scale("full life cycles", 1, 2),
	NoUpdate:   scale("creates but never updates", 1),
	NoDelete:   scale("creates but never deletes", 1),
	WriteOnly:  scale("writes but never reads", 1),
	NoFinder:   scale("needs IDs but lists none", 1),
	Producers:  scale("share producing", 50),
	InputWidth: scale("mean parameters", 1, 2, 4, 8),
}

// SetReading is everything that was found in a set of tools.
type SetReading struct {
	Counts SetCounts
	// Examples has the first tool that fired a cue, and the one it was compared with.
	Examples [SetCount][2]string
	// Style is the case that most names are in, as in "snake_case", and Order
	// where most have their verb. OtherOrder is that of the first name that differs.
	Style, Order, OtherOrder string
	// Jobs are the kinds of operation that the names show, as in "list".
	Jobs []string

	members []member
}

// member is what is compared of one tool.
type member struct {
	tool  *scorer.Tool
	words []string
	verb  string
	// verbAt is the verb's place after any prefix that the server's names share, or -1.
	verbAt int
	job    job
	// object has the name's other words, and lead those of the description's
	// opening. Both are sorted sets.
	object, lead []prose.Stem
}

// ReadSet finds the cues of a set whose tools are sorted by name.
func ReadSet(tools []*scorer.Tool) *SetReading {
	r := &SetReading{members: make([]member, len(tools))}
	if r.Counts[Tools] = len(tools); len(tools) == 0 {
		return r
	}
	undescribed, size, params := 0, 0, 0
	for i, tool := range tools {
		r.members[i] = member{tool: tool, words: prose.SplitName(tool.Name)}
		if strings.TrimSpace(tool.Description) == "" {
			undescribed++
			r.example(Undescribed, tool.Name, "")
		}
		size += min(len(tool.Description), 2000)
		params += tool.Signals.ParamCount
	}
	r.Counts[Undescribed], r.Counts[Wordy], r.Counts[InputWidth] = r.share(undescribed), size/len(tools), params/len(tools)
	r.readNames()
	r.readOverlap()
	r.readLifeCycle()
	return r
}

// share is n as a percent of the tools, and at least 1 unless n is 0.
func (r *SetReading) share(n int) int { return max(min(1, n), 100*n/len(r.members)) }

func (r *SetReading) fire(cue SetCue, name, other string) {
	r.Counts[cue]++
	r.example(cue, name, other)
}

func (r *SetReading) example(cue SetCue, name, other string) {
	if r.Examples[cue] == [2]string{} {
		r.Examples[cue] = [2]string{name, other}
	}
}
