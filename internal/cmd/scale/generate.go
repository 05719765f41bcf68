package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// generate adds the servers that the registry lacks, through the same code that
// publishes a crawled change.
func generate(ctx context.Context, url string, s size) error {
	registry, err := app.Open(ctx, app.Config{Store: app.Store{DatabaseURL: url + "&synchronous_commit=off"}, Logger: slog.Default()})
	if err != nil {
		return err
	}
	defer registry.Close()

	start, added := time.Now(), 0
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for id := range s.servers {
		if _, err := registry.DB.GetListing(groupCtx, serverName(id)); !errors.Is(err, db.ErrNotFound) {
			if err != nil {
				return errors.Join(group.Wait(), err)
			}
			continue
		}
		group.Go(func() error { return addServer(groupCtx, registry, id, id < s.crawled) })
		if added++; added%5000 == 0 {
			log.Printf("generated %d servers", added)
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if added > 0 {
		fmt.Printf("Generated and published %d servers in %s.\n", added, time.Since(start).Round(time.Second))
		if _, err := registry.DB.Pool().Exec(ctx, `vacuum analyze`); err != nil {
			return err
		}
	}
	var servers, tools, bytes int64
	err = registry.DB.Pool().QueryRow(ctx, `
		select (select count(*) from listings), (select count(*) from tool_search), pg_database_size(current_database())`,
	).Scan(&servers, &tools, &bytes)
	fmt.Printf("Registry: %d servers, %d tools, %s.\n", servers, tools, megabytes(bytes))
	return err
}

func addServer(ctx context.Context, registry *app.App, id int, crawled bool) error {
	list, err := scorer.NewList(toolsOf(id))
	if err != nil {
		return err
	}
	return registry.DB.InTx(ctx, func(tx *db.Tx) (err error) {
		var source db.Source
		if crawled {
			source.ID, err = tx.EnsureURLSource(ctx, endpointURL(id))
		} else {
			source, err = tx.CreateSource(ctx, status.Uploaded, "Generated.")
		}
		if err != nil {
			return err
		}
		_, err = tx.CreateListing(ctx, db.CreateListingParams{
			Name: serverName(id), Origin: db.OriginSync, SourceID: source.ID, Description: list.Tools[0].Description,
		})
		if err != nil {
			return err
		}
		_, err = registry.Recorder.Capture(ctx, tx, source.ID, scorecard.NewCapture(list, time.Now(), "1.0.0"))
		return err
	})
}
