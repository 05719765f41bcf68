package fit

import (
	"context"
	"slices"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/grade"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/scorer"
)

var (
	toolPenalty = ordinal.Penalty{Size: 1, Spread: 3}
	setPenalty  = ordinal.Penalty{Size: 0.5, Spread: 5}
)

// Weights fits the local judge to the labels of servers.
func Weights(servers []*Server) *grade.Weights {
	var tools scorer.PerDimension[[]ordinal.Example]
	var sets scorer.PerAspect[[]ordinal.Example]
	for _, server := range servers {
		for _, label := range server.Tools {
			reading := new(cues.Reading)
			cues.Read(server.List.Tools[label.Index], reading)
			for d, score := range label.Scores.All() {
				// A contradiction sets behavior by rule, whatever the cues.
				if d != scorer.Behavior || !label.Contradiction {
					*tools.At(d) = append(*tools.At(d), ordinal.Example{Counts: reading.Counts[:], Score: score})
				}
			}
		}
		if server.Coherence != nil {
			reading := cues.ReadSet(server.set().Tools)
			for a, score := range server.Coherence.All() {
				*sets.At(a) = append(*sets.At(a), ordinal.Example{Counts: reading.Counts[:], Score: score})
			}
		}
	}
	w := new(grade.Weights)
	for d, examples := range tools.All() {
		*w.Tool.At(d) = ordinal.Fit(toolRules(d), examples, toolPenalty)
	}
	for a, examples := range sets.All() {
		*w.Set.At(a) = ordinal.Fit(setRules(a), examples, setPenalty)
		w.Set.At(a).Center(examples)
	}
	return w
}

// CrossValidate deals the servers into folds, and measures each fold with
// weights that were fitted to the others.
func CrossValidate(ctx context.Context, servers []*Server, folds int) (*Agreement, error) {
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
		if err := total.Measure(ctx, grade.New(Weights(rest)), held, 1); err != nil {
			return nil, err
		}
	}
	return total, nil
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
