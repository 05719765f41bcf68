// Package improve has a model rewrite tool descriptions, and keeps only the
// rewrites that are shown to be better: by trial if there is a suite, and by
// score if not.
package improve

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/trial"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Options say what to improve, and how hard to try.
type Options struct {
	// List is the server's own tools, and Seed the overrides to start from.
	List *scorer.List
	Seed overrides.Set
	// Only, if not empty, names the tools that may be rewritten.
	Only []string

	Judge  scorer.Judge
	Writer *chat.Client
	Budget *trial.Budget
	// Measure runs the suite. It is nil if there is none.
	Measure func(context.Context, overrides.Set) (*trial.Result, error)

	Rounds, Candidates int
	// MaxTokens bounds a rewrite, unless the description is longer already.
	MaxTokens int
	// Progress is told what is being done.
	Progress func(step string)
}

// state is the tool list under one set of overrides.
type state struct {
	set      overrides.Set
	list     *scorer.List
	report   *scorer.Report
	findings *lint.Report
	// byName finds a tool in list, report and findings. Twins are left out, as
	// an override could not tell them apart.
	byName map[string]int
}

type improver struct {
	Options
	report *Report
	// first is where it began, and best what has been kept so far.
	first, best *state
	// evidence is the latest trial of best.
	evidence *trial.Result
	// tried counts the rounds in which each tool was put to the writer.
	tried map[string]int
}

// Run improves the list. If it has to stop early, it returns the reason
// together with a report of what was kept until then. The report is nil only
// if nothing could be begun.
func Run(ctx context.Context, options Options) (*Report, error) {
	m := &improver{Options: options, tried: map[string]int{}}
	var err error
	if m.first, err = m.assess(ctx, options.Seed.With(nil)); err != nil {
		return nil, err
	}
	if len(m.first.byName) == 0 {
		return nil, errors.New("the server has no tool to rewrite")
	}
	for _, name := range options.Only {
		if _, ok := m.first.byName[name]; !ok {
			return nil, fmt.Errorf("the server has no tool named %q, or has two", name)
		}
	}
	m.best, m.report = m.first, &Report{Server: options.List.Name, Writer: options.Writer.Model(), Candidates: []*Candidate{}}

	if err = m.search(ctx); err != nil {
		if ctx.Err() != nil {
			err = trial.ErrInterrupted
		}
		m.report.Stopped = err.Error()
	}
	m.finish()
	return m.report, err
}

func (m *improver) assess(ctx context.Context, set overrides.Set) (*state, error) {
	list, err := set.ApplyList(m.List)
	if err != nil {
		return nil, err
	}
	s := &state{set: set, list: list, findings: lint.Check(list, lint.Options{}), byName: map[string]int{}}
	if s.report, err = scorer.Evaluate(ctx, m.Judge, list, scorer.Options{}); err != nil {
		return nil, err
	}
	seen := map[string]bool{"": true}
	for i, tool := range list.Tools {
		if s.byName[tool.Name] = i; seen[tool.Name] {
			delete(s.byName, tool.Name)
		}
		seen[tool.Name] = true
	}
	return s, nil
}

func (m *improver) search(ctx context.Context) (err error) {
	if m.Measure != nil {
		m.Progress("Measuring the baseline")
		m.evidence, err = m.Measure(ctx, m.best.set)
		if m.report.BeforeTrial = m.evidence; err != nil {
			return err
		}
	}
	for round := 1; round <= m.Rounds; round++ {
		focus := m.focus()
		if len(focus) == 0 {
			return nil
		}
		candidates, err := m.propose(ctx, round, focus)
		if m.Measure == nil {
			// Choosing by score is free, so what was paid for is never wasted.
			err = errors.Join(err, m.keepByScore(context.WithoutCancel(ctx), candidates))
		} else if err == nil {
			err = m.keepByTrial(ctx, round, candidates)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// propose returns the round's candidates that have a sound rewrite left in them.
func (m *improver) propose(ctx context.Context, round int, focus []string) (sound []*Candidate, err error) {
	var failure error
	answered := false
	for number := 1; number <= m.Candidates; number++ {
		m.Progress(fmt.Sprintf("Round %d: writing candidate %d", round, number))
		c := &Candidate{Round: round, Number: number, Rewrites: []*Rewrite{}, Outcome: Unfinished}
		rewrites, err := m.write(ctx, focus, number)
		model, ok := errors.AsType[*chat.Error](err)
		if err != nil && (!ok || model.AffectsAll()) {
			return sound, err
		}
		m.report.Candidates = append(m.report.Candidates, c)
		if err != nil {
			failure, c.Reason = err, err.Error()
			continue
		}
		answered, c.Rewrites = true, append(c.Rewrites, rewrites...)
		if err := m.vet(ctx, c); err != nil {
			return sound, err
		}
		switch twin := slices.IndexFunc(sound, func(other *Candidate) bool { return maps.Equal(other.descriptions(), c.descriptions()) }); {
		case len(c.descriptions()) == 0:
			c.Outcome, c.Reason = Rejected, "it has no usable rewrite"
		case twin >= 0:
			c.Outcome, c.Reason = Dropped, fmt.Sprintf("it is the same as candidate %d", sound[twin].Number)
		default:
			sound = append(sound, c)
		}
	}
	if !answered {
		return nil, failure
	}
	return sound, nil
}
