package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/internal/link"
)

// watch follows the servers that change during an interval.
type watch struct {
	registry *process
	receiver *httptest.Server
	changed  int
	// fetchedAt has the time at which each server's change was first listed.
	fetchedAt                  sync.Map
	confirmed, badges, notices sample
}

// watchChanges subscribes to one server in a hundred, then changes it.
func (b *bench) watchChanges(ctx context.Context) (*watch, error) {
	if _, err := b.db.Pool().Exec(ctx, `delete from subscriptions`); err != nil {
		return nil, err
	}
	w := &watch{registry: b.registry}
	w.receiver = httptest.NewServer(http.HandlerFunc(w.receive))
	for id := 0; id < b.crawled; id += 100 {
		// The offset takes in servers of every size.
		if err := w.follow(ctx, b.fleet, id+id/100%100); err != nil {
			w.close()
			return nil, err
		}
	}
	return w, poll(ctx, 100*time.Millisecond, 2*time.Minute, func() (bool, error) { return w.confirmed.count() >= w.changed, nil })
}

func (w *watch) follow(ctx context.Context, f *fleet, id int) error {
	name := serverName(id)
	request := fmt.Sprintf(`{"server":%q,"webhookUrl":%q}`, name, w.receiver.URL+"/"+name)
	if code, reply, err := w.registry.send(ctx, http.MethodPost, "/api/v1/subscriptions", strings.NewReader(request)); code != http.StatusCreated {
		return fmt.Errorf("subscribe: %d %s: %w", code, reply, err)
	}
	old, err := w.registry.get(ctx, link.Badge(name))
	if err != nil {
		return err
	}
	w.changed++
	f.change(id, func() {
		fetched := time.Now()
		w.fetchedAt.Store(name, fetched)
		go func() {
			err := poll(ctx, 10*time.Millisecond, time.Minute, func() (bool, error) {
				badge, err := w.registry.get(ctx, link.Badge(name))
				return !bytes.Equal(badge, old), err
			})
			if err != nil {
				log.Printf("the badge of %s: %v", name, err)
			}
			w.badges.add(time.Since(fetched))
		}()
	})
	return nil
}

func (w *watch) receive(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if confirm := gjson.GetBytes(body, "data.confirmUrl").Str; confirm != "" {
		code, _, err := w.registry.send(r.Context(), http.MethodPost, strings.TrimPrefix(confirm, w.registry.url), nil)
		if err == nil && code < http.StatusBadRequest {
			w.confirmed.add(0)
		}
	} else if fetched, ok := w.fetchedAt.Load(r.URL.Path[1:]); ok {
		w.notices.add(time.Since(fetched.(time.Time)))
	}
}

func (w *watch) finish(ctx context.Context) error {
	return poll(ctx, 100*time.Millisecond, 2*time.Minute, func() (bool, error) {
		return w.badges.count() >= w.changed && w.notices.count() >= w.changed, nil
	})
}

func (w *watch) close() { w.receiver.Close() }
