// Package diff says what changed between two tool lists, and whether it matters.
//
// A list is a multiset: order is no change, and tools that share a name are
// all accounted for. Any other difference in a tool, or in the server's
// instructions, yields at least one [Change].
package diff

import (
	"encoding/json"
	"iter"
	"slices"

	"github.com/toolscore/toolscore/scorer"
)

// Diff is the difference between two tool lists. Its lists of tools are sorted
// by name, and none of its lists is nil.
type Diff struct {
	Added   []Tool `json:"added"`
	Removed []Tool `json:"removed"`
	Changed []Tool `json:"changed"`
	// Unchanged counts the tools that are the same in both lists.
	Unchanged int `json:"unchanged"`
	// Server has the changes outside the tools, that is, to the instructions.
	Server []Change `json:"server"`
	// Score is the server's overall score, once [Diff.SetScores] has run.
	Score Scores `json:"score,omitzero"`
}

// Tool is a tool that was added, removed or changed.
type Tool struct {
	Name string `json:"name"`
	// OldIndex and NewIndex are its places in the two lists, or -1 where it is absent.
	OldIndex int `json:"oldIndex"`
	NewIndex int `json:"newIndex"`
	// OldHash and NewHash are its inputHash in the two lists. Where they are
	// equal, the change is outside what the rubric reads.
	OldHash string `json:"oldHash,omitempty"`
	NewHash string `json:"newHash,omitempty"`
	// Changes is never empty. An added or removed tool has just one.
	Changes []Change `json:"changes"`
	// Score and Dimensions are filled in by [Diff.SetScores]. Dimensions has
	// only those that moved.
	Score      Scores           `json:"score,omitzero"`
	Dimensions []DimensionScore `json:"dimensions,omitempty"`
}

// Change is one difference.
type Change struct {
	Kind Kind `json:"kind"`
	// Pointer is a JSON pointer into the new tool, or into the old one for
	// something that is gone. It is empty for a whole tool, and
	// "/instructions" for the server's instructions.
	Pointer string `json:"pointer"`
	// Old and New are the values, or nil where there is none. A whole tool is
	// not repeated here: use its index.
	Old json.RawMessage `json:"old,omitempty"`
	New json.RawMessage `json:"new,omitempty"`
	// Message is a sentence of plain text on one line, with no control characters.
	Message string `json:"message"`
	// Breaking means that a call that used to work may now fail, or that its
	// result may no longer be understood.
	Breaking bool `json:"breaking"`
	// Risky means that someone who approved the old list should look again:
	// there is a new tool, a tool may do more harm, or text that the model
	// reads is new or rewritten. It is independent of Breaking.
	Risky bool `json:"risky"`
}

// Kind sorts changes. More kinds may be added.
type Kind string

// The kinds of change. The parameter kinds also cover nested properties and
// the fields of an output schema; the pointer tells them apart.
const (
	ToolAdded   Kind = "tool-added"
	ToolRemoved Kind = "tool-removed"
	// TextChanged is a description, a title or the server's instructions.
	TextChanged Kind = "text-changed"
	// HintChanged is one of the four annotation hints.
	HintChanged       Kind = "hint-changed"
	ParameterAdded    Kind = "parameter-added"
	ParameterRemoved  Kind = "parameter-removed"
	ParameterRequired Kind = "parameter-required"
	ParameterOptional Kind = "parameter-optional"
	// TypeChanged is a type, or an alternative of a union.
	TypeChanged Kind = "type-changed"
	// EnumChanged is an enum or a const.
	EnumChanged Kind = "enum-changed"
	// ConstraintChanged is a bound, a pattern or another condition on a value.
	ConstraintChanged Kind = "constraint-changed"
	DefaultChanged    Kind = "default-changed"
	// SchemaChanged is anything else in an input or output schema.
	SchemaChanged Kind = "schema-changed"
	// FieldChanged is anything else in a tool, such as icons or _meta.
	FieldChanged Kind = "field-changed"
)

// Compare returns what changed from before to after. A nil list is an empty one.
func Compare(before, after *scorer.List) *Diff {
	if before == nil {
		before = &scorer.List{}
	}
	if after == nil {
		after = &scorer.List{}
	}
	d := &Diff{Added: []Tool{}, Removed: []Tool{}, Changed: []Tool{}, Server: []Change{}}
	if before.Instructions != after.Instructions {
		d.Server = append(d.Server, instructionsChange(before.Instructions, after.Instructions))
	}
	for _, p := range match(before.Tools, after.Tools) {
		switch {
		case p.before == nil:
			d.Added = append(d.Added, p.tool(Change{Kind: ToolAdded, Message: "The tool was added.", Risky: true}))
		case p.after == nil:
			d.Removed = append(d.Removed, p.tool(Change{Kind: ToolRemoved, Message: "The tool was removed.", Breaking: true}))
		default:
			d.Changed = append(d.Changed, p.tool(compareTools(p.before.Tool, p.after.Tool)...))
		}
	}
	d.Unchanged = len(after.Tools) - len(d.Added) - len(d.Changed)
	return d
}

// All yields every change with its tool: the server's own, for which the tool
// is nil, then those of the removed, added and changed tools.
func (d *Diff) All() iter.Seq2[*Tool, Change] {
	return func(yield func(*Tool, Change) bool) {
		for _, c := range d.Server {
			if !yield(nil, c) {
				return
			}
		}
		for _, tools := range [][]Tool{d.Removed, d.Added, d.Changed} {
			for i := range tools {
				for _, c := range tools[i].Changes {
					if !yield(&tools[i], c) {
						return
					}
				}
			}
		}
	}
}

// Empty reports whether the two lists are the same.
func (d *Diff) Empty() bool {
	return len(d.Added)+len(d.Removed)+len(d.Changed)+len(d.Server) == 0
}

// Breaking reports whether any change is breaking.
func (d *Diff) Breaking() bool { return d.has(isBreaking) }

// Risky reports whether any change is risky.
func (d *Diff) Risky() bool { return d.has(isRisky) }

func (d *Diff) has(test func(Change) bool) bool {
	for _, c := range d.All() {
		if test(c) {
			return true
		}
	}
	return false
}

// Breaking reports whether any of the tool's changes is breaking.
func (t Tool) Breaking() bool { return slices.ContainsFunc(t.Changes, isBreaking) }

// Risky reports whether any of the tool's changes is risky.
func (t Tool) Risky() bool { return slices.ContainsFunc(t.Changes, isRisky) }

func isBreaking(c Change) bool { return c.Breaking }

func isRisky(c Change) bool { return c.Risky }

// Text returns the two sides of a change to text, ready for [Words]. A side
// that is absent, or not a string, is empty.
func (c Change) Text() (before, after string) {
	_ = json.Unmarshal(c.Old, &before)
	_ = json.Unmarshal(c.New, &after)
	return before, after
}
