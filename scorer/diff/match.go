package diff

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/scorer"
)

// entry is a tool in its list.
type entry struct {
	*scorer.Tool
	index  int
	digest scorer.Hash
}

// pair is a tool before and after. One side may be nil.
type pair struct{ before, after *entry }

// match returns the tools that differ, sorted by name. Among tools of one name
// it pairs the most alike, in a way that owes nothing to their order.
func match(before, after []*scorer.Tool) []pair {
	olds, news := entries(before), entries(after)
	_, olds, news = pairUp(olds, news, func(e *entry) string { return string(e.digest[:]) })

	var pairs []pair
	for _, likeness := range []func(*entry) any{
		func(e *entry) any { return e.Signals.InputHash },
		func(e *entry) any { return e.Description },
		func(e *entry) any { return e.Fields["inputSchema"] },
		func(*entry) any { return nil },
	} {
		var found [][2]*entry
		found, olds, news = pairUp(olds, news, func(e *entry) string { return jsonvalue.Key([]any{e.Name, likeness(e)}) })
		for _, p := range found {
			pairs = append(pairs, pair{p[0], p[1]})
		}
	}
	for _, e := range olds {
		pairs = append(pairs, pair{before: e})
	}
	for _, e := range news {
		pairs = append(pairs, pair{after: e})
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.name(), b.name()) })
	return pairs
}

func entries(tools []*scorer.Tool) []*entry {
	list := make([]*entry, len(tools))
	for i, tool := range tools {
		list[i] = &entry{tool, i, tool.Digest()}
	}
	slices.SortStableFunc(list, func(a, b *entry) int { return bytes.Compare(a.digest[:], b.digest[:]) })
	return list
}

// pairUp pairs the members of olds and news that have equal keys, first with
// first, and returns those left over.
func pairUp[T any](olds, news []T, key func(T) string) (pairs [][2]T, oldsLeft, newsLeft []T) {
	if len(olds) == 0 || len(news) == 0 {
		return nil, olds, news
	}
	waiting := make(map[string][]int, len(olds))
	for i, old := range olds {
		k := key(old)
		waiting[k] = append(waiting[k], i)
	}
	taken := make([]bool, len(olds))
	for _, item := range news {
		k := key(item)
		if queue := waiting[k]; len(queue) > 0 {
			pairs = append(pairs, [2]T{olds[queue[0]], item})
			taken[queue[0]], waiting[k] = true, queue[1:]
		} else {
			newsLeft = append(newsLeft, item)
		}
	}
	for i, old := range olds {
		if !taken[i] {
			oldsLeft = append(oldsLeft, old)
		}
	}
	return pairs, oldsLeft, newsLeft
}

func (p pair) name() string { return cmp.Or(p.after, p.before).Name }

func (p pair) tool(changes ...Change) Tool {
	t := Tool{Name: p.name(), OldIndex: -1, NewIndex: -1, Changes: changes}
	if p.before != nil {
		t.OldIndex, t.OldHash = p.before.index, p.before.Hash.Short()
	}
	if p.after != nil {
		t.NewIndex, t.NewHash = p.after.index, p.after.Hash.Short()
	}
	return t
}
