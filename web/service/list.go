package service

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/scorer/local"
)

const (
	// bodyBudget bounds the bytes of all the large bodies that are in memory.
	bodyBudget = 96 << 20
	// A list takes many times its size once it is decoded and judged. Small ones
	// have a lane of their own, so that typing in the playground never waits
	// behind a large one.
	smallListBytes = 512 << 10
	smallLane      = 8 * smallListBytes
	largeLane      = scorer.MaxListBytes
	// leastWeight stands for a list's reports, which are large beside tiny tools.
	leastWeight = smallListBytes / 2
	laneWait    = 20 * time.Second
)

// listDesk shares out the memory for the tool lists that visitors send.
type listDesk struct {
	bodies, small, large *semaphore.Weighted
	judge                scorer.Judge
}

func newListDesk() *listDesk {
	return &listDesk{semaphore.NewWeighted(bodyBudget), semaphore.NewWeighted(smallLane), semaphore.NewWeighted(largeLane), local.New()}
}

func errBusy() error {
	return &Error{Status: http.StatusServiceUnavailable, Detail: "the registry is busy with other large lists; try again shortly", RetryAfter: 5 * time.Second}
}

func (d *listDesk) admit(ctx context.Context, data []byte) (release func(), err error) {
	lane, weight := d.small, int64(max(jsonvalue.Weight(data), leastWeight))
	switch {
	case bytes.HasPrefix(data, []byte("\x1f\x8b")): // gzip, which may grow to any size
		lane, weight = d.large, largeLane
	case weight > smallListBytes:
		lane, weight = d.large, min(weight, largeLane)
	}
	ctx, cancel := context.WithTimeout(ctx, laneWait)
	defer cancel()
	if lane.Acquire(ctx, weight) != nil {
		return nil, errBusy()
	}
	return func() { lane.Release(weight) }, nil
}

// ParseList reads a tool list that a visitor sent, in any form that package
// input takes. It counts against the scoring limit, and waits for its share of
// memory, which it keeps until the request is answered; so call it once in a
// request. Its errors are all [*Error], and wrap those of [input.Parse].
func (s *Services) ParseList(ctx context.Context, data []byte) (*input.Document, error) {
	if err := s.Limits.Score(ctx); err != nil {
		return nil, err
	}
	release, err := s.lists.admit(ctx, data)
	if err != nil {
		return nil, err
	}
	if u, ok := ctx.Value(uploadKey{}).(*upload); ok {
		u.hold(release)
	} else {
		defer release()
	}
	doc, err := input.Parse(data)
	if err == nil {
		return doc, nil
	}
	status := http.StatusBadRequest
	if _, ok := errors.AsType[*scorer.LimitError](err); ok {
		status = http.StatusRequestEntityTooLarge
	}
	return nil, &Error{Status: status, Detail: err.Error(), Cause: err}
}

// Scored is a visitor's tool list, with what the local judge made of it.
type Scored struct {
	*input.Document
	// Report's tools are in the order of the list.
	Report *scorer.Report
}

// Lint returns the list's findings.
func (s *Scored) Lint(opts lint.Options) *lint.Report { return lint.Check(s.List, opts) }

// ScoreList is [Services.ParseList] and then the local judge. It stores nothing.
func (s *Services) ScoreList(ctx context.Context, data []byte) (*Scored, error) {
	doc, err := s.ParseList(ctx, data)
	if err != nil {
		return nil, err
	}
	report, err := scorer.Evaluate(ctx, s.lists.judge, doc.List, scorer.Options{})
	if err != nil {
		return nil, err
	}
	return &Scored{doc, report}, nil
}
