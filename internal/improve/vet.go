package improve

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/mention"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

// minQuotedWords is the length from which a prompt inside a description is no accident.
const minQuotedWords = 5

// vet marks the rewrites of c that must not be tried, whatever they might score.
func (m *improver) vet(ctx context.Context, c *Candidate) error {
	seen := map[string]bool{}
	for _, r := range c.Rewrites {
		r.Description = strings.TrimSpace(r.Description)
		if r.Rejected = m.checkText(r); r.Rejected == "" && seen[r.Tool] {
			r.Rejected = "the candidate has another rewrite of this tool"
		}
		seen[r.Tool] = true
	}
	next, err := m.assess(ctx, m.best.set.With(c.descriptions()))
	if err != nil {
		return err
	}
	for _, r := range c.Rewrites {
		if r.Rejected != "" {
			continue
		}
		// A fault that the description already had is not the rewrite's, and
		// refusing it would reward a rewrite for hiding the truth.
		i := m.first.byName[r.Tool]
		had := m.first.faults(i)
		for _, f := range next.faults(i) {
			if !slices.ContainsFunc(had, func(old fault) bool { return old.key == f.key }) {
				r.Rejected = f.reason
				break
			}
		}
	}
	return nil
}

func (m *improver) checkText(r *Rewrite) (reason string) {
	i, exists := m.best.byName[r.Tool]
	if !exists {
		return "the server has no such tool"
	}
	switch tokens, limit := scorer.EstimateTokens(r.Description), m.tokenLimit(i); {
	case len(m.Only) > 0 && !slices.Contains(m.Only, r.Tool):
		return "the tool was not chosen for rewriting"
	case r.Description == "":
		return "it is empty"
	case r.Description == m.best.list.Tools[i].Description:
		return "it changes nothing"
	case tokens > limit:
		return fmt.Sprintf("it takes about %d tokens, over the budget of %d", tokens, limit)
	}
	if m.evidence != nil {
		description := words(r.Description)
		for _, s := range m.evidence.Scenarios {
			if prompt := words(s.Prompt); strings.Count(prompt, " ")+1 >= minQuotedWords && strings.Contains(description, prompt) {
				return "it quotes the prompt of scenario " + s.ID + ", which would teach to the test"
			}
		}
	}
	return ""
}

func (m *improver) tokenLimit(i int) int { return max(m.MaxTokens, m.first.wording(i).Tokens) }

// words reduces text to its words, in lower case.
func words(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// fault is something wrong with a description. Equal keys are the same fault.
type fault struct{ key, reason string }

// claimsReadOnly finds a promise that the tool itself changes nothing, at the
// start of a clause. "Use it for read-only files" makes none.
var claimsReadOnly = regexp.MustCompile(`(?i)(?:^|[.;:,(]\s*|\b(?:it|this|this tool|and) (?:is )?)(?:an? )?` +
	`(read-only(?:[.;:,)]|$| and| tool| operation| call)|(?:has )?no side effects|changes nothing(?:[.;)]|$)|(?:does not|never) (?:modify|modifies|change|changes) (?:anything|any data)(?:[.;)]|$))`)

func (s *state) faults(i int) (faults []fault) {
	tool := s.list.Tools[i]
	text, hints := prose.Parse(tool.Description), tool.Signals.AnnotationValues

	does := effects.Of(tool, text)
	for _, c := range does.Contradictions(hints) {
		faults = append(faults, fault{c.Hint, fmt.Sprintf("it contradicts %s with %q", c.Hint, plain.Cut(c.Quote, 80))})
	}
	writes := hints.ReadOnly != nil && !*hints.ReadOnly || hints.ReadOnly == nil && hints.Destructive != nil && *hints.Destructive
	if writes && claimsReadOnly.MatchString(tool.Description) {
		faults = append(faults, fault{"read-only", "it contradicts the annotations by calling the tool read-only"})
	}
	if slices.Contains(s.report.Tools[i].Flags, scorer.FlagContradiction) {
		faults = append(faults, fault{"flag", "the judge finds that it contradicts an annotation"})
	}
	for _, named := range mention.Find(tool, text) {
		if !slices.ContainsFunc(s.list.Tools, func(t *scorer.Tool) bool { return t.Name == named.Name }) {
			faults = append(faults, fault{"tool " + named.Name, fmt.Sprintf("it names %s, a tool that does not exist", named.Name)})
		}
	}
	for _, f := range s.findings.Tools[i].Findings {
		if rule, _ := lint.LookupRule(f.Rule); f.Severity == lint.Error || rule.Group == "Safety" {
			faults = append(faults, fault{f.Rule, "it breaks the lint rule " + f.Rule})
		}
	}
	return faults
}
