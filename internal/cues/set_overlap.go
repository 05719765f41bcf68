package cues

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
)

const (
	// neighbors is how many others each tool is compared with, which keeps the
	// work linear. Up to that size, every pair is compared.
	neighbors = 24
	// leadBytes is how much of a description stands for it in a comparison.
	leadBytes = 160
)

// likeness is how alike two tools are.
type likeness uint8

const (
	distinct likeness = iota
	lookalike
	twin
)

func (r *SetReading) readOverlap() {
	if len(r.members) < 2 {
		return
	}
	r.readLeads()
	r.readDuplicates()

	// Tools with the same object become neighbors.
	order := make([]*member, len(r.members))
	for i := range order {
		order[i] = &r.members[i]
	}
	slices.SortStableFunc(order, func(a, b *member) int { return slices.Compare(a.object, b.object) })
	closest := make([]likeness, len(order))
	for i, a := range order {
		if len(a.object) == 0 && (a.job == searches || a.job == runs || a.job == gets) {
			r.fire(BareNames, a.tool.Name, "")
		}
		for k := i + 1; k < min(len(order), i+1+neighbors); k++ {
			l := r.compare(a, order[k])
			closest[i], closest[k] = max(closest[i], l), max(closest[k], l)
		}
		if closest[i] == twin {
			r.Counts[Twins]++
		}
		if closest[i] >= lookalike {
			r.Counts[Lookalikes]++
		}
	}
	r.Counts[TwinShare] = r.share(r.Counts[Twins])
}

func (r *SetReading) readLeads() {
	var text prose.Text
	names, referring := make(map[string]bool, len(r.members)), 0
	for i := range r.members {
		names[r.members[i].tool.Name] = true
	}
	for i := range r.members {
		m := &r.members[i]
		text.Reset(prose.Head(strings.TrimSpace(m.tool.Description), leadBytes))
		if len(text.Sentences) > 0 {
			tokens := text.Sentences[0].Tokens
			m.lead = make([]prose.Stem, 0, len(tokens))
			for k := range tokens {
				if class := tokens[k].Class; class == prose.Specific || class == prose.General && k > 0 {
					m.lead = append(m.lead, tokens[k].Stem)
				}
			}
			slices.Sort(m.lead)
			m.lead = slices.Compact(m.lead)
		}
		if namesSibling(m, names) {
			referring++
		}
	}
	r.Counts[CrossReferences] = r.share(referring)
}

// namesSibling looks only at words with an underscore, which are quick to find.
func namesSibling(m *member, names map[string]bool) bool {
	inName := func(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }
	for text := prose.Head(m.tool.Description, prose.MaxBytes); ; {
		start := strings.IndexByte(text, '_')
		if start < 0 {
			return false
		}
		end := start
		for start > 0 && inName(text[start-1]) {
			start--
		}
		for end < len(text) && inName(text[end]) {
			end++
		}
		if word := text[start:end]; word != m.tool.Name && names[word] {
			return true
		}
		text = text[end:]
	}
}

func (r *SetReading) readDuplicates() {
	described := make(map[string]string, len(r.members))
	for i := range r.members {
		tool := r.members[i].tool
		other, seen := described[tool.Description]
		switch {
		case i > 0 && r.members[i-1].tool.Name == tool.Name:
			r.fire(Duplicates, tool.Name, tool.Name)
		case seen && len(r.members[i].lead) > 0:
			r.fire(Duplicates, other, tool.Name)
		default:
			described[tool.Description] = tool.Name
		}
	}
}

func (r *SetReading) compare(a, b *member) likeness {
	if !sameJob(a, b) {
		return distinct
	}
	shared := common(a.object, b.object)
	same, nested := shared == len(a.object) && shared == len(b.object), shared == min(len(a.object), len(b.object))
	if same && a.job != other {
		r.fire(SameObject, a.tool.Name, b.tool.Name)
	} else if nested && shared > 0 {
		r.fire(NestedNames, a.tool.Name, b.tool.Name)
	}
	switch alike := similarity(a.lead, b.lead); {
	case nested && alike >= 40:
		r.example(Twins, a.tool.Name, b.tool.Name)
		return twin
	case nested && (shared > 0 || alike >= 15 && a.verb != "" && b.verb != ""), shared > 0 && alike >= 40, alike >= 70:
		r.example(Lookalikes, a.tool.Name, b.tool.Name)
		return lookalike
	}
	return distinct
}

// sameJob reports whether an agent could want either tool for one kind of deed.
func sameJob(a, b *member) bool {
	looksUp := func(m *member) bool { return m.job == lists || m.job == searches }
	switch {
	case a.verb == b.verb, looksUp(a) && looksUp(b):
		return true
	case a.verb == "" || b.verb == "":
		return a.job <= searches && b.job <= searches
	}
	return a.job == b.job && a.job != other
}

// common counts what two sorted sets share.
func common(a, b []prose.Stem) int {
	n := 0
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, n = a[1:], b[1:], n+1
		}
	}
	return n
}

// similarity is the percent of all the words of two sorted sets that both have.
func similarity(a, b []prose.Stem) int {
	shared := common(a, b)
	return 100 * shared / max(1, len(a)+len(b)-shared)
}

// Overlap is why two tools do or do not answer the same question.
type Overlap uint8

// The kinds of overlap. Only the last two are overlaps.
const (
	OtherJob Overlap = iota
	OtherObject
	OtherWords
	SameWords
	SameJobAndObject
)

// Overlap compares two tools of the set, by their indexes.
func (r *SetReading) Overlap(i, k int) Overlap {
	a, b := &r.members[i], &r.members[k]
	shared, alike := common(a.object, b.object), similarity(a.lead, b.lead)
	switch {
	case !sameJob(a, b):
		return OtherJob
	case alike == 100 && len(a.lead) > 1 && (a.tool.Description == b.tool.Description || shared == min(len(a.object), len(b.object))):
		return SameWords
	case shared < min(len(a.object), len(b.object)) || !onlyQualifies(a, b):
		return OtherObject
	case alike >= 30 || shared > 0 && a.job != other && alike >= 15:
		return SameJobAndObject
	}
	return OtherWords
}

// onlyQualifies tells search_orders_advanced, which searches orders, from
// create_order_note, which creates no order.
func onlyQualifies(a, b *member) bool {
	if len(a.object) < len(b.object) {
		a, b = b, a
	}
	for _, word := range a.words {
		if word == "by" || word == "with" || word == "from" {
			return true
		}
		if stem := prose.StemOf(word); slices.Contains(a.object, stem) && !slices.Contains(b.object, stem) && !qualifiers.Has(stem) {
			return false
		}
	}
	return true
}

var qualifiers = prose.NewWords("advanced simple basic quick full custom detailed filtered raw extended smart new v1 v2 v3 legacy complex structured")
