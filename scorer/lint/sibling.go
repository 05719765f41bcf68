package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
)

// The rules here compare tools. They group them by a key first, so that their
// work grows with the list and not with its square.

// groupBy returns the tools with readable descriptions by key, leaving out the
// empty key. Each group is sorted by name.
func (s *server) groupBy(key func(*tool) string) map[string][]*tool {
	groups := map[string][]*tool{}
	for _, t := range s.tools {
		if k := key(t); k != "" && len(t.topics) > 0 {
			groups[k] = append(groups[k], t)
		}
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *tool) int { return strings.Compare(a.Name, b.Name) })
	}
	return groups
}

// nearest is how many of a group a tool is compared with.
const nearest = 8

func checkTwins(s *server) {
	wording := func(t *tool) string { return strings.ToLower(strings.TrimSpace(t.Description)) }
	byWording, byMeaning := s.groupBy(wording), s.groupBy((*tool).meaning)
	for _, t := range s.tools {
		same, alike := byWording[wording(t)], byMeaning[t.meaning()]
		for _, other := range slices.Concat(same[:min(len(same), nearest)], alike[:min(len(alike), nearest)]) {
			if other.Name == t.Name || overlap(t.topics, other.topics) < 0.5 || t.pointsAt(other) || other.pointsAt(t) {
				continue
			}
			f := Finding{Pointer: "/description", Match: other.Name, Message: "The tool reads almost the same as " + quote(other.Name) + ", and neither mentions the other."}
			if other.Description == t.Description {
				f.Message = "The tool has the same description as " + quote(other.Name) + "."
			}
			t.report(advise(f, "For <the other case>, use "+shorten(other.Name, 70)+"."))
			break
		}
	}
}

// meaning is the tool's name with its synonyms and version words leveled.
func (t *tool) meaning() string {
	var words []string
	for _, word := range t.words {
		switch word {
		case "fetch", "retrieve", "read", "show", "view":
			word = "get"
		case "find", "query", "lookup":
			word = "search"
		case "remove":
			word = "delete"
		case "edit", "modify":
			word = "update"
		case "execute":
			word = "run"
		}
		if !vocabulary().variants.Has(prose.StemOf(word)) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// overlap is the share of the stems in either of two sorted sets that are in both.
func overlap(a, b []prose.Stem) float64 {
	shared := 0
	for _, stem := range a {
		if _, found := slices.BinarySearch(b, stem); found {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(a)+len(b)-shared))
}

func checkBulk(s *server) {
	jobs := s.groupBy((*tool).job)
	for _, t := range s.tools {
		group := jobs[t.job()]
		for _, other := range group[:min(len(group), nearest)] {
			if !t.readable || t.pointsAt(other) {
				continue
			}
			f, name := Finding{Pointer: "/description", Match: other.Name}, shorten(other.Name, 70)
			if isBulkOf(other, t) {
				f.Message = "The description does not mention " + quote(name) + ", which does the same for many items."
				t.report(advise(f, "For several at once, use "+name+"."))
				break
			}
			if isBulkOf(t, other) {
				f.Message = "The description does not mention " + quote(name) + ", which does the same for one item."
				t.report(advise(f, "For just one, use "+name+"."))
				break
			}
		}
	}
}

// job is what the tool's name says that it does, to one item or to many.
func (t *tool) job() string {
	var stems []string
	for _, word := range t.words {
		if stem := prose.StemOf(word); !vocabulary().bulk.Has(stem) {
			stems = append(stems, strconv.FormatUint(uint64(stem), 36))
		}
	}
	slices.Sort(stems)
	return strings.Join(stems, " ")
}

// isBulkOf reports whether, of two tools with one job, many takes several of
// what one takes singly.
func isBulkOf(many, one *tool) bool {
	if len(many.words) > len(one.words) {
		// In get_batch_job, a batch is the thing itself.
		return many.takesList() || !slices.Contains(many.words, "batch") && !slices.Contains(many.words, "multi")
	}
	return len(many.words) == len(one.words) && len(many.key) > len(one.key) && strings.Count(many.key, "s") > strings.Count(one.key, "s") &&
		many.takesList() && !one.takesList()
}

// takesList reports whether the tool requires an array.
func (t *tool) takesList() bool {
	const enough = 20
	properties, _ := t.InputSchema["properties"].(map[string]any)
	required, _ := t.InputSchema["required"].([]any)
	return slices.ContainsFunc(required[:min(len(required), enough)], func(value any) bool {
		name, _ := value.(string)
		keywords, _ := properties[name].(map[string]any)
		return keywords["type"] == "array"
	})
}
