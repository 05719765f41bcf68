package search

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/toolscore/toolscore/db"
)

const (
	// Up to these sizes, a summary is counted again after any change.
	smallServers = 2000
	smallTools   = 20_000
	// Past them, it is counted again in the background once it is this old, or
	// so old that counting takes a small share of the time.
	summaryLife     = time.Minute
	summaryRestRate = 100
	summaryTimeout  = 2 * time.Minute
)

// summary keeps a count of the whole registry.
type summary[T any] struct {
	db     *db.DB
	count  func(context.Context) (*T, error)
	flight singleflight.Group
	last   atomic.Pointer[counted[T]]
}

type counted[T any] struct {
	value *T
	// stamp is the registry's fingerprint, or empty for a large one.
	stamp   string
	expires time.Time
}

func newSummary[T any](database *db.DB, count func(context.Context) (*T, error)) *summary[T] {
	return &summary[T]{db: database, count: count}
}

func (s *summary[T]) get(ctx context.Context) (*T, error) {
	last := s.last.Load()
	fresh := last != nil && time.Now().Before(last.expires)
	if fresh && last.stamp == "" {
		return last.value, nil
	}
	size, err := s.db.SearchFingerprint(ctx, smallServers+1)
	if err != nil {
		return nil, fmt.Errorf("sum up the registry: %w", err)
	}
	stamp := size.Stamp
	if size.Servers > smallServers || size.Tools > smallTools {
		stamp = ""
	}
	if fresh && last.stamp == stamp {
		return last.value, nil
	}

	done := s.flight.DoChan(stamp, func() (any, error) { return s.recount(context.WithoutCancel(ctx), stamp) })
	if last != nil && last.stamp == "" && stamp == "" {
		return last.value, nil
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-done:
		return result.Val.(*T), result.Err
	}
}

func (s *summary[T]) recount(ctx context.Context, stamp string) (*T, error) {
	ctx, cancel := context.WithTimeout(ctx, summaryTimeout)
	defer cancel()
	start := time.Now()
	value, err := s.count(ctx)
	if err != nil {
		return nil, fmt.Errorf("sum up the registry: %w", err)
	}
	s.last.Store(&counted[T]{value, stamp, time.Now().Add(max(summaryLife, summaryRestRate*time.Since(start)))})
	return value, nil
}
