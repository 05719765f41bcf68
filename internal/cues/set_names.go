package cues

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/prose"
)

// style is the case that a name is written in.
type style int

const (
	snakeCase style = iota
	kebabCase
	camelCase
	pascalCase
	dotted
	spaced
	mixedCase
	oneWord // fits any of the others
)

var styleNames = [...]string{"snake_case", "kebab-case", "camelCase", "PascalCase", "dotted.case", "words with spaces", "mixed case", "single words"}

func styleOf(m *member) style {
	name := m.tool.Name
	hasUpper, under, dash := strings.ToLower(name) != name, strings.Contains(name, "_"), strings.Contains(name, "-")
	switch {
	case len(m.words) < 2:
		return oneWord
	case strings.Contains(name, " "):
		return spaced
	case strings.ContainsAny(name, "./"):
		return dotted
	case under && dash, hasUpper && (under || dash):
		return mixedCase
	case under:
		return snakeCase
	case dash:
		return kebabCase
	case name[0] < 'a':
		return pascalCase
	}
	return camelCase
}

// The places that a name's verb can have.
const (
	verbFirst = iota
	verbLater
	noVerb
)

var orderNames = [...]string{"the verb first", "the verb after a noun", "no common verb"}

func orderOf(m *member) int {
	if m.verbAt < 0 {
		return noVerb
	}
	return min(m.verbAt, verbLater)
}

func (r *SetReading) readNames() {
	prefix := r.commonPrefix()
	var styles [oneWord + 1]int
	var orders [noVerb + 1]int
	for i := range r.members {
		m := &r.members[i]
		words := m.words
		if len(words) > 1 && words[0] == prefix {
			words = words[1:]
		} else if prefix != "" {
			r.fire(OffPrefix, m.tool.Name, prefix)
		}
		m.verb, m.verbAt = effects.NameVerb(words)
		m.job = jobs[m.verb]
		for k, word := range words {
			if stem := prose.StemOf(word); k != m.verbAt && prose.ClassOf(stem) != prose.Function {
				m.object = append(m.object, stem)
			}
		}
		slices.Sort(m.object)
		m.object = slices.Compact(m.object)
		styles[styleOf(m)]++
		orders[orderOf(m)]++
	}
	r.Counts[OneWordShare], r.Counts[Verbless] = r.share(styles[oneWord]), r.share(orders[noVerb])

	usual := style(slices.Index(styles[:], slices.Max(styles[:oneWord])))
	if styles[usual] == 0 {
		usual = oneWord
	}
	order := slices.Index(orders[:], slices.Max(orders[:]))
	r.Style, r.Order = styleNames[usual], orderNames[order]
	r.readDeviations(usual, order)
}

func (r *SetReading) readDeviations(usual style, order int) {
	var firstWith [jobCount]*member
	var mixed [jobCount]bool
	for i := range r.members {
		m := &r.members[i]
		s := styleOf(m)
		if s != usual && s != oneWord {
			r.fire(OffStyle, m.tool.Name, "")
		}
		if s == spaced || s == mixedCase {
			r.fire(OddNames, m.tool.Name, "")
		}
		if orderOf(m) != order {
			r.fire(OffOrder, m.tool.Name, "")
			r.OtherOrder = cmp.Or(r.OtherOrder, orderNames[orderOf(m)])
		}
		if first := firstWith[m.job]; first == nil {
			firstWith[m.job] = m
		} else if (m.job == gets || m.job == deletes || m.job == updates) && first.verb != m.verb && !mixed[m.job] {
			mixed[m.job] = true
			r.fire(MixedVerbs, first.tool.Name, m.tool.Name)
		}
	}
	r.Counts[OffStyleShare], r.Counts[OffOrderShare] = r.share(r.Counts[OffStyle]), r.share(r.Counts[OffOrder])
}

// commonPrefix returns the first word of most of the names, unless it is a verb.
func (r *SetReading) commonPrefix() string {
	// The names are sorted, so a majority has the middle one.
	middle := r.members[len(r.members)/2].words
	if len(middle) < 2 || effects.IsVerb(middle[0]) {
		return ""
	}
	n := 0
	for i := range r.members {
		if words := r.members[i].words; len(words) > 1 && words[0] == middle[0] {
			n++
		}
	}
	if 10*n < 6*len(r.members) || n < 2 {
		return ""
	}
	return middle[0]
}
