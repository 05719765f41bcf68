package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Lint is a lint report, and how much of it to show.
type Lint struct {
	Report *lint.Report
	// Line finds a JSON pointer into the tool at an index, or gives 0.
	Line func(tool int, pointer string) int
	// Details shows every finding and every suggested annotations block.
	Details bool
}

// Without details, this many messages are shown for a rule that is no error,
// and this many suggestions.
const (
	maxMessages    = 12
	maxSuggestions = 3
)

// ruleGroup is the findings of one rule at one severity.
type ruleGroup struct {
	rule     string
	severity lint.Severity
	inferred bool
	why      string
	// fix is set when it is the same for every entry.
	fix     string
	count   int
	entries []entry
	// more counts the entries left out.
	more int
}

// entry is one message, and every tool that it is true of.
type entry struct {
	message, fix string
	places       []string
}

func (g ruleGroup) note() string {
	if g.inferred {
		return "· " + plain.Count(g.count, "finding") + " · inferred from the wording"
	}
	return "· " + plain.Count(g.count, "finding")
}

// groups returns the findings by rule, gravest first.
func (l Lint) groups() []ruleGroup {
	var groups []ruleGroup
	entryAt := map[[4]string]int{}
	for _, f := range l.Report.Findings {
		i := slices.IndexFunc(groups, func(g ruleGroup) bool { return g.rule == f.Rule && g.severity == f.Severity })
		if i < 0 {
			i, groups = len(groups), append(groups, ruleGroup{rule: f.Rule, severity: f.Severity, why: f.Why})
		}
		g, fix := &groups[i], f.Fix+tokenCost(f.FixTokens)
		key := [4]string{f.Rule, string(f.Severity), f.Message, fix}
		if _, known := entryAt[key]; !known {
			entryAt[key], g.entries = len(g.entries), append(g.entries, entry{message: f.Message, fix: fix})
		}
		e := &g.entries[entryAt[key]]
		g.count, g.inferred, e.places = g.count+1, g.inferred || f.Inferred, append(e.places, l.place(f))
	}
	for i := range groups {
		groups[i].shorten(l.Details)
	}
	order := []lint.Severity{lint.Error, lint.Warning, lint.Info}
	slices.SortFunc(groups, func(a, b ruleGroup) int {
		return cmp.Or(slices.Index(order, a.severity)-slices.Index(order, b.severity), cmp.Compare(a.rule, b.rule))
	})
	return groups
}

func (g *ruleGroup) shorten(details bool) {
	if !details && g.severity != lint.Error {
		most := maxMessages
		if g.severity == lint.Info {
			most /= 4
		}
		g.entries, g.more = g.entries[:min(most, len(g.entries))], max(0, len(g.entries)-most)
		for i, e := range g.entries {
			if len(e.places) > 2*most {
				g.entries[i].places = slices.Replace(e.places, 2*most, len(e.places), fmt.Sprintf("and %d more", len(e.places)-2*most))
			}
		}
	}
	if fix := g.entries[0].fix; !slices.ContainsFunc(g.entries, func(e entry) bool { return e.fix != fix }) {
		g.fix = fix
		for i := range g.entries {
			g.entries[i].fix = ""
		}
	}
}

func tokenCost(tokens int) string {
	switch {
	case tokens > 0:
		return fmt.Sprintf(" (About %d more tokens.)", tokens)
	case tokens < 0:
		return fmt.Sprintf(" (Saves about %d tokens.)", -tokens)
	default:
		return ""
	}
}

func (l Lint) place(f lint.Finding) string {
	if f.ToolIndex < 0 {
		return "(the server)"
	}
	// Line 1 says nothing: it is every line of a minified file.
	if line := l.Line(f.ToolIndex, f.Pointer); line > 1 {
		return fmt.Sprintf("%s:%d", name(f.Tool), line)
	}
	return name(f.Tool)
}

func (l Lint) about() string {
	about := plain.Count(l.Report.Server.ToolCount, "tool")
	if l.Report.Profile != "" {
		about += " · " + l.Report.Profile.Label() + " profile"
	}
	return about
}

func (l Lint) totals() string {
	r, totals := l.Report, "No findings"
	if len(r.Findings) > 0 {
		totals = fmt.Sprintf("%s, %s, %d info", plain.Count(r.Count(lint.Error), "error"), plain.Count(r.Count(lint.Warning), "warning"), r.Count(lint.Info))
	}
	if r.Ignored > 0 {
		totals += fmt.Sprintf(" (%d ignored)", r.Ignored)
	}
	return totals
}

// readiness gives a verdict, and what stands in the way.
func (l Lint) readiness(r lint.Readiness) (verdict, reason string) {
	if r.Ready {
		return "ready", "by the rules that a tool list can show"
	}
	var blockers []string
	for _, b := range r.Blockers {
		if blockers = append(blockers, b.Rule); len(b.Tools) > 0 {
			blockers[len(blockers)-1] += " (" + plain.Count(len(b.Tools), "tool") + ")"
		}
	}
	reason = cmp.Or(strings.Join(blockers, ", "), "the server lists no tools")
	if l.Report.Profile != r.Profile && blockers != nil {
		reason += "; see --profile " + string(r.Profile)
	}
	return "not ready", reason
}

// suggestions returns the tools whose missing hints are among the findings.
func (l Lint) suggestions() (tools []lint.ToolReport, more int) {
	for _, tool := range l.Report.Tools {
		if tool.Suggestion != nil && slices.ContainsFunc(tool.Findings, func(f lint.Finding) bool { return strings.HasPrefix(f.Pointer, "/annotations") }) {
			tools = append(tools, tool)
		}
	}
	if !l.Details && len(tools) > maxSuggestions {
		return tools[:maxSuggestions], len(tools) - maxSuggestions
	}
	return tools, 0
}

// annotationsBlock is JSON to paste, with lead before each member and end after the last.
func annotationsBlock(s *lint.Suggestion, lead, end string) string {
	var members []string
	for _, key := range slices.Sorted(maps.Keys(s.Annotations)) {
		members = append(members, fmt.Sprintf("%s%s: %s", lead, jsonvalue.Encode(key), jsonvalue.Encode(s.Annotations[key])))
	}
	return `"annotations": {` + strings.Join(members, ",") + end + "}"
}

func hintValue(hint lint.SuggestedHint) string {
	if hint.Value == nil {
		return hint.Hint + ": ?"
	}
	return fmt.Sprintf("%s: %t", hint.Hint, *hint.Value)
}
