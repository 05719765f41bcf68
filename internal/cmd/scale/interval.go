package main

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// measureInterval watches one crawl interval in which 1% of the servers change
// and the site is in use.
func (b *bench) measureInterval(ctx context.Context) error {
	w, err := b.watchChanges(ctx)
	if err != nil {
		return err
	}
	defer w.close()

	// The schedule leaves due times spread evenly over its period.
	start := time.Now()
	if _, err := b.db.Pool().Exec(ctx, `update checks set next_check_at = now() + random() * 0.97 * $1::interval`, b.interval); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := b.measureServing(groupCtx, b.interval*7/10); err != nil {
			return err
		}
		return b.measureBadges(groupCtx, b.interval/30)
	})
	var took time.Duration
	group.Go(func() error {
		defer func() { took = time.Since(start) }()
		return poll(groupCtx, time.Second, 3*b.interval, func() (all bool, err error) {
			err = b.db.Pool().QueryRow(groupCtx, `select not exists (select from checks where checked_at is null or checked_at < $1)`, start).Scan(&all)
			return all, err
		})
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if err := w.finish(ctx); err != nil {
		return err
	}
	peak, err := b.registry.peakMemory()
	if err != nil {
		return err
	}
	fmt.Printf("All %d endpoints were checked in %s. Peak memory of toolscore so far: %s.\n", b.crawled, took.Round(time.Second), megabytes(peak))
	fmt.Printf("From fetching a change to its new badge: %s\nFrom fetching a change to its webhook's arrival: %s\n", &w.badges, &w.notices)
	return b.holdChecks(ctx)
}
