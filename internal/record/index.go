package record

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

// These bound the search rows, whatever a server sends.
const (
	maxSummary   = 200
	maxText      = 1000
	maxToolWords = 4000
)

// indexedTool is one row of the tool search, as IndexTools reads it.
type indexedTool struct {
	Address string             `json:"address"`
	Summary string             `json:"summary"`
	TDQS    int                `json:"tdqs"`
	Flags   []scorer.Flag      `json:"flags"`
	Smells  []scorer.Dimension `json:"smells"`
	Rules   []string           `json:"rules"`
	Words   string             `json:"words"`
	Text    string             `json:"text"`
}

// index makes card what search finds of its source.
func index(ctx context.Context, tx *db.Tx, card *scorecard.Card) error {
	sourceID := card.Capture.SourceID
	facets := db.SaveSourceFacetsParams{SourceID: sourceID, Flags: []string{}, Smells: []string{}, Rules: []string{}, Ready: []string{}}
	rows := []indexedTool{}
	var words []string
	for _, tool := range card.Tools {
		if tool.Report == nil {
			continue
		}
		text := plain.Cut(plain.Line(tool.Definition.Description), maxText)
		row := indexedTool{
			Address: tool.Address, Summary: plain.Cut(text, maxSummary), TDQS: int(tool.Report.TDQS),
			Flags: append([]scorer.Flag{}, tool.Flags()...), Smells: tool.Report.Smells, Rules: []string{},
			Words: strings.NewReplacer("_", " ", "-", " ", ".", " ", "/", " ").Replace(tool.Address), Text: text,
		}
		rows, words = append(rows, row), append(words, row.Words)
		facets.Flags, facets.Smells = union(facets.Flags, row.Flags), union(facets.Smells, row.Smells)
	}
	facets.ToolWords = plain.Cut(strings.Join(words, " "), maxToolWords)

	encoded, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	if err := tx.IndexTools(ctx, sourceID, encoded); err != nil {
		return err
	}
	if err := tx.SaveSourceFacets(ctx, facets); err != nil {
		return err
	}
	return tx.IndexListings(ctx, sourceID)
}

func union[T ~string](set []string, more []T) []string {
	for _, member := range more {
		if !slices.Contains(set, string(member)) {
			set = append(set, string(member))
		}
	}
	return set
}
