package search

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/search/terms"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

// The size of a page.
const (
	DefaultLimit = 25
	MaxLimit     = 100
)

// maxText is how much of a query is read.
const maxText = 300

// ErrBadQuery marks a filter or sort that does not exist. Its text is fit to show.
var ErrBadQuery = errors.New("bad search")

// Query is a search as a visitor typed it. Any field may be empty.
type Query struct {
	// Text is words, all of which must match.
	Text string
	// A filter takes one value, or several with commas for any of them. Case and
	// punctuation do not count, so no-description is the flag No Description.
	Tier, Flag, Smell, Rule string
	// Status and Ready, a directory's profile, are for servers only.
	Status, Ready string
	// Sort is by default Relevance with Text, and Best without.
	Sort   string
	Cursor string
	// Limit is DefaultLimit if it is 0, and at most MaxLimit.
	Limit int
}

// Sort is an order of results. The values are part of the public API.
type Sort string

// The orders.
const (
	Relevance Sort = "relevance"
	Best      Sort = "score"
	Lowest    Sort = "lowest"
	Changed   Sort = "changed"
	Improved  Sort = "improved"
	Largest   Sort = "tools"
	ByName    Sort = "name"
)

// ServerSorts lists the orders that servers can be put in.
func ServerSorts() []Sort { return []Sort{Relevance, Best, Lowest, Changed, Improved, Largest, ByName} }

// ToolSorts lists the orders that tools can be put in.
func ToolSorts() []Sort { return []Sort{Relevance, Best, Lowest} }

// Label returns a short name for people.
func (s Sort) Label() string {
	return map[Sort]string{
		Relevance: "Best match", Best: "Highest score", Lowest: "Lowest score", Changed: "Recently changed",
		Improved: "Most improved", Largest: "Most tools", ByName: "Name",
	}[s]
}

// request is a query that has been checked.
type request struct {
	Text, Cursor string
	Sort         Sort
	Limit        int
	// labels has the terms of each filter, of which a result needs one.
	labels [][]string
	tiers  []string
	after  cursor
}

func (x *Index) check(q Query, sorts []Sort) (r request, err error) {
	r = request{Text: plain.Cut(strings.TrimSpace(q.Text), maxText), Cursor: q.Cursor, Sort: Relevance, Limit: DefaultLimit}
	if q.Limit > 0 {
		r.Limit = min(q.Limit, MaxLimit)
	}
	if q.Sort != "" {
		sort, err := choose("sort", q.Sort, names(sorts))
		if err != nil {
			return r, err
		}
		r.Sort = Sort(sort)
	}
	if r.Sort == Relevance && r.Text == "" {
		r.Sort = Best
	}
	dimensions := scorer.Dimensions()
	for _, filter := range []struct {
		facet terms.Facet
		text  string
		known []string
	}{
		{terms.Tier, q.Tier, names(scorer.Tiers())},
		{terms.Flag, q.Flag, names(scorer.Flags())},
		{terms.Smell, q.Smell, names(dimensions[:])},
		{terms.Status, q.Status, names(status.All())},
		{terms.Rule, q.Rule, x.rules},
		{terms.Ready, q.Ready, names(lint.Profiles())},
	} {
		var labels []string
		for text := range strings.FieldsFuncSeq(filter.text, func(r rune) bool { return r == ',' }) {
			value, err := choose(strings.TrimSuffix(string(filter.facet), ":"), text, filter.known)
			if err != nil {
				return r, err
			}
			labels = append(labels, filter.facet.Label(value))
			if filter.facet == terms.Tier {
				r.tiers = append(r.tiers, value)
			}
		}
		if slices.Sort(labels); labels != nil {
			r.labels = append(r.labels, slices.Compact(labels))
		}
	}
	r.after, err = parseCursor(q.Cursor, r.Sort)
	return r, err
}

func names[T ~string](values []T) []string {
	result := make([]string, len(values))
	for i, value := range values {
		result[i] = string(value)
	}
	return result
}

func choose(what, text string, known []string) (string, error) {
	bare := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	for _, value := range known {
		if strings.EqualFold(bare(value), bare(text)) {
			return value, nil
		}
	}
	hint := map[string]string{"rule": "the id of a lint rule"}[what]
	return "", fmt.Errorf("%w: %s takes %s, not %q", ErrBadQuery, what, cmp.Or(hint, strings.Join(known, ", ")), plain.Cut(text, 60))
}
