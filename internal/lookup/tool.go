package lookup

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/toolscore/toolscore/internal/scorecard"
)

// maxToolHistory is how far back a tool's own history goes.
const maxToolHistory = 50

// Tool is one tool of a server, present or removed.
type Tool struct {
	*scorecard.Tool
	// Card is the current scorecard or, for a removed tool, the last that had it.
	Card *scorecard.Card
	// RemovedAt is nil for a tool that the server still lists.
	RemovedAt *time.Time
	// History is newest first.
	History []ToolEntry
}

// ToolEntry is what one scorecard did to one tool.
type ToolEntry struct {
	At    time.Time       `json:"at"`
	Cause scorecard.Cause `json:"cause"`
	Judge string          `json:"judge"`
	// Change is added, removed, changed or rescored.
	Change            string `json:"change"`
	CaptureID         int64  `json:"captureId"`
	PreviousCaptureID *int64 `json:"previousCaptureId"`
	scorecard.ToolChange
}

// Tool finds a server's tool by its address or exact name.
func (r *Reader) Tool(ctx context.Context, server *Server, address string) (*Tool, error) {
	card, err := r.Current(ctx, server)
	if err != nil {
		return nil, err
	}
	address = scorecard.Address(address)
	page, err := r.history(ctx, server, address, "", maxToolHistory)
	if err != nil {
		return nil, err
	}
	tool := &Tool{Card: card, History: toolEntries(page.Entries, address)}
	if card != nil {
		tool.Tool = card.Tool(address)
	}
	if tool.Tool == nil && len(tool.History) > 0 {
		if err := r.recall(ctx, server, tool); err != nil {
			return nil, err
		}
	}
	if tool.Tool == nil {
		return nil, fmt.Errorf("tool %s of %s: %w", address, server.Listing.Name, ErrNotFound)
	}
	return tool, nil
}

// recall fills in a tool that is gone from the last capture that had it.
func (r *Reader) recall(ctx context.Context, server *Server, tool *Tool) (err error) {
	last := tool.History[0]
	captureID := &last.CaptureID // it went when the listing moved to another source
	if last.Change == "removed" {
		captureID = last.PreviousCaptureID
	}
	if captureID == nil {
		return nil // retention has taken that capture
	}
	if tool.Card, err = r.AtCapture(ctx, server, *captureID); err != nil {
		return err
	}
	tool.Tool, tool.RemovedAt = tool.Card.Tool(last.Address), &last.At
	return nil
}

func toolEntries(entries []scorecard.Entry, address string) []ToolEntry {
	result := []ToolEntry{}
	for _, e := range entries {
		add := func(change string, tools []scorecard.ToolChange) {
			if i := slices.IndexFunc(tools, func(t scorecard.ToolChange) bool { return t.Address == address }); i >= 0 {
				result = append(result, ToolEntry{e.At, e.Cause, e.Judge, change, e.CaptureID, e.PreviousCaptureID, tools[i]})
			}
		}
		add("added", e.Changes.Added)
		add("changed", e.Changes.Changed)
		add("rescored", e.Changes.Rescored)
		add("removed", e.Changes.Removed)
	}
	return result
}
