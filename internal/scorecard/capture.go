// Package scorecard is the registry's record of a server at one moment: a
// capture of its tools, their scores, and what changed since the moment before.
package scorecard

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/scorer"
)

// Capture is a tool list as the registry keeps it.
type Capture struct {
	// ID and SourceID are zero until the capture is saved.
	ID, SourceID  int64
	At            time.Time
	ServerVersion string
	List          *scorer.List
	// Addresses has the URL segment of each tool of List, before escaping.
	Addresses []string
	// Digest covers the whole tools and the instructions, and InputDigest only
	// what is scored. Neither depends on the order of tools or keys.
	Digest, InputDigest []byte

	toolDigests []scorer.Hash
}

// NewCapture prepares list for comparing and saving.
func NewCapture(list *scorer.List, at time.Time, serverVersion string) *Capture {
	digests, hashes := make([]scorer.Hash, len(list.Tools)), make([]scorer.Hash, len(list.Tools))
	for i, tool := range list.Tools {
		digests[i], hashes[i] = tool.Digest(), tool.Hash
	}
	return &Capture{
		At:            at,
		ServerVersion: serverVersion,
		List:          list,
		Addresses:     addresses(list.Tools, digests),
		Digest:        digestOf(digests, list.Instructions),
		InputDigest:   digestOf(hashes, ""),
		toolDigests:   digests,
	}
}

func digestOf(members []scorer.Hash, text string) []byte {
	h := sha256.New()
	fmt.Fprintln(h, len(members))
	for _, member := range slices.SortedFunc(slices.Values(members), compareHashes) {
		h.Write(member[:])
	}
	h.Write([]byte(text))
	return h.Sum(nil)
}

func compareHashes(a, b scorer.Hash) int { return slices.Compare(a[:], b[:]) }

// Save stores a capture made by [NewCapture] as the source's current one.
func (c *Capture) Save(ctx context.Context, tx *db.Tx, sourceID int64) (err error) {
	var tools db.SaveToolsParams
	for i, tool := range c.List.Tools {
		tools.Digests = append(tools.Digests, c.toolDigests[i][:])
		tools.InputHashes = append(tools.InputHashes, tool.Hash[:])
		tools.Definitions = append(tools.Definitions, tool.Raw)
	}
	if err := tx.SaveTools(ctx, tools); err != nil {
		return fmt.Errorf("save tools: %w", err)
	}
	c.SourceID = sourceID
	c.ID, err = tx.CreateCapture(ctx, db.CreateCaptureParams{
		SourceID: sourceID, At: c.At, Digest: c.Digest, InputDigest: c.InputDigest,
		Instructions: []byte(c.List.Instructions), ServerVersion: c.ServerVersion, Skipped: c.List.Skipped,
	})
	if err != nil {
		return fmt.Errorf("save capture: %w", err)
	}
	members := db.SaveCaptureToolsParams{CaptureID: c.ID, Addresses: c.Addresses, Digests: tools.Digests}
	if err := tx.SaveCaptureTools(ctx, members); err != nil {
		return fmt.Errorf("save capture: %w", err)
	}
	return tx.SetSourceCapture(ctx, c.ID, sourceID)
}

// LoadCapture reads a capture back.
func LoadCapture(ctx context.Context, q *db.Queries, id int64) (*Capture, error) {
	row, err := q.GetCapture(ctx, id)
	members, membersErr := q.CaptureTools(ctx, id)
	if err := cmp.Or(err, membersErr); err != nil {
		return nil, fmt.Errorf("load capture %d: %w", id, err)
	}
	c := &Capture{
		ID: id, SourceID: row.SourceID, At: row.At, ServerVersion: row.ServerVersion,
		Digest: row.Digest, InputDigest: row.InputDigest,
		List: &scorer.List{Instructions: string(row.Instructions), Skipped: row.Skipped},
	}
	for _, member := range members {
		tool, err := scorer.ParseTool(member.Definition)
		if err != nil {
			return nil, fmt.Errorf("load capture %d: tool %s: %w", id, member.Address, err)
		}
		c.List.Tools = append(c.List.Tools, tool)
		c.Addresses = append(c.Addresses, member.Address)
	}
	return c, nil
}

// Judgements returns what judge has made of the capture's tools so far.
func (c *Capture) Judgements(ctx context.Context, q *db.Queries, judge db.Judge) (map[scorer.Hash]scorer.ToolReport, error) {
	query := db.JudgementsParams{JudgeID: judge.ID, Scope: judge.Scope(c.SourceID)}
	for _, tool := range c.List.Tools {
		query.InputHashes = append(query.InputHashes, tool.Hash[:])
	}
	rows, err := q.Judgements(ctx, query)
	if err != nil {
		return nil, fmt.Errorf("load judgements: %w", err)
	}
	reports := make(map[scorer.Hash]scorer.ToolReport, len(c.List.Tools))
	for _, row := range rows {
		reports[scorer.Hash(row.InputHash)] = row.Report
	}
	return reports, nil
}
