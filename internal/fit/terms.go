package fit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/grade"
)

const (
	// minServers must use a term before it gets a weight, so that none stands
	// for one author.
	minServers = 8
	// minTermWeight is what a term must weigh in some dimension to be kept.
	minTermWeight = 8
)

// usage is how the examples use one term.
type usage struct {
	place     cues.Place
	servers   map[string]bool
	spellings map[[2]string]int
}

// commonest returns the spelling to show for the term.
func (u *usage) commonest() [2]string {
	return slices.MinFunc(slices.Collect(maps.Keys(u.spellings)), func(a, b [2]string) int {
		return cmp.Or(cmp.Compare(u.spellings[b], u.spellings[a]), slices.Compare(a[:], b[:]))
	})
}

// commonTerms returns the terms that are worth fitting, with no weights yet,
// and which of them each example has.
func commonTerms(examples []*Example) (wording grade.Wording, marks [][]int32) {
	usages := map[cues.TermKey]*usage{}
	for _, e := range examples {
		for _, term := range e.reading.Terms {
			u := usages[term.Key]
			if u == nil {
				u = &usage{term.Place, map[string]bool{}, map[[2]string]int{}}
				usages[term.Key] = u
			}
			u.servers[e.server] = true
			u.spellings[term.Words]++
		}
	}
	for _, u := range usages {
		if len(u.servers) >= minServers {
			wording = append(wording, grade.TermWeights{Place: u.place, Words: u.commonest()})
		}
	}
	slices.SortFunc(wording, func(a, b grade.TermWeights) int {
		return cmp.Or(slices.Compare(a.Words[:], b.Words[:]), cmp.Compare(a.Place, b.Place))
	})

	numbers := map[cues.TermKey]int32{}
	for i, term := range wording {
		numbers[cues.KeyOf(term.Place, term.Words)] = int32(i)
	}
	marks = make([][]int32, len(examples))
	for i, e := range examples {
		for _, term := range e.reading.Terms {
			if number, ok := numbers[term.Key]; ok {
				marks[i] = append(marks[i], number)
			}
		}
		slices.Sort(marks[i])
		marks[i] = slices.Compact(marks[i])
	}
	return wording, marks
}

func isNegligible(term grade.TermWeights) bool {
	return slices.Max(term.Weights[:]) < minTermWeight && slices.Min(term.Weights[:]) > -minTermWeight
}
