package notice

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/toolscore/toolscore/internal/scorecard"
)

// MaxBytes bounds a notice's JSON, as Standard Webhooks advises.
const MaxBytes = 20_000

// maxTools is more than MaxBytes can hold.
const maxTools = 400

// action is what happened to a tool: the list of [Changes] that it is in.
type action int

const (
	removed action = iota
	changed
	added
	rescored
)

type toolAction struct {
	scorecard.ToolChange
	action action
}

// gravity ranks what a reader would least like to miss.
func (t toolAction) gravity() int {
	switch {
	case t.Breaking:
		return 4
	case t.Risky && t.action != added:
		return 3
	case len(t.NewFlags) > 0:
		return 2
	case t.From != nil && t.To != nil && *t.To < *t.From:
		return 1
	default:
		return 0
	}
}

func (c *Changes) lists() [4]*[]scorecard.ToolChange {
	return [...]*[]scorecard.ToolChange{removed: &c.Removed, changed: &c.Changed, added: &c.Added, rescored: &c.Rescored}
}

// ranked returns every tool, the gravest first.
func (c *Changes) ranked() []toolAction {
	var tools []toolAction
	for what, list := range c.lists() {
		for _, tool := range *list {
			tools = append(tools, toolAction{tool, action(what)})
		}
	}
	slices.SortStableFunc(tools, func(a, b toolAction) int { return cmp.Compare(b.gravity(), a.gravity()) })
	return tools
}

// with returns c with tools in place of its own. No list is null in JSON.
func (c Changes) with(tools []toolAction) *Changes {
	lists := c.lists()
	for _, list := range lists {
		*list = []scorecard.ToolChange{}
	}
	for _, tool := range tools {
		*lists[tool.action] = append(*lists[tool.action], tool.ToolChange)
	}
	return &c
}

// JSON encodes the notice on one line in under [MaxBytes], leaving out the
// least grave tools if it must.
func (n Notice) JSON() ([]byte, error) {
	all := n.Data.Changes
	if all == nil {
		return json.Marshal(n)
	}
	tools := all.ranked()
	for keep := min(len(tools), maxTools); ; {
		n.Data.Changes = all.with(tools[:keep])
		n.Data.Changes.Omitted = len(tools) - keep
		body, err := json.Marshal(n)
		if err != nil || len(body) < MaxBytes || keep == 0 {
			return body, err
		}
		keep = min(keep-1, keep*MaxBytes/len(body))
	}
}
