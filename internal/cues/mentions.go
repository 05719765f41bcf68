package cues

import (
	"slices"

	"github.com/toolscore/toolscore/internal/prose"
)

// maxNamedTools bounds what a judgement stores.
const maxNamedTools = 8

// readMentions tells a tool to call instead from one to call before or after.
// A sentence may have one of each, on two sides of a semicolon.
func (r *reader) readMentions(l *line) {
	for mentions := l.mentions; len(mentions) > 0; {
		from, to := partAround(l.Tokens, mentions[0].Token)
		around := l.Tokens[from:to]
		if at := mentions[0].Token - from; at > 8 {
			around = clauseOf(around, at-6, at+1)
		}
		role, added := l.roleOf(l.Tokens[from:to], mentions[0].Token-from), false
		for ; len(mentions) > 0 && mentions[0].Token < to; mentions = mentions[1:] {
			if m := mentions[0]; !slices.Contains(r.NamedTools, m.Name) && len(r.NamedTools) < maxNamedTools {
				r.NamedTools, added = append(r.NamedTools, m.Name), true
				r.fire(NamedTool, l.Tokens[m.Token:m.Token+1])
			}
		}
		if role == Alternative && (added || r.Counts[Alternative] == 0) || role == Sequence && added {
			r.fire(role, around)
		}
	}
}

// partAround returns the bounds of what lies between semicolons around tokens[i].
func partAround(tokens []prose.Token, i int) (from, to int) {
	for from = i; from > 0 && tokens[from].Pause != ';'; {
		from--
	}
	for to = i + 1; to < len(tokens) && tokens[to].Pause != ';'; {
		to++
	}
	return from, to
}

// roleOf returns Alternative, Sequence, or NamedTool for a part of the line that only
// names a tool, as part[at] does.
func (l *line) roleOf(part []prose.Token, at int) Cue {
	_, steers := steering.First(part)
	_, orders := ordering.First(part)
	instead := slices.ContainsFunc(part, func(t prose.Token) bool { return t.Text == "instead" || t.Text == "prefer" || t.Text == "try" })
	switch {
	case instead, l.section == relatedSection, l.section == whenNotSection, steers && !orders && l.param < 0 && !isGoal(part, at):
		return Alternative
	case orders, isGoal(part, at):
		return Sequence
	}
	return NamedTool
}

// isGoal reports whether the tool at part[at] is what this one prepares for, as in
// "To run get_route, use the depot's code".
func isGoal(part []prose.Token, at int) bool {
	return part[0].Text == "to" && at < 4 && slices.ContainsFunc(part[at+1:], func(t prose.Token) bool { return t.Text == "use" })
}
