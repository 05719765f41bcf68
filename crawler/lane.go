package crawler

import (
	"context"
	"sync"
	"time"
)

const (
	laneWidth = 128
	// slowAfter is when a check that is still waiting on the network gives up
	// its place. It costs no CPU, so slow servers need not hold up quick ones.
	slowAfter = 500 * time.Millisecond
)

// lane bounds the checks that are using the CPU or the database, so that
// fetching never runs far ahead of recording.
type lane chan struct{}

func newLane() lane { return make(lane, laneWidth) }

// place is one check's share of a lane.
type place struct {
	// leave may be called more than once.
	leave func()
	slow  *time.Timer
}

// enter waits for a place, or returns errBusy if there is none before ctx ends.
func (l lane) enter(ctx context.Context) (place, error) {
	select {
	case l <- struct{}{}:
		leave := sync.OnceFunc(func() { <-l })
		return place{leave: leave, slow: time.AfterFunc(slowAfter, leave)}, nil
	case <-ctx.Done():
		return place{}, errBusy
	}
}

// keep holds on to the place, if it still has it, now that the network is done.
func (p place) keep() { p.slow.Stop() }
