package notify

import (
	"context"
	"sync"
	"time"

	"github.com/toolscore/toolscore/internal/notify/channel"
)

const (
	// maxPosts bounds a process's sockets.
	maxPosts = 4096
	// mailSessions is under what mail services allow one client.
	mailSessions = 4
	hostPosts    = 16
	// hostPatience is how long a request counts against its host. Without it, a
	// few receivers that hang would shut out all others on the same host.
	hostPatience = 200 * time.Millisecond
)

// gate spreads a burst of attempts over time, each host on its own.
type gate struct {
	posts, mail chan struct{}

	mu    sync.Mutex
	hosts map[string]*lane
}

type lane struct {
	slots chan struct{}
	users int
}

func newGate() *gate {
	return &gate{posts: make(chan struct{}, maxPosts), mail: make(chan struct{}, mailSessions), hosts: map[string]*lane{}}
}

// pass runs attempt when it is the turn of that address, or not at all if ctx
// ends first.
func (g *gate) pass(ctx context.Context, to channel.Address, attempt func()) {
	slots := g.mail
	if to.Kind != channel.Email {
		slots = g.posts
		host := to.Host()
		l := g.join(host)
		defer g.leave(host, l)
		if !take(ctx, l.slots) {
			return
		}
		release := sync.OnceFunc(func() { <-l.slots })
		defer release()
		defer time.AfterFunc(hostPatience, release).Stop()
	}
	if take(ctx, slots) {
		defer func() { <-slots }()
		attempt()
	}
}

func take(ctx context.Context, slots chan struct{}) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (g *gate) join(host string) *lane {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.hosts[host]
	if l == nil {
		l = &lane{slots: make(chan struct{}, hostPosts)}
		g.hosts[host] = l
	}
	l.users++
	return l
}

func (g *gate) leave(host string, l *lane) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if l.users--; l.users == 0 {
		delete(g.hosts, host)
	}
}
