// Package stream writes the event log as server-sent events.
//
// Every reader follows the table by id, and ids rise in commit order, so none
// misses an event, whichever process wrote it. A notification only says when to
// look.
package stream

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/notify/notice"
)

const (
	pageSize = 50
	// heartbeat keeps proxies from closing a quiet stream.
	heartbeat   = 15 * time.Second
	readTimeout = 10 * time.Second
	// MaxReaders is how many streams one process serves.
	MaxReaders = 2000
	// MaxPerCaller is how many of those one caller may have.
	MaxPerCaller = 10
)

// Hub serves the streams of one process.
type Hub struct {
	db      *db.DB
	baseURL string
	round   atomic.Pointer[round]

	mu       sync.Mutex
	readers  int
	byCaller map[string]int
}

// round is the time between two notifications. Readers share a query only
// within one, so none takes an answer from before the event that woke it.
type round struct {
	over  chan struct{}
	pages singleflight.Group
}

// New returns a hub. Call [Hub.Wake] whenever there may be new events.
func New(database *db.DB, baseURL string) *Hub {
	h := &Hub{db: database, baseURL: baseURL, byCaller: map[string]int{}}
	h.round.Store(&round{over: make(chan struct{})})
	return h
}

// Wake has every reader look for new events. It does not block.
func (h *Hub) Wake() { close(h.round.Swap(&round{over: make(chan struct{})}).over) }

// Admit counts a reader, or returns nil if there is no room. An empty caller
// has no limit of its own.
func (h *Hub) Admit(caller string) (leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.readers >= MaxReaders || caller != "" && h.byCaller[caller] >= MaxPerCaller {
		return nil
	}
	h.readers++
	h.byCaller[caller]++
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.readers--
		if h.byCaller[caller]--; h.byCaller[caller] == 0 {
			delete(h.byCaller, caller)
		}
	}
}

// Filter keeps the events of some servers and namespaces. The zero value keeps all.
type Filter struct{ Servers, Namespaces []string }

func (f Filter) keeps(server string) bool {
	namespace, _, _ := strings.Cut(server, "/")
	return len(f.Servers)+len(f.Namespaces) == 0 || slices.Contains(f.Servers, server) || slices.Contains(f.Namespaces, namespace)
}

// Follow writes the events after that id to w, and calls flush whenever it has
// caught up. It returns nil when ctx ends or the reader leaves.
func (h *Hub) Follow(ctx context.Context, w io.Writer, flush func(), after int64, filter Filter) error {
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for ctx.Err() == nil {
		current := h.round.Load()
		frames, err := h.page(ctx, current, after)
		if err != nil {
			return err
		}
		for _, f := range frames {
			if after = f.id; filter.keeps(f.server) && !send(w, f.text) {
				return nil
			}
		}
		if len(frames) == pageSize {
			continue
		}
		flush()
		select {
		case <-current.over:
		case <-ctx.Done():
		case <-beat.C:
			if !send(w, []byte(": waiting\n\n")) {
				return nil
			}
		}
	}
	return nil
}

func send(w io.Writer, text []byte) (ok bool) {
	_, err := w.Write(text)
	return err == nil
}

type frame struct {
	id     int64
	server string
	// text is empty for a listing that is not public.
	text []byte
}

func (h *Hub) page(ctx context.Context, r *round, after int64) ([]frame, error) {
	frames, err, _ := r.pages.Do(strconv.FormatInt(after, 10), func() (any, error) {
		// Others may be waiting for this read, so one reader's leaving must not end it.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readTimeout)
		defer cancel()
		return h.read(ctx, after)
	})
	return frames.([]frame), err
}

func (h *Hub) read(ctx context.Context, after int64) ([]frame, error) {
	rows, err := h.db.EventsAfter(ctx, after, pageSize)
	if err != nil {
		return nil, fmt.Errorf("read events: %w", err)
	}
	frames := make([]frame, len(rows))
	for i, row := range rows {
		frames[i] = frame{id: row.Event.ID, server: row.Server}
		if !row.ListingState.Public() {
			continue
		}
		e, err := event.FromRow(row.Event, row.Server)
		if err != nil {
			return nil, err
		}
		data, err := notice.Of(e, "", h.baseURL).JSON()
		if err != nil {
			return nil, err
		}
		frames[i].text = fmt.Appendf(nil, "id: %d\nevent: %s\ndata: %s\n\n", e.ID, e.Type, data)
	}
	return frames, nil
}
