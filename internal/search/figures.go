package search

import (
	"cmp"
	"context"

	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Figures count the listed servers. They are shared, and read-only.
type Figures struct {
	Servers, Tools int
	// Ranked counts the servers that have a score and are not unverified uploads.
	Ranked int
	// Changed counts the servers that changed in the last seven days.
	Changed  int
	Statuses map[status.Status]int
	// Scores are the overall scores of the ranked servers.
	Scores Histogram
}

// Figures are exact on a small registry, and about a minute old on a large one.
func (x *Index) Figures(ctx context.Context) (*Figures, error) { return x.figures.get(ctx) }

// Percentile returns the percentage of the other ranked servers that have a lower
// score than one of them. ok is false when there are no others.
func (f *Figures) Percentile(score scorer.Score) (percent int, ok bool) {
	if f.Ranked < 2 {
		return 0, false
	}
	return min(100, 100*f.Scores.Below(score)/(f.Ranked-1)), true
}

func (x *Index) countFigures(ctx context.Context) (*Figures, error) {
	rows, err := x.db.TallyServers(ctx)
	f := &Figures{Statuses: map[status.Status]int{}}
	for _, row := range rows {
		f.Servers += row.Servers
		f.Tools += row.Tools
		f.Changed += row.Changed
		f.Statuses[row.Status] += row.Servers
		if row.Ranked && row.Score != nil {
			f.Ranked += row.Servers
			f.Scores[*row.Score] += row.Servers
		}
	}
	return f, err
}

// Distributions describe the ranked servers and their tools. They are shared,
// and read-only.
type Distributions struct {
	// TDQS, Dimensions and Flags count tools. Listings that share an endpoint
	// count its tools once.
	TDQS       Histogram
	Dimensions scorer.PerDimension[Points]
	Flags      map[scorer.Flag]int

	// The rest count servers: Rules those with a finding of each lint rule, and
	// Ready those that meet each directory's rules.
	Coherence Histogram
	Aspects   scorer.PerAspect[Points]
	Rules     map[string]int
	Ready     map[lint.Profile]int
}

// Distributions are exact on a small registry, and some minutes old on a large one.
func (x *Index) Distributions(ctx context.Context) (*Distributions, error) {
	return x.distributions.get(ctx)
}

func (x *Index) countDistributions(ctx context.Context) (*Distributions, error) {
	d := &Distributions{Flags: map[scorer.Flag]int{}, Rules: map[string]int{}, Ready: map[lint.Profile]int{}}
	tools, toolsErr := x.db.TallyTools(ctx)
	for _, row := range tools {
		d.TDQS[row.TDQS] += row.Tools
		for i, dimension := range scorer.Dimensions() {
			d.Dimensions.At(dimension)[row.Scores[i]] += row.Tools
		}
		for _, flag := range row.Flags {
			d.Flags[scorer.Flag(flag)] += row.Tools
		}
	}
	aspects, aspectsErr := x.db.TallyAspects(ctx)
	for _, row := range aspects {
		sum := 0
		for i, points := range row.Aspects {
			d.Aspects.At(scorer.Aspects()[i])[points] += row.Servers
			sum += points
		}
		d.Coherence[(10*sum+2)/4] += row.Servers // their mean in tenths, rounded half up
	}
	rules, rulesErr := x.db.TallyRules(ctx)
	for _, row := range rules {
		for _, rule := range row.Rules {
			d.Rules[rule] += row.Servers
		}
		for _, profile := range row.Ready {
			d.Ready[lint.Profile(profile)] += row.Servers
		}
	}
	return d, cmp.Or(toolsErr, aspectsErr, rulesErr)
}
