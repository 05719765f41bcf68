// Command scale measures toolscore on a generated registry of the whole
// ecosystem's size. Run it from the repository's root:
//
//	go run ./internal/cmd/scale [flags] [rate] [interval] [pages] [flood]
//
// It builds the real binary and runs it against a private PostgreSQL and a
// fleet of MCP servers, all on this machine's loopback addresses (Linux only).
// The generated registry is kept in -dir, so only the first run waits for it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/db/embedded"
)

// size is the shape of the generated registry.
type size struct {
	// The first crawled servers have an endpoint in the fleet; the rest are imports.
	servers, crawled int
	interval         time.Duration
}

// bench is everything that a measurement works with.
type bench struct {
	size
	db       *db.DB
	fleet    *fleet
	registry *process
}

type phase struct {
	name string
	run  func(*bench, context.Context) error
}

func main() {
	log.SetFlags(log.Ltime)
	var s size
	dir := flag.String("dir", filepath.Join(os.TempDir(), "toolscore-scale"), "where the generated registry is kept")
	flag.IntVar(&s.servers, "servers", 100_000, "servers to generate, with ten tools each on average")
	flag.DurationVar(&s.interval, "interval", 5*time.Minute, "the crawl interval")
	bare := flag.Bool("bare", false, "serve standard input as a bare handler (used by the badge measurement)")
	flag.Parse()
	s.crawled = s.servers / 2

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithTimeout(ctx, 2*time.Hour)
	var err error
	if *bare {
		err = serveBare(ctx)
	} else {
		err = run(ctx, *dir, s, flag.Args())
	}
	cancel()
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir string, s size, only []string) error {
	phases := []phase{
		{"rate", (*bench).measureRate},
		{"interval", (*bench).measureInterval},
		{"pages", (*bench).measurePaging},
		{"flood", (*bench).measureFlood},
	}
	for _, name := range only {
		if name != "generate" && !slices.ContainsFunc(phases, func(p phase) bool { return p.name == name }) {
			return fmt.Errorf("no measurement is called %q", name)
		}
	}
	postgres, err := embedded.Start(ctx, embedded.Config{Dir: dir})
	if err != nil {
		return err
	}
	defer postgres.Close()
	if err := generate(ctx, postgres.URL(), s); err != nil || slices.Equal(only, []string{"generate"}) {
		return err
	}

	b := &bench{size: s}
	if b.db, err = db.Open(ctx, postgres.URL()); err != nil {
		return err
	}
	defer b.db.Close()
	if b.fleet, err = startFleet(ctx, s.crawled); err != nil {
		return err
	}
	defer b.fleet.close()
	if err := b.holdChecks(ctx); err != nil {
		return err
	}
	if b.registry, err = startRegistry(ctx, dir, postgres.URL(), s.interval); err != nil {
		return err
	}
	defer b.registry.stop()

	for _, p := range phases {
		if len(only) == 0 || slices.Contains(only, p.name) {
			if err := p.run(b, ctx); err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
		}
	}
	return nil
}
