package record

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

// reports holds judgements by inputHash.
type reports = map[scorer.Hash]scorer.ToolReport

// judge scores the definitions of capture that have no score yet, and returns
// its card. When a model fails on a few tools, it returns a partial card
// together with the first failure.
func (r *Recorder) judge(ctx context.Context, q *db.Queries, capture *scorecard.Capture) (*scorecard.Card, error) {
	known, err := capture.Judgements(ctx, q, r.self)
	if err != nil {
		return nil, err
	}
	judgeTools := r.judgeTogether
	if r.usesModel() {
		judgeTools = r.judgeOneByOne
	}
	failure := judgeTools(ctx, q, capture, unjudged(capture.List, known), known)

	score, err := r.serverScore(ctx, q, capture, known)
	if err != nil {
		return nil, cmp.Or(failure, err)
	}
	return scorecard.New(capture, r.self, known, score), failure
}

// unjudged returns the index of one tool for each hash that is not known.
func unjudged(list *scorer.List, known reports) []int {
	var indexes []int
	seen := map[scorer.Hash]bool{}
	for i, tool := range list.Tools {
		if _, ok := known[tool.Hash]; !ok && !seen[tool.Hash] {
			indexes, seen[tool.Hash] = append(indexes, i), true
		}
	}
	return indexes
}

// judgeTogether is for a judge so quick that one write serves all its answers.
func (r *Recorder) judgeTogether(ctx context.Context, q *db.Queries, capture *scorecard.Capture, indexes []int, known reports) error {
	fresh := make(reports, len(indexes))
	for _, i := range indexes {
		report, err := r.scoreTool(ctx, capture.List, i)
		if err != nil {
			return err
		}
		hash := capture.List.Tools[i].Hash
		fresh[hash], known[hash] = report, report
	}
	return r.save(ctx, q, capture.SourceID, fresh)
}

// judgeOneByOne keeps each answer as it comes, since each was paid for.
func (r *Recorder) judgeOneByOne(ctx context.Context, q *db.Queries, capture *scorecard.Capture, indexes []int, known reports) error {
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(max(1, r.Concurrency))
	for _, i := range indexes {
		group.Go(func() error {
			report, err := r.scoreTool(ctx, capture.List, i)
			if err != nil {
				return err
			}
			hash := capture.List.Tools[i].Hash
			if err := r.save(ctx, q, capture.SourceID, reports{hash: report}); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			known[hash] = report
			return nil
		})
	}
	return group.Wait()
}

func (r *Recorder) scoreTool(ctx context.Context, list *scorer.List, i int) (scorer.ToolReport, error) {
	var siblings []string
	if r.self.ReadsSiblings {
		siblings = list.Siblings(i)
	}
	start := time.Now()
	report, err := scorer.ScoreTool(ctx, r.Judge, list.Tools[i], siblings)
	if err == nil {
		r.scored.Inc()
		r.seconds.Observe(time.Since(start).Seconds())
	}
	return report, err
}

func (r *Recorder) save(ctx context.Context, q *db.Queries, sourceID int64, fresh reports) error {
	if len(fresh) == 0 {
		return nil
	}
	rows := db.SaveJudgementsParams{JudgeID: r.self.ID, Scope: r.self.Scope(sourceID)}
	for hash, report := range fresh {
		text, err := json.Marshal(report)
		if err != nil {
			return err
		}
		rows.InputHashes, rows.Reports = append(rows.InputHashes, hash[:]), append(rows.Reports, string(text))
	}
	if err := q.SaveJudgements(ctx, rows); err != nil {
		return fmt.Errorf("save judgements: %w", err)
	}
	return nil
}

// serverScore rolls up the capture. It is nil for one with no tools.
func (r *Recorder) serverScore(ctx context.Context, q *db.Queries, capture *scorecard.Capture, known reports) (*scorer.ServerScore, error) {
	tools := capture.List.Tools
	if len(tools) == 0 {
		return nil, nil
	}
	var scored []scorer.ToolReport
	for _, tool := range tools {
		if report, ok := known[tool.Hash]; ok {
			scored = append(scored, report)
		}
	}
	if r.usesModel() && len(scored) == len(tools) {
		// A model would cost a call, and might answer differently this time.
		score, err := q.KnownServerScore(ctx, db.KnownServerScoreParams{
			SourceID: capture.SourceID, JudgeID: r.self.ID, InputDigest: capture.InputDigest,
		})
		if !errors.Is(err, db.ErrNotFound) {
			return score, err
		}
	}
	return scorer.ScoreServer(ctx, r.Judge, tools, scored)
}
