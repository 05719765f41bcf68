package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/toolscore/toolscore/scorer"
)

// measureFlood sends lists that are past each limit, then many at once that
// are just within them.
func (b *bench) measureFlood(ctx context.Context) error {
	for _, c := range []struct{ name, body string }{
		{"17 MiB", `[{"description":"` + strings.Repeat("x", 17<<20) + `"}]`},
		{"100,000 tools", "[" + strings.Repeat(`{"name":"x"},`, 100_000) + "{}]"},
		{"eight million values", `[{"name":"x","a":[` + strings.Repeat("0,", 8_000_000) + "0]}]"},
		{"a million levels", strings.Repeat("[", 1_000_000) + strings.Repeat("]", 1_000_000)},
	} {
		start := time.Now()
		code, _, err := b.registry.send(ctx, http.MethodPost, "/api/v1/score", strings.NewReader(c.body))
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		fmt.Printf("A list of %s: status %d in %s.\n", c.name, code, time.Since(start).Round(time.Millisecond))
	}

	var tools []json.RawMessage
	for id := 0; len(tools) < scorer.MaxTools; id++ {
		tools = append(tools, toolsOf(id)...)
	}
	ordinary, err := json.Marshal(tools[:scorer.MaxTools])
	if err != nil {
		return err
	}
	if err := b.flood(ctx, "5,000 tools", ordinary); err != nil {
		return err
	}
	// Tiny values are the costliest JSON to hold decoded.
	return b.flood(ctx, "a million tiny values", []byte(`[{"name":"x","inputSchema":{"enum":[`+strings.Repeat(`{"a":0},`, scorer.MaxValues/2-10)+`0]}}]`))
}

func (b *bench) flood(ctx context.Context, name string, body []byte) error {
	const callers = 32
	var mu sync.Mutex
	var all sync.WaitGroup
	codes := map[int]int{} // 0 is a connection that was closed on the caller
	start := time.Now()
	for range callers {
		all.Go(func() {
			code, _, _ := b.registry.send(ctx, http.MethodPost, "/api/v1/score", bytes.NewReader(body))
			mu.Lock()
			defer mu.Unlock()
			codes[code]++
		})
	}
	all.Wait()
	peak, err := b.registry.peakMemory()
	fmt.Printf("%d lists of %s at once: statuses %v in %s. Peak memory of toolscore so far: %s.\n",
		callers, name, codes, time.Since(start).Round(100*time.Millisecond), megabytes(peak))
	return err
}
