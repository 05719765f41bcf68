package lint_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

func parse(tb testing.TB, text string) *scorer.List {
	tb.Helper()
	list, err := scorer.ParseList([]byte(text))
	if err != nil {
		tb.Fatalf("%v in %s", err, text)
	}
	return list
}

// findings returns what one rule says of an example, under a profile that lets it speak.
func findings(tb testing.TB, id string, example lint.Example) []lint.Finding {
	tb.Helper()
	rule, ok := lint.LookupRule(id)
	if !ok {
		tb.Fatalf("no rule %s", id)
	}
	report := lint.Check(parse(tb, cmp.Or(example.Tools, "[]")), lint.Options{Profile: cmp.Or(rule.OnlyWith...), Endpoint: example.Endpoint})
	return slices.DeleteFunc(report.Findings, func(f lint.Finding) bool { return f.Rule != id })
}

func TestEachRuleFiresOnItsBadExampleOnly(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range lint.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			if seen[rule.ID] || slices.Contains([]string{rule.ID, rule.Group, string(rule.Severity), rule.Summary, rule.Why, rule.Fix}, "") {
				t.Errorf("the rule is repeated or incomplete: %+v", rule)
			}
			seen[rule.ID] = true
			if len(findings(t, rule.ID, rule.Bad)) == 0 {
				t.Error("no finding on the bad example")
			}
			if got := findings(t, rule.ID, rule.Good); len(got) > 0 {
				t.Errorf("a finding on the good example: %s", got[0].Message)
			}
		})
	}
}
