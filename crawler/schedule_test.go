package crawler

import (
	"testing"
	"time"
)

func TestNextWait(t *testing.T) {
	const interval, day = 5 * time.Minute, 24 * time.Hour
	for name, c := range map[string]struct {
		failures    int
		retryAfter  time.Duration
		least, most time.Duration
	}{
		"a working server is checked within the interval": {0, 0, 4 * time.Minute, interval - tickEvery(interval)},
		"one failure doubles the wait":                    {1, 0, 8 * time.Minute, 10 * time.Minute},
		"three failures":                                  {3, 0, 35 * time.Minute, 40 * time.Minute},
		"it never gives up":                               {1 << 30, 0, 21 * time.Hour, day},
		"Retry-After is not shortened":                    {1, time.Hour, time.Hour, time.Hour},
		"a short Retry-After does not hurry it":           {1, time.Second, 8 * time.Minute, 10 * time.Minute},
		"Retry-After counts up to a day":                  {1, 30 * day, day, day},
	} {
		for _, jitter := range []float64{0, 1} {
			if got := nextWait(interval, c.failures, c.retryAfter, jitter); got < c.least || got > c.most {
				t.Errorf("%s: %s is not from %s to %s", name, got, c.least, c.most)
			}
		}
	}
}
