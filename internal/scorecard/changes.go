package scorecard

import (
	"cmp"
	"iter"
	"slices"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/diff"
)

// A summary is stored with every scorecard and event, so it is kept small. The
// whole diff can be worked out again from the two captures.
const (
	maxNotes       = 3
	maxNoteLength  = 200
	maxNameDisplay = 128
)

// Changes sums up the step from one scorecard to the next.
type Changes struct {
	Added   []ToolChange `json:"added"`
	Removed []ToolChange `json:"removed"`
	Changed []ToolChange `json:"changed"`
	// Rescored has the tools whose definition stayed the same while their
	// score moved or they gained a flag.
	Rescored []ToolChange `json:"rescored,omitempty"`
	// Instructions is true when the server's instructions changed.
	Instructions bool `json:"instructions"`
	Breaking     bool `json:"breaking"`
	Risky        bool `json:"risky"`
}

// ToolChange is what happened to one tool. Its text is one line each, with no
// control characters.
type ToolChange struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	// From and To are nil where the tool is absent or unscored.
	From     *scorer.Score `json:"from"`
	To       *scorer.Score `json:"to"`
	NewFlags []scorer.Flag `json:"newFlags,omitempty"`
	Breaking bool          `json:"breaking,omitempty"`
	Risky    bool          `json:"risky,omitempty"`
	// Notes describe the first few changes, the gravest first, and More counts
	// the rest.
	Notes []string `json:"notes,omitempty"`
	More  int      `json:"more,omitempty"`
}

// Tools yields every tool that the changes name.
func (c *Changes) Tools() iter.Seq[ToolChange] {
	return slices.Values(slices.Concat(c.Added, c.Removed, c.Changed, c.Rescored))
}

// summarize compares two cards. before is nil for a server's first.
func summarize(before, after *Card) Changes {
	first := before == nil
	if first {
		before = &Card{Capture: &Capture{List: &scorer.List{Instructions: after.Capture.List.Instructions}}}
	}
	d := diff.Compare(before.Capture.List, after.Capture.List)
	named := map[int]bool{}
	describe := func(tools []diff.Tool) []ToolChange {
		changes := make([]ToolChange, len(tools))
		for i, tool := range tools {
			changes[i] = toolChange(before.toolAt(tool.OldIndex), after.toolAt(tool.NewIndex))
			changes[i].Breaking, changes[i].Risky = tool.Breaking(), tool.Risky() && !first
			if tool.OldIndex >= 0 && tool.NewIndex >= 0 {
				changes[i].Notes, changes[i].More = notes(tool.Changes)
			}
			named[tool.NewIndex] = true
		}
		return changes
	}
	c := Changes{
		Added: describe(d.Added), Removed: describe(d.Removed), Changed: describe(d.Changed),
		Instructions: len(d.Server) > 0, Breaking: d.Breaking(), Risky: d.Risky() && !first,
	}

	earlier := make(map[scorer.Hash]*Tool, len(before.Tools))
	for i := range before.Tools {
		earlier[before.Tools[i].Definition.Hash] = &before.Tools[i]
	}
	for i := range after.Tools {
		if tool := &after.Tools[i]; !named[i] && tool.Report != nil {
			change := toolChange(earlier[tool.Definition.Hash], tool)
			if change.From == nil || *change.From != *change.To || len(change.NewFlags) > 0 {
				c.Rescored = append(c.Rescored, change)
			}
		}
	}
	return c
}

func (c *Card) toolAt(index int) *Tool {
	if index < 0 {
		return nil
	}
	return &c.Tools[index]
}

func toolChange(before, after *Tool) ToolChange {
	tool, had := cmp.Or(after, before), before.Flags()
	return ToolChange{
		Name:     plain.Cut(plain.Line(tool.Definition.Name), maxNameDisplay),
		Address:  tool.Address,
		From:     before.Score(),
		To:       after.Score(),
		NewFlags: slices.DeleteFunc(after.Flags(), func(f scorer.Flag) bool { return slices.Contains(had, f) }),
	}
}

// Flags returns the tool's own flags and those that it owes to its siblings.
func (t *Tool) Flags() []scorer.Flag {
	if t == nil || t.Report == nil {
		return nil
	}
	return slices.Concat(t.Report.Flags, t.Report.ServerFlags)
}

func notes(changes []diff.Change) (first []string, more int) {
	gravity := func(c diff.Change) int {
		switch {
		case c.Risky && c.Kind == diff.HintChanged:
			return 3
		case c.Breaking:
			return 2
		case c.Risky:
			return 1
		default:
			return 0
		}
	}
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, func(a, b diff.Change) int { return gravity(b) - gravity(a) })
	for _, change := range changes[:min(len(changes), maxNotes)] {
		first = append(first, plain.Cut(change.Message, maxNoteLength))
	}
	return first, len(changes) - len(first)
}
