package lint

import (
	"slices"
	"strings"
)

// Rule is one check, with everything that its reference page says.
type Rule struct {
	ID string `json:"id"`
	// Group is the heading that the rule stands under, as in "Protocol".
	Group string `json:"group"`
	// Severity holds unless a profile raises it. A few rules report their
	// milder cases with a lower one.
	Severity Severity `json:"severity"`
	// Inferred is true for a rule that reads prose, and false for an exact one.
	Inferred bool `json:"inferred"`
	// RequiredBy lists the profiles under which a finding is an error.
	RequiredBy []Profile `json:"requiredBy,omitempty"`
	// OnlyWith, if not empty, lists the profiles without which the rule is silent.
	OnlyWith []Profile `json:"onlyWith,omitempty"`
	// Summary says what the rule finds, Why why it matters, and Fix what to do.
	Summary string `json:"summary"`
	Why     string `json:"why"`
	Fix     string `json:"fix"`
	// Bad breaks the rule, and Good is the same thing mended.
	Bad  Example `json:"bad"`
	Good Example `json:"good"`

	// One or both of these is the check. The checks of tools run first.
	onTool   func(*tool)
	onServer func(*server)
}

// Example is input to [Check], cut down to what one rule looks at.
type Example struct {
	// Tools is a JSON array of tools. It is empty for a rule on the endpoint.
	Tools    string   `json:"tools,omitempty"`
	Endpoint Endpoint `json:"endpoint,omitzero"`
}

// Rules returns every rule, group by group.
func Rules() []Rule {
	all := rules()
	for i := range all {
		all[i].Bad.Tools, all[i].Good.Tools = layOut(all[i].Bad.Tools), layOut(all[i].Good.Tools)
	}
	return all
}

// LookupRule returns the rule with this ID.
func LookupRule(id string) (Rule, bool) {
	for _, rule := range Rules() {
		if rule.ID == id {
			return rule, true
		}
	}
	return Rule{}, false
}

func rules() []Rule {
	return slices.Concat(
		group("Basics", basicRules()),
		group("Protocol", protocolRules()),
		group("Annotations", annotationRules()),
		group("Directories", slices.Concat(directoryRules(), refusalRules())),
		group("Selection", selectionRules()),
		group("Design", designRules()),
		group("Safety", safetyRules()),
		group("Endpoint", endpointRules()),
	)
}

func group(name string, rules []Rule) []Rule {
	for i := range rules {
		rules[i].Group = name
	}
	return rules
}

func example(tools ...string) Example { return Example{Tools: "[" + strings.Join(tools, ", ") + "]"} }

// layOut puts each tool of a one-line example, and each of its fields, on a
// line of its own.
func layOut(tools string) string {
	var b strings.Builder
	depth, inString := 0, false
	newLine := func() { b.WriteString("\n" + strings.Repeat("  ", depth)) }
	for i := 0; i < len(tools); i++ {
		c := tools[i]
		if !inString && (c == '}' || c == ']') {
			if depth--; depth < 2 {
				newLine()
			}
		}
		b.WriteByte(c)
		switch {
		case c == '\\':
			i++
			b.WriteByte(tools[i])
		case c == '"':
			inString = !inString
		case !inString && (c == '{' || c == '['):
			if depth++; depth <= 2 {
				newLine()
			}
		case !inString && c == ',' && depth <= 2:
			i++ // the space after it
			newLine()
		}
	}
	return b.String()
}
