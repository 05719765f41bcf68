package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/internal/link"
)

// measureBadges asks for a thousand servers' badges flat out, then asks a bare
// handler for the same bytes. They take turns, so both meet the same crawl.
func (b *bench) measureBadges(ctx context.Context, each time.Duration) error {
	paths := make([]string, min(1000, b.servers))
	var badge []byte
	var err error
	for i := range paths {
		paths[i] = link.Badge(serverName(i * b.servers / len(paths)))
		if badge, err = b.registry.get(ctx, paths[i]); err != nil {
			return err
		}
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, self, "-bare")
	cmd.Stdin = bytes.NewReader(badge)
	bare, err := start(cmd)
	if err != nil {
		return err
	}
	defer bare.stop()

	const turns = 4
	var served [2]int64
	for turn := range 2 * turns {
		n, err := hammer(ctx, [...]*process{b.registry, bare}[turn%2], paths, each/turns)
		if err != nil {
			return err
		}
		served[turn%2] += n
	}
	ours, theirs := float64(served[0])/each.Seconds(), float64(served[1])/each.Seconds()
	fmt.Printf("Badges: %.0f a second; a bare handler: %.0f a second; ratio %.2f.\n", ours, theirs, ours/theirs)
	return nil
}

func hammer(ctx context.Context, target *process, paths []string, lasting time.Duration) (int64, error) {
	var served atomic.Int64
	end := time.Now().Add(lasting)
	group, ctx := errgroup.WithContext(ctx)
	for range 16 {
		group.Go(func() error {
			for time.Now().Before(end) {
				if _, err := target.get(ctx, paths[int(served.Add(1))%len(paths)]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return served.Load(), err
}

// serveBare answers every request with standard input, until ctx ends.
func serveBare(ctx context.Context) error {
	body, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		_, _ = w.Write(body)
	}))
	defer server.Close()
	fmt.Println("serving at", server.URL)
	<-ctx.Done()
	return nil
}
