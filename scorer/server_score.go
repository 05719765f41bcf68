package scorer

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// ErrTooFewScored is returned by [ScoreServer] when there are no tools, or
// when under 80% of them have a score. Such a server is unscored, which is not
// the same as a bad grade.
var ErrTooFewScored = errors.New("too few tools are scored to grade the server")

// ServerScore is the grade of a whole server, and how it is made up.
type ServerScore struct {
	ToolCount       int   `json:"toolCount"`
	ScoredToolCount int   `json:"scoredToolCount"`
	MeanTDQS        Score `json:"meanTdqs"`
	MinTDQS         Score `json:"minTdqs"`
	// DescriptionQualityScore is 60% the mean and 40% the minimum.
	DescriptionQualityScore Score `json:"descriptionQualityScore"`
	DescriptionQualityTier  Tier  `json:"descriptionQualityTier"`

	Disambiguation           int   `json:"disambiguation"`
	NamingConsistency        int   `json:"namingConsistency"`
	ToolCountAppropriateness int   `json:"toolCountAppropriateness"`
	Completeness             int   `json:"completeness"`
	CoherenceScore           Score `json:"coherenceScore"`
	CoherenceTier            Tier  `json:"coherenceTier"`

	// OverallScore is 70% description quality and 30% coherence.
	OverallScore Score `json:"overallScore"`
	OverallTier  Tier  `json:"overallTier"`

	CoherenceJustifications PerAspect[Verdict] `json:"coherenceJustifications"`
	CoherenceSummary        string             `json:"coherenceSummary"`
	ShadowingRisks          []ShadowingRisk    `json:"shadowingRisks"`
	// LowConfidenceToolCount counts the tools whose score is a rough one.
	LowConfidenceToolCount int `json:"lowConfidenceToolCount,omitempty"`
}

// Partial reports whether some of the server's tools have no score yet.
func (s *ServerScore) Partial() bool { return s.ScoredToolCount < s.ToolCount }

// ScoreServer judges tools as a set and rolls up scored, the reports of those
// among them that have one.
func ScoreServer(ctx context.Context, judge Judge, tools []*Tool, scored []ToolReport) (*ServerScore, error) {
	if len(scored) == 0 || 5*len(scored) < 4*len(tools) {
		return nil, ErrTooFewScored
	}
	set := Set{Tools: slices.SortedFunc(slices.Values(tools), compareTools)}
	set.Candidates = ShadowCandidates(set.Tools)
	judgement, err := judge.JudgeSet(ctx, set)
	if err == nil {
		err = judgement.check(set)
	}
	if err != nil {
		return nil, fmt.Errorf("judge coherence: %w", err)
	}

	s := &ServerScore{ToolCount: len(tools), ShadowingRisks: []ShadowingRisk{}}
	s.rollUpTools(scored)
	s.rollUpCoherence(judgement)
	s.OverallScore = overallScore(s.DescriptionQualityScore, s.CoherenceScore)
	s.OverallTier = s.OverallScore.Tier()
	for i, verdict := range judgement.Shadows {
		if verdict.Overlaps {
			s.ShadowingRisks = append(s.ShadowingRisks, ShadowingRisk{set.Candidates[i], verdict.Justification})
		}
	}
	return s, nil
}

func (j *SetJudgement) check(set Set) error {
	for a, verdict := range j.Verdicts.All() {
		if err := verdict.check(string(a)); err != nil {
			return err
		}
	}
	if len(j.Shadows) != len(set.Candidates) {
		return fmt.Errorf("%d verdicts for %d shadow candidates", len(j.Shadows), len(set.Candidates))
	}
	return nil
}

func (s *ServerScore) rollUpTools(scored []ToolReport) {
	var sum Score
	s.MinTDQS = MaxScore
	for i := range scored {
		sum += scored[i].TDQS
		s.MinTDQS = min(s.MinTDQS, scored[i].TDQS)
		if scored[i].LowConfidence != "" {
			s.LowConfidenceToolCount++
		}
	}
	s.ScoredToolCount = len(scored)
	s.MeanTDQS = round1(int(sum), 10*len(scored))
	s.DescriptionQualityScore = qualityScore(sum, s.MinTDQS, len(scored))
	s.DescriptionQualityTier = s.DescriptionQualityScore.Tier()
}

func (s *ServerScore) rollUpCoherence(j SetJudgement) {
	s.Disambiguation = j.Verdicts.Disambiguation.Score
	s.NamingConsistency = j.Verdicts.Naming.Score
	s.ToolCountAppropriateness = j.Verdicts.ToolCount.Score
	s.Completeness = j.Verdicts.Completeness.Score
	s.CoherenceScore = round1(s.Disambiguation+s.NamingConsistency+s.ToolCountAppropriateness+s.Completeness, 4)
	s.CoherenceTier = s.CoherenceScore.Tier()
	s.CoherenceJustifications = j.Verdicts
	s.CoherenceSummary = j.Summary
}
