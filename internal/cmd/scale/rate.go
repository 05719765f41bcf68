package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"
)

const checksOK = `toolscore_checks_total{status="ok"}`

// measureRate runs unchanged checks flat out, beside a bare client.
func (b *bench) measureRate(ctx context.Context) error {
	// The first pass also learns each server's protocol, and undoes the changes
	// of an earlier run.
	if _, err := b.pass(ctx); err != nil {
		return err
	}
	before, err := b.footprint(ctx)
	if err != nil {
		return err
	}
	ours, err := b.pass(ctx)
	if err != nil {
		return err
	}
	after, err := b.footprint(ctx)
	if err != nil {
		return err
	}
	bare, err := b.barePass(ctx)
	if err != nil {
		return err
	}
	rate := func(d time.Duration) float64 { return float64(b.crawled) / d.Seconds() }
	fmt.Printf("Unchanged checks: %.0f a second; a bare go-sdk client: %.0f a second; ratio %.2f.\n", rate(ours), rate(bare), rate(ours)/rate(bare))
	fmt.Printf("One unchanged pass: the database grew by %s and wrote %d bytes of WAL for each check. A day's uptime rows take %s.\n",
		megabytes(after.database-before.database), (after.wal-before.wal)/int64(b.crawled), megabytes(after.uptimeDay))
	return nil
}

// holdChecks puts off every check, so that only a measurement starts any.
func (b *bench) holdChecks(ctx context.Context) error {
	_, err := b.db.Pool().Exec(ctx, `update checks set next_check_at = now() + interval '1 day'`)
	return err
}

// pass makes every server due at once, as after an outage, and times the checks.
func (b *bench) pass(ctx context.Context) (time.Duration, error) {
	done, err := b.registry.metric(ctx, checksOK)
	if err != nil {
		return 0, err
	}
	if _, err := b.db.Pool().Exec(ctx, `update checks set next_check_at = now() - interval '1 hour'`); err != nil {
		return 0, err
	}
	start := time.Now()
	err = poll(ctx, 500*time.Millisecond, 15*time.Minute, func() (bool, error) {
		now, err := b.registry.metric(ctx, checksOK)
		return now-done >= float64(b.crawled), err
	})
	if err != nil {
		return 0, err
	}
	return time.Since(start), b.holdChecks(ctx)
}

// barePass lists every endpoint with the SDK and keeps nothing. It is told each
// server's protocol, as the crawler is, and has as many at a time.
func (b *bench) barePass(ctx context.Context) (time.Duration, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "bare", Version: "1"}, nil)
	transport := &http.Transport{MaxIdleConns: 256}
	defer transport.CloseIdleConnections()
	start := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(128)
	for id := range b.crawled {
		group.Go(func() error {
			session, err := client.Connect(ctx,
				&mcp.StreamableClientTransport{Endpoint: endpointURL(id), HTTPClient: &http.Client{Transport: transport}, DisableStandaloneSSE: true},
				&mcp.ClientSessionOptions{ProtocolVersion: [...]string{"2026-07-28", "2025-11-25"}[id%2]})
			if err != nil {
				return err
			}
			defer session.Close()
			_, err = session.ListTools(ctx, nil)
			return err
		})
	}
	err := group.Wait()
	return time.Since(start), err
}

// footprint is the database's size and its WAL position, in bytes.
type footprint struct{ database, wal, uptimeDay int64 }

func (b *bench) footprint(ctx context.Context) (f footprint, err error) {
	err = b.db.Pool().QueryRow(ctx, `
		select pg_database_size(current_database()), pg_wal_lsn_diff(pg_current_wal_lsn(), '0/0')::bigint,
			pg_total_relation_size('uptime') / greatest(1, (select count(distinct day) from uptime))`,
	).Scan(&f.database, &f.wal, &f.uptimeDay)
	return f, err
}
