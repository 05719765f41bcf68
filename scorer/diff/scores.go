package diff

import "github.com/toolscore/toolscore/scorer"

// Scores is a score before and after. A side that is absent or unscored is nil.
type Scores struct {
	Old *scorer.Score `json:"old"`
	New *scorer.Score `json:"new"`
}

// Delta returns how far the score rose, or 0 if a side has none.
func (s Scores) Delta() scorer.Score {
	if s.Old == nil || s.New == nil {
		return 0
	}
	return *s.New - *s.Old
}

// DimensionScore is one dimension of a tool before and after, from 1 to 5.
type DimensionScore struct {
	Dimension scorer.Dimension `json:"dimension"`
	Old       int              `json:"old"`
	New       int              `json:"new"`
}

// SetScores fills in what the changes did to the scores, from the reports on
// the two lists. Either may be nil. Tools are found by inputHash, so a report
// may have them in any order, or lack some.
func (d *Diff) SetScores(before, after *scorer.Report) {
	d.Score = Scores{overall(before), overall(after)}
	olds, news := byHash(before), byHash(after)
	for _, tools := range [][]Tool{d.Added, d.Removed, d.Changed} {
		for i := range tools {
			tools[i].setScores(olds[tools[i].OldHash], news[tools[i].NewHash])
		}
	}
}

func (t *Tool) setScores(before, after *scorer.ToolReport) {
	t.Score, t.Dimensions = Scores{}, nil
	if before != nil {
		t.Score.Old = new(before.TDQS)
	}
	if after != nil {
		t.Score.New = new(after.TDQS)
	}
	if before == nil || after == nil {
		return
	}
	for d, was := range before.Scores.All() {
		if now := *after.Scores.At(d); now != was {
			t.Dimensions = append(t.Dimensions, DimensionScore{d, was, now})
		}
	}
}

func overall(r *scorer.Report) *scorer.Score {
	if r == nil || r.ServerScore == nil {
		return nil
	}
	return new(r.ServerScore.OverallScore)
}

func byHash(r *scorer.Report) map[string]*scorer.ToolReport {
	if r == nil {
		return nil
	}
	tools := make(map[string]*scorer.ToolReport, len(r.Tools))
	for i := range r.Tools {
		tools[r.Tools[i].ContextSignals.InputHash] = &r.Tools[i]
	}
	return tools
}
