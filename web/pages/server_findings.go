package pages

import (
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

func gravestFirst(findings []lint.Finding) []lint.Finding {
	sorted := make([]lint.Finding, 0, len(findings))
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Info} {
		for i := range findings {
			if findings[i].Severity == severity {
				sorted = append(sorted, findings[i])
			}
		}
	}
	return sorted
}

func countRules(findings []lint.Finding) (counts []ruleCount) {
	place := map[string]int{}
	for _, f := range findings {
		if _, ok := place[f.Rule]; !ok {
			place[f.Rule], counts = len(counts), append(counts, ruleCount{rule: f.Rule, severity: f.Severity})
		}
		counts[place[f.Rule]].count++
	}
	return counts
}
