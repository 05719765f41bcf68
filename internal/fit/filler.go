package fit

import (
	"cmp"
	_ "embed" // the examples of padding
	"strings"

	"github.com/toolscore/toolscore/internal/filler"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/internal/prose"
)

// paddings has a model-written block of empty text on each line. "⏎" is a line
// break, and NAME stands for a tool's name.
//
//go:embed own/padding.txt
var paddings string

var fillerPenalty = ordinal.Penalty{Mark: 2}

// minUses is how many texts must have a word for it to get a weight. A use in
// padding counts double, so that none of its words is left unknown.
const minUses = 2

// sentence is the words of one sentence, and whether it is filler.
type sentence struct {
	stems    []prose.Stem
	isFiller bool
}

type sentences struct {
	all []sentence
	// uses counts the texts that have each word, and spellings has its first form.
	uses      map[prose.Stem]int
	spellings map[prose.Stem]string
}

// add reads a text from its sentence first on.
func (s *sentences) add(text string, first int, name string, isFiller bool) {
	nameWords, used := prose.NewWords(strings.Join(prose.SplitName(name), " ")), prose.Words{}
	parsed := prose.Parse(text).Sentences
	for _, one := range parsed[min(first, len(parsed)):] {
		if one.IsHeading() {
			continue
		}
		var stems []prose.Stem
		for word, stem := range filler.Words(one.Tokens, nameWords.Has) {
			if stems = append(stems, stem); used.Add(stem) {
				s.spellings[stem] = cmp.Or(s.spellings[stem], word)
				if s.uses[stem]++; isFiller {
					s.uses[stem]++
				}
			}
		}
		s.all = append(s.all, sentence{stems, isFiller})
	}
}

// Filler fits the weights that tell padding from the later sentences of the
// invented tools. It needs no corpus.
func Filler() (filler.Weights, error) {
	servers, err := inventedServers()
	if err != nil {
		return nil, err
	}
	s := sentences{uses: map[prose.Stem]int{}, spellings: map[prose.Stem]string{}}
	for _, server := range servers {
		for _, label := range server.Tools {
			// A low score for conciseness marks filler that was written on purpose.
			if tool := server.List.Tools[label.Index]; label.Scores.Conciseness > 3 {
				s.add(tool.Description, 1, tool.Name, false)
			}
		}
	}
	const name = "xyzzy"
	for line := range strings.Lines(paddings) {
		s.add(strings.NewReplacer("⏎", "\n", "NAME", name).Replace(line), 0, name, true)
	}
	return s.fit(), nil
}

func (s *sentences) fit() filler.Weights {
	var words []string
	marks := map[prose.Stem]int32{}
	examples := make([]ordinal.Example, len(s.all))
	for i, one := range s.all {
		// With only the lowest score and the highest, every cut is the same one.
		if examples[i] = (ordinal.Example{Score: 1, Weight: 1}); one.isFiller {
			examples[i].Score = 1 + ordinal.Cuts
		}
		for _, stem := range one.stems {
			if s.uses[stem] < minUses {
				continue
			}
			if _, ok := marks[stem]; !ok {
				marks[stem], words = int32(len(words)), append(words, s.spellings[stem])
			}
			examples[i].Marks = append(examples[i].Marks, marks[stem])
		}
	}
	model, weights := ordinal.Fit(nil, examples, fillerPenalty)
	w := filler.Weights{filler.Base: model.Bias[0]}
	for i, weight := range weights {
		w[words[i]] = cmp.Or(weight, 1) // zero is for an unknown word
	}
	return w
}
