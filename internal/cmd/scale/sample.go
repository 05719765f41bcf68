package main

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

// sample is a set of timings.
type sample struct {
	mu    sync.Mutex
	times []time.Duration
}

func (s *sample) add(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.times = append(s.times, d)
}

func (s *sample) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.times)
}

func (s *sample) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.times) == 0 {
		return "nothing measured"
	}
	slices.Sort(s.times)
	at := func(percent int) float64 { return s.times[(len(s.times)*percent+99)/100-1].Seconds() * 1000 }
	return fmt.Sprintf("median %.1f ms, 99th percentile %.1f ms, slowest %.1f ms (n=%d)", at(50), at(99), at(100), len(s.times))
}

func megabytes(n int64) string { return fmt.Sprintf("%.1f MB", float64(n)/1e6) }

// poll asks done at intervals until it agrees or fails, or limit has passed.
func poll(ctx context.Context, every, limit time.Duration, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-time.After(every):
		case <-ctx.Done():
			return fmt.Errorf("still waiting after %s: %w", limit, ctx.Err())
		}
	}
}
