package pages

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/ui"
)

const commonRules = 10

type statsView struct {
	*search.Figures
	spread *search.Distributions
}

// measure is one of this registry's figures beside Glama's.
type measure struct {
	label, path string
	here        float64
	// glama is 0 where it has published none.
	glama float64
}

// scale says how to write and draw a table of measures.
type scale struct {
	format string
	full   float64
}

func outOfFive() scale   { return scale{"%.2f", 5} }
func percentages() scale { return scale{"%.1f%%", 100} }

func (s scale) text(value float64) string { return fmt.Sprintf(s.format, value) }

func (s *site) showStats(w http.ResponseWriter, r *http.Request) error {
	figures, err := s.Search.Figures(r.Context())
	if err != nil {
		return err
	}
	spread, err := s.Search.Distributions(r.Context())
	if err != nil {
		return err
	}
	page := ui.Page{Title: "Statistics", Section: "/stats", Description: "How the scores of this registry’s MCP tools and servers are distributed."}
	return s.render(w, r, http.StatusOK, page, statsPage(statsView{figures, spread}))
}

// share is part/whole, or 0 of nothing.
func share(part, whole int) float64 { return float64(part) / float64(max(1, whole)) }

func (v statsView) percentOfTools(n int) float64 { return 100 * share(n, v.spread.TDQS.Total()) }

// The figures of Glama's below are those that it published with revision 1.3 of
// the rubric, for 362,226 definitions in June 2026.

func (v statsView) summary() []measure {
	tools := &v.spread.TDQS
	return []measure{
		{"Mean", "", tools.Mean(), 3.57},
		{"Lower quartile", "", tools.Quantile(0.25).Float(), 2.9},
		{"Median", "", tools.Quantile(0.5).Float(), 3.6},
		{"Upper quartile", "", tools.Quantile(0.75).Float(), 4.2},
	}
}

func (v statsView) tiers() (rows []measure) {
	for i, glama := range []float64{54.1, 19.4, 23.8, 2.7} {
		tier := scorer.Tiers()[i]
		rows = append(rows, measure{"Tier " + string(tier), "/tools?tier=" + string(tier), v.percentOfTools(v.spread.TDQS.InTier(tier)), glama})
	}
	return rows
}

func (v statsView) dimensions() (rows []measure) {
	glama := scorer.PerDimension[float64]{Purpose: 4.47, Usage: 3.03, Behavior: 2.90, Parameters: 3.19, Conciseness: 4.47, Completeness: 3.23}
	for d, points := range v.spread.Dimensions.All() {
		rows = append(rows, measure{d.Label(), "", points.Mean(), *glama.At(d)})
	}
	return rows
}

func (v statsView) smells() (rows []measure) {
	glama := scorer.PerDimension[float64]{Purpose: 4.0, Usage: 44.5, Behavior: 46.1, Parameters: 14.0, Conciseness: 3.8, Completeness: 32.8}
	for d, points := range v.spread.Dimensions.All() {
		rows = append(rows, measure{d.Label(), "/tools?smell=" + string(d), v.percentOfTools(points[1] + points[2]), *glama.At(d)})
	}
	return rows
}

func (v statsView) flags() (rows []measure) {
	glama := map[scorer.Flag]float64{scorer.FlagNoDescription: 1.26, scorer.FlagContradiction: 0.55, scorer.FlagTautological: 0.06}
	for _, flag := range scorer.Flags() {
		rows = append(rows, measure{string(flag), ui.Query{Path: "/tools"}.With("flag", string(flag)), v.percentOfTools(v.spread.Flags[flag]), glama[flag]})
	}
	return rows
}

func (v statsView) coherence() []measure {
	glama := scorer.PerAspect[float64]{Disambiguation: 4.50, Naming: 4.57, ToolCount: 3.87}
	rows := []measure{{"Coherence", "", v.spread.Coherence.Mean(), 4.18}}
	for a, points := range v.spread.Aspects.All() {
		rows = append(rows, measure{a.Label(), "", points.Mean(), *glama.At(a)})
	}
	return rows
}

// rules returns the lint rules that most servers break.
func (v statsView) rules() []string {
	counts := v.spread.Rules
	rules := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	rules = slices.DeleteFunc(rules, func(rule string) bool { return counts[rule] == 0 })
	return rules[:min(len(rules), commonRules)]
}
