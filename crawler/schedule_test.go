package crawler

import (
	"slices"
	"testing"
	"time"
)

func TestBackoff(t *testing.T) {
	const interval, day = 5 * time.Minute, 24 * time.Hour
	for name, c := range map[string]struct {
		failures    int
		retryAfter  time.Duration
		least, most time.Duration
	}{
		"one failure doubles the wait":          {1, 0, 8 * time.Minute, 10 * time.Minute},
		"three failures":                        {3, 0, 35 * time.Minute, 40 * time.Minute},
		"it never gives up":                     {1 << 30, 0, 21 * time.Hour, day},
		"Retry-After is not shortened":          {1, time.Hour, time.Hour, time.Hour},
		"a short Retry-After does not hurry it": {1, time.Second, 8 * time.Minute, 10 * time.Minute},
		"Retry-After counts up to a day":        {1, 30 * day, day, day},
	} {
		for _, jitter := range []float64{0, 1} {
			if got := backoff(interval, c.failures, c.retryAfter, jitter); got < c.least || got > c.most {
				t.Errorf("%s: %s is not from %s to %s", name, got, c.least, c.most)
			}
		}
	}
}

func TestServersCheckedTogetherSpreadOverTheInterval(t *testing.T) {
	const interval, servers = 5 * time.Minute, 1000
	start := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	var slots [10]int
	for id := range int64(servers) {
		at := start
		for range 4 {
			wait := routineWait(interval, id, at) + tickEvery(interval)
			if wait < interval*45/100 || wait > interval {
				t.Fatalf("source %d waits %s", id, wait)
			}
			at = at.Add(wait)
		}
		const period = interval / 100 * 97
		slots[at.Sub(start)%period*10/period]++
	}
	if slices.Min(slots[:]) < 90 || slices.Max(slots[:]) > 110 {
		t.Errorf("checks in each tenth of the interval: %v", slots)
	}
}
