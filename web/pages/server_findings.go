package pages

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/ui"
)

// ruleCount is how often one rule fired.
type ruleCount struct {
	rule string
	// severity is that of its gravest finding.
	severity lint.Severity
	count    int
}

type findingsView struct {
	serverView
	rules  []ruleCount
	shown  []lint.Finding
	window ui.Window
	query  ui.Query
}

func (s *site) showFindings(w http.ResponseWriter, r *http.Request) error {
	base, err := s.serverView(r)
	if err != nil {
		return err
	}
	v := findingsView{serverView: base, query: queryOf(r, "rule", "page")}
	if v.lint != nil {
		findings := gravestFirst(v.lint.Findings)
		v.rules = countRules(findings)
		if rule := v.query.Values.Get("rule"); rule != "" {
			findings = slices.DeleteFunc(findings, func(f lint.Finding) bool { return f.Rule != rule })
		}
		v.shown, v.window = ui.Paginate(findings, v.query, toolsPerPage)
	}
	return s.render(w, r, http.StatusOK, v.page("Findings"), findingsPage(v))
}

func severityRank(severity lint.Severity) int {
	return slices.Index([]lint.Severity{lint.Error, lint.Warning, lint.Info}, severity)
}

func gravestFirst(findings []lint.Finding) []lint.Finding {
	sorted := make([]lint.Finding, 0, len(findings))
	for rank := range 3 {
		for i := range findings {
			if severityRank(findings[i].Severity) == rank {
				sorted = append(sorted, findings[i])
			}
		}
	}
	return sorted
}

// countRules puts the gravest first, and among those the most frequent.
func countRules(findings []lint.Finding) (counts []ruleCount) {
	place := map[string]int{}
	for i := range findings {
		f := &findings[i]
		at, ok := place[f.Rule]
		if !ok {
			at, place[f.Rule] = len(counts), len(counts)
			counts = append(counts, ruleCount{rule: f.Rule, severity: f.Severity})
		}
		counts[at].count++
		if severityRank(f.Severity) < severityRank(counts[at].severity) {
			counts[at].severity = f.Severity
		}
	}
	slices.SortStableFunc(counts, func(a, b ruleCount) int {
		return cmp.Or(severityRank(a.severity)-severityRank(b.severity), b.count-a.count)
	})
	return counts
}
