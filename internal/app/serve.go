package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/crawler"
	"github.com/toolscore/toolscore/internal/background"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/web"
	"github.com/toolscore/toolscore/web/service"
)

// shutdownGrace is how long requests under way get to finish.
const shutdownGrace = 10 * time.Second

// Roles say what a process does.
type Roles struct {
	Web, Worker bool
	// Listener takes the site's requests, or only health checks when Web is
	// false. It may then be nil.
	Listener net.Listener
	// MetricsListener, which may be nil, takes /metrics and health checks.
	MetricsListener net.Listener
	// Ready, if set, is called once requests are being answered.
	Ready func()
}

// Serve runs until ctx ends, then finishes what is under way.
func (a *App) Serve(ctx context.Context, roles Roles) error {
	a.Metrics.MustRegister(processCollectors(a.DB)...)
	group, ctx := errgroup.WithContext(ctx)

	var member *record.Member
	var err error
	if roles.Worker {
		if member, err = a.Recorder.Join(ctx); err != nil {
			return err
		}
	}
	site := http.NotFoundHandler()
	if roles.Web {
		site, err = web.New(ctx, service.Services{
			DB: a.DB, Lookup: a.Lookup, Catalog: a.Catalog, Notify: a.Notify,
			BaseURL: a.config.BaseURL, Logger: a.config.Logger, Metrics: a.Metrics,
		}, a.config.Web)
		if err != nil {
			return err
		}
	}

	if l := roles.Listener; l != nil {
		group.Go(func() error { return a.listen(ctx, l, a.withProbes(ctx, site, isLoopback(l))) })
	}
	if l := roles.MetricsListener; l != nil {
		group.Go(func() error { return a.listen(ctx, l, a.withProbes(ctx, http.NotFoundHandler(), true)) })
	}
	if roles.Worker {
		group.Go(func() error { member.Run(ctx); return nil })
		group.Go(func() error { return a.plan().Run(ctx, a.DB, a.config.Logger) })
	}
	if roles.Ready != nil {
		roles.Ready()
	}
	return group.Wait()
}

func (a *App) plan() *background.Plan {
	c, plan := a.config, background.NewPlan()
	crawler.New(crawler.Config{
		Settings: c.Crawl, DB: a.DB, Recorder: a.Recorder, Events: a.Events,
		Policy: c.Policy, BaseURL: c.BaseURL, Logger: c.Logger, Metrics: a.Metrics,
	}).Plan(plan)
	a.Recorder.Plan(plan)
	a.Catalog.Plan(plan)
	a.Notify.Plan(plan)
	return plan
}

func (a *App) listen(ctx context.Context, listener net.Listener, handler http.Handler) error {
	// There is no write timeout here: the event stream and the export run long.
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(a.config.Logger.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

func isLoopback(l net.Listener) bool {
	addr, ok := l.Addr().(*net.TCPAddr)
	return ok && addr.IP.IsLoopback()
}
