package improve

import (
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/trial"
	"github.com/toolscore/toolscore/scorer"
)

// Report is what was tried, and what was kept.
type Report struct {
	Server string `json:"server"`
	// Writer is the model that rewrote, and Model the one that was measured.
	Writer string `json:"writer"`
	Model  string `json:"model,omitempty"`
	// Measured is false if rewrites were kept by their score alone.
	Measured bool `json:"measured"`
	// Stopped says why the work ended early, if it did.
	Stopped string `json:"stopped,omitempty"`

	// Overrides is the seed, with every rewrite that was kept.
	Overrides   overrides.Set `json:"overrides"`
	Changes     []Change      `json:"changes"`
	ScoreBefore scorer.Score  `json:"scoreBefore"`
	ScoreAfter  scorer.Score  `json:"scoreAfter"`
	// Baseline is the first trial's metrics. Comparison is nil unless a
	// measured rewrite was kept.
	Baseline   *trial.Metrics    `json:"baseline,omitempty"`
	Comparison *trial.Comparison `json:"comparison,omitempty"`
	Candidates []*Candidate      `json:"candidates"`
	Usage      trial.Usage       `json:"usage"`

	// BeforeTrial and AfterTrial are the trials behind Comparison.
	BeforeTrial *trial.Result `json:"-"`
	AfterTrial  *trial.Result `json:"-"`
}

// Change is one tool's description, before and after.
type Change struct {
	Tool   string  `json:"tool"`
	Before Wording `json:"before"`
	After  Wording `json:"after"`
}

// Wording is a description, and what it scores and costs.
type Wording struct {
	Description string       `json:"description"`
	Score       scorer.Score `json:"score"`
	Tokens      int          `json:"tokens"`
}

// Outcome is what became of a candidate.
type Outcome string

// The outcomes.
const (
	Kept       Outcome = "kept"
	Dropped    Outcome = "dropped"    // not shown to be better
	Rejected   Outcome = "rejected"   // unfit to be tried
	Unfinished Outcome = "unfinished" // the work stopped first
)

// Candidate is one answer of the writer's.
type Candidate struct {
	Round    int        `json:"round"`
	Number   int        `json:"number"`
	Rewrites []*Rewrite `json:"rewrites"`
	Outcome  Outcome    `json:"outcome"`
	Reason   string     `json:"reason,omitempty"`
}

// Rewrite is a new description for one tool.
type Rewrite struct {
	Tool        string `json:"tool"`
	Description string `json:"description"`
	// Rejected says why it was taken out of its candidate, if it was.
	Rejected string `json:"rejected,omitempty"`
}

// descriptions returns the rewrites that were not rejected.
func (c *Candidate) descriptions() map[string]string {
	descriptions := map[string]string{}
	for _, r := range c.Rewrites {
		if r.Rejected == "" {
			descriptions[r.Tool] = r.Description
		}
	}
	return descriptions
}

func (m *improver) finish() {
	r := m.report
	r.Overrides, r.Usage, r.Changes = m.best.set, m.Budget.Spent, []Change{}
	r.ScoreBefore, r.ScoreAfter = m.first.overall(), m.best.overall()
	for i, tool := range m.first.list.Tools {
		if before, after := m.first.wording(i), m.best.wording(i); before.Description != after.Description {
			r.Changes = append(r.Changes, Change{tool.Name, before, after})
		}
	}
	if r.Measured = r.BeforeTrial != nil; r.Measured {
		r.Model, r.Baseline = r.BeforeTrial.Model, &r.BeforeTrial.Metrics
	}
	if r.AfterTrial != nil {
		r.Comparison, _ = trial.Compare(r.BeforeTrial, r.AfterTrial) // nil if failed runs left them nothing in common
	}
}

func (s *state) overall() scorer.Score { return s.report.ServerScore.OverallScore }

func (s *state) wording(i int) Wording {
	description := s.list.Tools[i].Description
	return Wording{description, s.report.Tools[i].TDQS, scorer.EstimateTokens(description)}
}
