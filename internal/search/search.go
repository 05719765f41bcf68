// Package search finds servers and tools, ranks them, and sums up the registry.
//
// Matches fall into bands: the exact name, then every word in the name, and so
// on out to words that merely begin like those asked for. Within a band the
// better score comes first. So a page is the next few rows of one band, and no
// query ranks all that it matches.
package search

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/search/terms"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Index answers searches. It is safe for concurrent use.
type Index struct {
	db            *db.DB
	rules         []string
	figures       *summary[Figures]
	distributions *summary[Distributions]
}

// New returns the index of database.
func New(database *db.DB) *Index {
	x := &Index{db: database}
	for _, rule := range lint.Rules() {
		x.rules = append(x.rules, rule.ID)
	}
	x.figures = newSummary(database, x.countFigures)
	x.distributions = newSummary(database, x.countDistributions)
	return x
}

// Page is one page of results.
type Page[T any] struct {
	// Items is never nil.
	Items []T
	// NextCursor is empty on the last page.
	NextCursor string
	// Corrected is the text that was searched for, if it had a typo.
	Corrected string
}

// cursor is the place of a result in the order of a search.
type cursor struct {
	Sort Sort `json:"s"`
	// Loose is true when even known words were taken for typos.
	Loose bool   `json:"l,omitempty"`
	Band  int    `json:"b,omitempty"`
	Key   int64  `json:"k,omitempty"`
	Name  string `json:"n,omitempty"`
	ID    int64  `json:"i,omitempty"`
}

func (c cursor) String() string {
	text, _ := json.Marshal(c) // strings and numbers
	return base64.RawURLEncoding.EncodeToString(text)
}

func parseCursor(text string, sort Sort) (cursor, error) {
	if text == "" {
		return cursor{Sort: sort}, nil
	}
	var c cursor
	data, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || json.Unmarshal(data, &c) != nil || c.Sort != sort || c.Band < 0 || plain.Text(c.Name) != c.Name {
		return c, lookup.ErrBadCursor
	}
	return c, nil
}

// finder is what differs between a search of servers and one of tools.
type finder[T any] struct {
	fields []terms.Field
	// fetch returns the matches that follow after, each with its place.
	fetch func(ctx context.Context, match string, after cursor, limit int) ([]T, []cursor, error)
	// text is what a result shows of itself.
	text func(T) string
}

func (f finder[T]) find(ctx context.Context, x *Index, r request) (Page[T], error) {
	page, err := f.page(ctx, x, r)
	if err == nil && len(page.Items) == 0 && r.Cursor == "" && r.Text != "" && len(r.labels) == 0 {
		// A typo may be a word too, or someone else's typo.
		r.after.Loose = true
		page, err = f.page(ctx, x, r)
	}
	if err != nil {
		return Page[T]{}, fmt.Errorf("search: %w", err)
	}
	return page, nil
}

func (f finder[T]) page(ctx context.Context, x *Index, r request) (Page[T], error) {
	page, bands := Page[T]{Items: []T{}}, []string{allOf(quote(r.labels...)...)}
	var text phrase
	if r.Text != "" {
		var err error
		if text, err = x.read(ctx, r.Text, r.after.Loose); err != nil || len(text) == 0 {
			return page, err
		}
		bands = text.bands(f.fields, r.Sort == Relevance, bands[0])
	}

	var places []cursor
	for band, after := r.after.Band, r.after; band < len(bands) && len(places) <= r.Limit; band, after = band+1, (cursor{}) {
		items, found, err := f.fetch(ctx, bands[band], after, r.Limit+1-len(places))
		if err != nil {
			return page, err
		}
		for _, place := range found {
			place.Sort, place.Loose, place.Band = r.Sort, r.after.Loose, band
			places = append(places, place)
		}
		page.Items = append(page.Items, items...)
	}
	if len(places) > r.Limit {
		page.Items, page.NextCursor = page.Items[:r.Limit], places[r.Limit-1].String()
	}
	if len(places) > 0 {
		page.Corrected = text.corrected(strings.ToLower(f.text(page.Items[0])))
	}
	return page, nil
}
