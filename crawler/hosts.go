package crawler

import (
	"context"
	"maps"
	"net/netip"
	"net/url"
	"sync"

	"golang.org/x/time/rate"
)

// hosts caps the checks of each host. Thousands of servers share a few hosts,
// and a check that waits for its own holds up no other.
type hosts struct {
	concurrency int
	rate        rate.Limit

	mu     sync.Mutex
	byName map[string]*host
}

type host struct {
	slots chan struct{}
	pace  *rate.Limiter
	// users counts the checks that hold a slot or wait for one.
	users int
}

func newHosts(concurrency int, perSecond float64) *hosts {
	return &hosts{concurrency: concurrency, rate: rate.Limit(perSecond), byName: map[string]*host{}}
}

// enter waits for a turn at the host of address, or returns errBusy if there
// is none before ctx ends. leave may be called more than once.
func (hs *hosts) enter(ctx context.Context, address string) (leave func(), err error) {
	h := hs.join(hostKey(address))
	select {
	case h.slots <- struct{}{}:
	case <-ctx.Done():
		hs.part(h)
		return nil, errBusy
	}
	leave = sync.OnceFunc(func() { <-h.slots; hs.part(h) })
	if h.pace.Wait(ctx) != nil {
		leave()
		return nil, errBusy
	}
	return leave, nil
}

// hostKey leaves out the port, or listing many ports would multiply the load
// on one machine. On loopback each port is a program of the operator's own.
func hostKey(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	if addr, err := netip.ParseAddr(u.Hostname()); u.Hostname() == "localhost" || err == nil && addr.IsLoopback() {
		return u.Host
	}
	return u.Hostname()
}

func (hs *hosts) join(key string) *host {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h := hs.byName[key]
	if h == nil {
		h = &host{slots: make(chan struct{}, hs.concurrency), pace: rate.NewLimiter(hs.rate, hs.concurrency)}
		hs.byName[key] = h
	}
	h.users++
	return h
}

func (hs *hosts) part(h *host) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h.users--
}

// forgetIdle drops the hosts that are no different from new ones.
func (hs *hosts) forgetIdle() {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	maps.DeleteFunc(hs.byName, func(_ string, h *host) bool {
		return h.users == 0 && h.pace.Tokens() >= float64(hs.concurrency)
	})
}
