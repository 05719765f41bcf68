package fit

import (
	"context"
	"fmt"
	"io"
	"sync"
	"text/tabwriter"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/scorer"
)

// Tally compares scores with their labels.
type Tally struct {
	Count int
	// Equal counts the same score or, for a weighted score, the same tier.
	Equal int
	// Distance and Drift are the sums of the differences, in tenths, without
	// and with their signs.
	Distance, Drift int
}

func (t *Tally) add(got, want scorer.Score, equal bool) {
	t.Count++
	t.Distance += int(max(got-want, want-got))
	t.Drift += int(got - want)
	if equal {
		t.Equal++
	}
}

func (t *Tally) addWhole(got, want int) {
	t.add(scorer.Score(10*got), scorer.Score(10*want), got == want)
}

func (t *Tally) addWeighted(got, want scorer.Score) { t.add(got, want, got.Tier() == want.Tier()) }

// MeanError is the mean distance from the labels, in points.
func (t Tally) MeanError() float64 { return float64(t.Distance) / float64(10*max(1, t.Count)) }

// PercentEqual is the share of Equal.
func (t Tally) PercentEqual() float64 { return 100 * float64(t.Equal) / float64(max(1, t.Count)) }

// Agreement is how close a judge comes to the labels.
type Agreement struct {
	TDQS Tally
	// LowConfidence is the part of TDQS that the judge said it could not read.
	LowConfidence Tally
	Dimensions    scorer.PerDimension[Tally]
	Coherence     Tally
	Aspects       scorer.PerAspect[Tally]
	// Misses has every tool whose TDQS is not its label's, in no set order.
	Misses []Miss

	mu sync.Mutex
}

// Miss is a tool that the judge and the label disagree on.
type Miss struct {
	Server    string
	Tool      *scorer.Tool
	Got, Want scorer.PerDimension[int]
}

// Measure adds the judge's agreement with the labels of servers, making up to
// concurrency calls at once. It stops at the judge's first failure.
func (a *Agreement) Measure(ctx context.Context, judge scorer.Judge, servers []*Server, concurrency int) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, concurrency))
	for _, server := range servers {
		for _, label := range server.Tools {
			group.Go(func() error { return a.measureTool(ctx, judge, server, label) })
		}
		if server.Coherence != nil {
			group.Go(func() error { return a.measureSet(ctx, judge, server) })
		}
	}
	return group.Wait()
}

func (a *Agreement) measureTool(ctx context.Context, judge scorer.Judge, server *Server, label LabeledTool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var siblings []string
	if judge.Info().ReadsSiblings {
		siblings = server.List.Siblings(label.Index)
	}
	tool := server.List.Tools[label.Index]
	report, err := scorer.ScoreTool(ctx, judge, tool, siblings)
	if err != nil {
		return fmt.Errorf("%s: %w", server.Name, err)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	want := scorer.TDQS(label.Scores)
	if a.TDQS.addWeighted(report.TDQS, want); report.LowConfidence != "" {
		a.LowConfidence.addWeighted(report.TDQS, want)
	}
	for d, score := range label.Scores.All() {
		a.Dimensions.At(d).addWhole(*report.Scores.At(d), score)
	}
	if report.TDQS != want {
		a.Misses = append(a.Misses, Miss{server.Name, tool, report.Scores, label.Scores})
	}
	return nil
}

func (a *Agreement) measureSet(ctx context.Context, judge scorer.Judge, server *Server) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	judgement, err := judge.JudgeSet(ctx, server.set())
	if err != nil {
		return fmt.Errorf("%s: judge coherence: %w", server.Name, err)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	got, want := 0, 0
	for aspect, label := range server.Coherence.All() {
		score := judgement.Verdicts.At(aspect).Score
		a.Aspects.At(aspect).addWhole(score, label)
		got, want = got+score, want+label
	}
	a.Coherence.addWeighted(meanOfFour(got), meanOfFour(want))
	return nil
}

// meanOfFour is the rubric's coherence score: the mean in tenths, half up.
func meanOfFour(sum int) scorer.Score { return scorer.Score((10*sum + 2) / 4) }

// Print writes the agreement as a table.
func (a *Agreement) Print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name string, t Tally, equal string) {
		drift := float64(t.Drift) / float64(10*max(1, t.Count))
		fmt.Fprintf(table, "%s\t%d\t%.3f\t%+.3f\t%.1f%% %s\n", name, t.Count, t.MeanError(), drift, t.PercentEqual(), equal)
	}
	fmt.Fprintln(table, "\tlabels\tmean error\tbias\tequal")
	row("TDQS", a.TDQS, "same tier")
	if a.LowConfidence.Count > 0 {
		row("  low confidence", a.LowConfidence, "same tier")
	}
	for d, t := range a.Dimensions.All() {
		row("  "+d.Label(), t, "same score")
	}
	row("Coherence", a.Coherence, "same tier")
	for aspect, t := range a.Aspects.All() {
		row("  "+aspect.Label(), t, "same score")
	}
	return table.Flush()
}
