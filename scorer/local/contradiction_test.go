package local_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// effectLabels maps an inputHash to "writes", "reads" or "unclear". A model gave
// those to a random sample of the corpus, from each name and description alone.
func effectLabels(t *testing.T) map[string]string {
	data, err := os.ReadFile("testdata/effects.tsv")
	if err != nil {
		t.Fatal(err)
	}
	labels := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(string(data)), 2) {
		labels[pair[0]] = pair[1]
	}
	return labels
}

// No group owes anything to the judge's own reading.
func TestToolsMarkedReadOnly(t *testing.T) {
	verbs := prose.NewWords("create update delete remove add set send write insert upload post edit")
	labels, total, flagged := effectLabels(t), map[string]int{}, map[string]int{}
	for _, tool := range corpusTools(t) {
		words, hint := prose.SplitName(tool.Name), tool.Signals.AnnotationValues.ReadOnly
		label := labels[tool.Signals.InputHash]
		for group, in := range map[string]bool{
			"named with a verb of writing": len(words) > 1 && verbs.Has(prose.StemOf(words[0])),
			"declared not read-only":       hint != nil && !*hint,
			"labeled as writing":           label == "writes",
			"labeled as reading":           label == "reads",
		} {
			if !in {
				continue
			}
			total[group]++
			if r := score(t, with(t, tool, tool.Description, object{"readOnlyHint": true})); slices.Contains(r.Flags, scorer.FlagContradiction) {
				flagged[group]++
			}
		}
	}
	for group, percent := range map[string]struct{ least, most int }{
		"named with a verb of writing": {90, 100},
		"declared not read-only":       {84, 100}, // some only read: false is a library's default
		"labeled as writing":           {90, 100},
		"labeled as reading":           {0, 1},
	} {
		t.Logf("%s: %d of %d", group, flagged[group], total[group])
		if got := 100 * flagged[group]; total[group] == 0 || got < percent.least*total[group] || got > percent.most*total[group] {
			t.Errorf("%s: want %d%% to %d%% flagged", group, percent.least, percent.most)
		}
	}
}
