package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/internal/link"
)

// visit is one kind of request, made at a steady rate.
type visit struct {
	name      string
	perSecond int
	path      func(r *rand.Rand) string
}

func (b *bench) visits() []visit {
	// Servers are drawn evenly, so nearly every scorecard is read cold.
	server := func(r *rand.Rand) string { return link.Server(serverName(r.IntN(b.servers))) }
	search := func(words func(*rand.Rand) string) func(*rand.Rand) string {
		return func(r *rand.Rand) string {
			return "/api/v1/" + pick(r, "servers", "tools") + "?q=" + url.QueryEscape(words(r))
		}
	}
	return []visit{
		{"Scorecard page", 10, server},
		{"Scorecard JSON", 10, func(r *rand.Rand) string { return link.API(server(r)) }},
		{"Search, a rare word", 1, search(func(r *rand.Rand) string { return word(1000 + r.IntN(50_000)) })},
		{"Search, a phrase", 1, search(func(r *rand.Rand) string {
			return pick(r, "create issue", "send message", "delete file", "list "+drawWord(r)+" invoice")
		})},
		{"Search, a common word", 1, search(func(r *rand.Rand) string { return pick(r, "get", "list", "user", word(0)) })},
		{"Search, a typo", 1, search(func(r *rand.Rand) string {
			w := word(r.IntN(5000))
			return pick(r, "craete issue", "mesage", "invocie", w[:3]+w[4:])
		})},
	}
}

// measureServing sends each request on schedule, whether or not the one before
// has been answered.
func (b *bench) measureServing(ctx context.Context, lasting time.Duration) error {
	visits := b.visits()
	samples := make([]sample, len(visits))
	group, ctx := errgroup.WithContext(ctx)
	for i, v := range visits {
		group.Go(func() error {
			r := rand.New(rand.NewPCG(uint64(i), 3))
			for end := time.Now().Add(lasting); time.Now().Before(end) && ctx.Err() == nil; {
				time.Sleep(time.Duration(r.ExpFloat64() * float64(time.Second) / float64(v.perSecond)))
				path := v.path(r)
				group.Go(func() error { _, err := b.timed(ctx, path, &samples[i]); return err })
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, v := range visits {
		fmt.Printf("%s: %s\n", v.name, &samples[i])
	}
	return nil
}

func (b *bench) timed(ctx context.Context, path string, into *sample) ([]byte, error) {
	start := time.Now()
	reply, err := b.registry.get(ctx, path)
	into.add(time.Since(start))
	return reply, err
}

// measurePaging walks the server listing to its end, and times both ends.
func (b *bench) measurePaging(ctx context.Context) error {
	const first = "/api/v1/servers?limit=100"
	last, pages := first, 0
	for path := first; pages <= b.servers; pages++ {
		reply, err := b.registry.get(ctx, path)
		if err != nil {
			return err
		}
		// The very last page may be nearly empty, which would flatter it.
		next := gjson.GetBytes(reply, "nextCursor").Str
		if next == "" {
			break
		}
		last, path = path, first+"&cursor="+url.QueryEscape(next)
	}
	var head, tail sample
	for range 100 {
		if _, err := b.timed(ctx, first, &head); err != nil {
			return err
		}
		if _, err := b.timed(ctx, last, &tail); err != nil {
			return err
		}
	}
	fmt.Printf("First page of the listing: %s\nPage %d, the last full one: %s\n", &head, pages, &tail)
	return nil
}
