package improve

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/toolscore/toolscore/internal/trial"
)

// keepByScore takes each rewrite that raises its tool's score without lowering
// the server's.
func (m *improver) keepByScore(ctx context.Context, candidates []*Candidate) error {
	keptFrom := map[string]*Candidate{}
	for _, c := range candidates {
		descriptions := c.descriptions()
		for _, name := range slices.Sorted(maps.Keys(descriptions)) {
			next, err := m.assess(ctx, m.best.set.With(map[string]string{name: descriptions[name]}))
			if err != nil {
				return err
			}
			if i := next.byName[name]; next.wording(i).Score > m.best.wording(i).Score && next.overall() >= m.best.overall() {
				m.best, keptFrom[name] = next, c
			}
		}
		c.Outcome, c.Reason = Dropped, "none of its rewrites had the best score"
	}
	for _, name := range slices.Sorted(maps.Keys(keptFrom)) {
		if c := keptFrom[name]; c.Outcome == Kept {
			c.Reason += ", " + name
		} else {
			c.Outcome, c.Reason = Kept, "it scored best for "+name
		}
	}
	return nil
}

// keepByTrial tries every candidate once, and puts the leader to the proof.
func (m *improver) keepByTrial(ctx context.Context, round int, candidates []*Candidate) error {
	var leader *Candidate
	var lead float64
	for _, c := range candidates {
		m.Progress(fmt.Sprintf("Round %d: trying candidate %d", round, c.Number))
		result, err := m.Measure(ctx, m.best.set.With(c.descriptions()))
		if err != nil {
			return err
		}
		comparison, err := trial.Compare(m.evidence, result)
		if err != nil {
			c.Reason = err.Error()
			continue
		}
		c.Outcome, c.Reason = Dropped, "its first trial gave "+against(comparison)
		if gain := comparison.After.Success.Value() - comparison.Before.Success.Value(); gain > lead {
			leader, lead = c, gain
		}
	}
	if leader == nil {
		return nil
	}
	return m.prove(ctx, leader)
}

// prove measures both sides afresh. The trials that picked the leader cannot
// judge it: the best of several is lucky by construction, and so is a gain on
// the very failures that it was written from.
func (m *improver) prove(ctx context.Context, c *Candidate) error {
	c.Outcome = Unfinished
	next, err := m.assess(ctx, m.best.set.With(c.descriptions()))
	if err != nil {
		return err
	}
	m.Progress(fmt.Sprintf("Round %d: measuring the baseline afresh", c.Round))
	before, err := m.Measure(ctx, m.best.set)
	if err != nil {
		return err
	}
	m.Progress(fmt.Sprintf("Round %d: measuring candidate %d afresh", c.Round, c.Number))
	after, err := m.Measure(ctx, next.set)
	if err != nil {
		return err
	}
	comparison, err := trial.Compare(before, after)
	if err != nil {
		return err
	}

	c.Reason = fmt.Sprintf("a fresh trial gave %s (%s)", against(comparison), comparison.PValue())
	if comparison.Verdict != trial.Better {
		c.Outcome, m.evidence = Dropped, before
		if comparison.Verdict == trial.WithinNoise {
			c.Reason += ", which is within noise"
		}
		return nil
	}
	if m.best == m.first {
		m.report.BeforeTrial = before
	}
	c.Outcome, m.best, m.evidence, m.report.AfterTrial = Kept, next, after, after
	return nil
}

func against(c *trial.Comparison) string {
	return fmt.Sprintf("%s strict success against %s", c.After.Success, c.Before.Success)
}
