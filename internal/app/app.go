// Package app puts the registry's parts together.
package app

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/scorer"
)

// App is an open registry. Commands that change it use its parts directly;
// [App.Serve] runs the site and the workers.
type App struct {
	DB       *db.DB
	Metrics  *prometheus.Registry
	Events   *event.Log
	Recorder *record.Recorder
	Catalog  *catalog.Catalog
	Notify   *notify.Service
	Lookup   *lookup.Reader

	config  Config
	release func()
}

// Open connects to the database, starting the private one if need be, and
// migrates it.
func Open(ctx context.Context, config Config) (*App, error) {
	a := &App{Metrics: prometheus.NewRegistry(), config: config}
	// The judge comes first, so that a bad setting starts no database.
	judge, err := config.Judge.build(func(ctx context.Context, limit int) error { return record.SpendModelCall(ctx, a.DB, limit) })
	if err != nil {
		return nil, err
	}
	if a.DB, a.release, err = config.Connect(ctx, config.Logger); err != nil {
		return nil, err
	}
	if err := a.assemble(ctx, judge); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

func (a *App) assemble(ctx context.Context, judge scorer.Judge) (err error) {
	c := a.config
	a.Lookup = lookup.New(a.DB)
	if err := a.DB.Migrate(ctx); err != nil {
		return err
	}
	a.Notify, err = notify.New(notify.Config{
		Settings: c.Notify, DB: a.DB, Policy: c.Policy, BaseURL: c.BaseURL, Logger: c.Logger, Metrics: a.Metrics,
	})
	if err != nil {
		return err
	}
	a.Events = &event.Log{Notify: a.Notify.Queue}
	a.Recorder, err = record.New(ctx, record.Config{
		DB: a.DB, Judge: judge, Events: a.Events, Logger: c.Logger, Metrics: a.Metrics, Concurrency: c.Judge.Concurrency,
	})
	if err != nil {
		return err
	}
	a.Catalog, err = catalog.New(catalog.Config{
		Settings: c.Catalog, DB: a.DB, Recorder: a.Recorder, Events: a.Events, Policy: c.Policy, BaseURL: c.BaseURL, Logger: c.Logger,
	})
	return err
}

// Close lets go of the database.
func (a *App) Close() { a.release() }
