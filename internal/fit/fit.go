package fit

import (
	"context"
	"slices"
	"sync"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/grade"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/scorer"
)

var (
	toolPenalty = ordinal.Penalty{Size: 1, Spread: 3, Mark: 30, Leaning: 2}
	setPenalty  = ordinal.Penalty{Size: 0.5, Spread: 5}
)

// Weights fits the local judge to the labels of servers, and to more examples.
func Weights(servers []*Server, more []*Example) *grade.Weights {
	var examples []*Example
	for _, server := range servers {
		examples = append(examples, server.examples()...)
	}
	w := new(grade.Weights)
	fitTools(w, append(examples, more...))
	fitSets(w, servers)
	return w
}

func fitTools(w *grade.Weights, examples []*Example) {
	wording, marks := commonTerms(examples)
	weights := weightsOf(examples)
	var group sync.WaitGroup
	for k, d := range scorer.Dimensions() {
		var rows []ordinal.Example
		for i, e := range examples {
			// A contradiction sets behavior by rule, whatever the cues.
			if d != scorer.Behavior || !e.label.Contradiction {
				rows = append(rows, ordinal.Example{
					Counts: e.reading.Counts[:], Marks: marks[i], Score: *e.label.Scores.At(d), Group: e.group(), Weight: weights[i],
				})
			}
		}
		group.Go(func() {
			model, termWeights := ordinal.Fit(toolRules(d), rows, toolPenalty)
			*w.Tool.At(d) = model
			for i, weight := range termWeights {
				wording[i].Weights[k] = weight
			}
		})
	}
	group.Wait()
	w.Wording = slices.DeleteFunc(wording, isNegligible)
}

func fitSets(w *grade.Weights, servers []*Server) {
	var sets scorer.PerAspect[[]ordinal.Example]
	for _, server := range servers {
		if server.Coherence != nil {
			reading := cues.ReadSet(server.set().Tools)
			for a, score := range server.Coherence.All() {
				*sets.At(a) = append(*sets.At(a), ordinal.Example{Counts: reading.Counts[:], Score: score, Weight: 1})
			}
		}
	}
	for a, examples := range sets.All() {
		*w.Set.At(a), _ = ordinal.Fit(setRules(a), examples, setPenalty)
		w.Set.At(a).Center(examples)
	}
}

// CrossValidate deals the servers into folds, and measures each fold with
// weights that were fitted to the others, and to the part of more that has
// nothing to do with the fold.
func CrossValidate(ctx context.Context, servers []*Server, more []*Example, folds int) (*Agreement, error) {
	total := new(Agreement)
	for fold := range folds {
		var held, rest []*Server
		for i, server := range servers {
			if i%folds == fold {
				held = append(held, server)
			} else {
				rest = append(rest, server)
			}
		}
		if err := total.Measure(ctx, grade.New(Weights(rest, unrelated(more, held))), held, 1); err != nil {
			return nil, err
		}
	}
	return total, nil
}

// unrelated leaves out the examples of servers, and copies of their tools.
func unrelated(examples []*Example, servers []*Server) []*Example {
	names, hashes := map[string]bool{}, map[string]bool{}
	for _, server := range servers {
		names[server.Name] = true
		for _, tool := range server.List.Tools {
			hashes[tool.Signals.InputHash] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(examples), func(e *Example) bool { return names[e.server] || hashes[e.hash] })
}

// Sample returns n of the servers, evenly spaced, or all if there are no more.
func Sample(servers []*Server, n int) []*Server {
	if n <= 0 || n >= len(servers) {
		return slices.Clone(servers)
	}
	sample := make([]*Server, n)
	for i := range sample {
		sample[i] = servers[i*len(servers)/n]
	}
	return sample
}
