package db

import (
	"context"
	"strings"

	"github.com/toolscore/toolscore/internal/search/terms"
	"github.com/toolscore/toolscore/scorer"
)

// IndexListings brings the search rows of a source's listings up to date, and
// tells every process's badges of the change.
func (q *Queries) IndexListings(ctx context.Context, sourceID int64) error {
	rows, err := q.ListingsToIndex(ctx, sourceID)
	if err != nil {
		return err
	}
	for _, row := range rows {
		// A submitted URL stays out until it has answered as an MCP server.
		if row.Listing.State.Public() && (row.Answered || row.Listing.Origin != OriginURL) {
			err = q.indexListing(ctx, row)
		} else {
			err = q.UnindexListing(ctx, row.Listing.ID)
		}
		if err != nil {
			return err
		}
	}
	return q.AnnounceListings(ctx, sourceID)
}

func (q *Queries) indexListing(ctx context.Context, row ListingsToIndexRow) error {
	l, doc := row.Listing, terms.NewDocument()
	namespace, name, _ := strings.Cut(l.Name, "/")
	for _, text := range []string{name, l.Title, row.ServerTitle} {
		doc.AddExact(text)
		doc.AddText(terms.Name, text)
	}
	doc.AddExact(l.Name)
	// Most of the official registry is under io.github, which says nothing of a server.
	if l.Origin == OriginSync {
		doc.AddText(terms.Name, strings.TrimPrefix(namespace, "io.github."))
	}
	doc.AddText(terms.About, l.Description)
	doc.AddText(terms.Body, namespace)
	doc.Add(row.Terms...)
	doc.Add(terms.Status.Label(string(row.Status)))

	aspects := []int{}
	if score := row.ServerScore; score != nil {
		doc.Add(terms.Tier.Label(string(score.OverallTier)))
		for _, aspect := range scorer.Aspects() {
			aspects = append(aspects, score.CoherenceJustifications.At(aspect).Score)
		}
	}
	if err := q.SaveVocabulary(ctx, doc.Vocabulary); err != nil {
		return err
	}
	return q.IndexListing(ctx, IndexListingParams{
		ListingID: l.ID, SourceID: l.SourceID, Name: l.Name, Ranked: l.Ranked(), Status: row.Status, Score: row.Score,
		Gain: row.Gain, ToolCount: row.ToolCount, Tokens: row.Tokens, ChangedAt: row.ChangedAt, Cause: row.Cause,
		Aspects: aspects, Terms: doc.Terms(),
	})
}

// SaveVocabulary adds the words that are new.
func (q *Queries) SaveVocabulary(ctx context.Context, vocabulary terms.Vocabulary) error {
	var words, stems []string
	for word, stem := range vocabulary {
		words, stems = append(words, word), append(stems, stem)
	}
	return q.SaveWords(ctx, words, stems)
}
