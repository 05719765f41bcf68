package db

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// ListingChannel carries the name of each listing whose score or state may have
// changed.
const ListingChannel = "toolscore_listings"

const (
	// listenerPing is how long a quiet connection is trusted to be alive.
	listenerPing  = 3 * time.Second
	listenerRetry = 500 * time.Millisecond
)

// Listener shares one LISTEN connection among a process's readers.
type Listener struct {
	config   *pgx.ConnConfig
	channels []string
	epoch    atomic.Uint64

	mu          sync.Mutex
	subscribers map[*subscriber]struct{}
}

type subscriber struct {
	channel string
	wake    func(payload string)
}

// Listen follows channels until ctx ends, and reconnects when it has to.
func (d *DB) Listen(ctx context.Context, logger *slog.Logger, channels ...string) *Listener {
	l := &Listener{config: d.pool.Config().ConnConfig, channels: channels, subscribers: map[*subscriber]struct{}{}}
	go func() {
		for epoch := uint64(1); ctx.Err() == nil; epoch++ {
			err := l.follow(ctx, epoch)
			if l.epoch.Swap(0) != 0 && ctx.Err() == nil {
				logger.WarnContext(ctx, "lost the connection that listens for changes", "error", err)
			}
			select {
			case <-ctx.Done():
			case <-time.After(listenerRetry):
			}
		}
	}()
	return l
}

// Subscribe calls wake with the payload of each notification on channel. It also
// calls it, with an empty one, whenever the connection is made, since some may
// have been missed. wake must not block.
func (l *Listener) Subscribe(channel string, wake func(payload string)) (cancel func()) {
	s := &subscriber{channel, wake}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.subscribers[s] = struct{}{}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.subscribers, s)
	}
}

// Epoch numbers the present connection, and is 0 while there is none. Within
// one epoch no notification is missed.
func (l *Listener) Epoch() uint64 { return l.epoch.Load() }

func (l *Listener) follow(ctx context.Context, epoch uint64) error {
	config := l.config.Copy()
	config.OnNotification = func(_ *pgconn.PgConn, n *pgconn.Notification) { l.wake(n.Channel, n.Payload) }
	conn, err := pgconn.ConnectConfig(ctx, &config.Config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, channel := range l.channels {
		if err := conn.Exec(ctx, "listen "+pgx.Identifier{channel}.Sanitize()).Close(); err != nil {
			return err
		}
	}
	l.epoch.Store(epoch)
	for _, channel := range l.channels {
		l.wake(channel, "")
	}
	briefly := func(do func(context.Context) error) error {
		ctx, cancel := context.WithTimeout(ctx, listenerPing)
		defer cancel()
		return do(ctx)
	}
	for err == nil {
		if err = briefly(conn.WaitForNotification); pgconn.Timeout(err) {
			err = briefly(conn.Ping)
		}
	}
	return err
}

func (l *Listener) wake(channel, payload string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for s := range l.subscribers {
		if s.channel == channel {
			s.wake(payload)
		}
	}
}
