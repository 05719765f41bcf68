package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/crawler"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/version"
)

type serveFlags struct {
	config                app.Config
	listen, metricsListen string
	roles                 []string
	logFormat, logLevel   string
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the registry: site, API, crawler and notices",
		Long: `Run the registry. With no database given, it runs a private PostgreSQL in the
data directory.

Every flag is also an environment variable: --crawl-every is TOOLSCORE_CRAWL_EVERY.`,
		Example: `  toolscore serve
  toolscore serve --allow-private --crawl-every 10s
  DATABASE_URL=postgres://... toolscore serve --listen :8080 --base-url https://scores.example.com`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.serve(cmd) },
	}
	flags, config := cmd.Flags(), &f.config
	flags.SortFlags = false
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8080", "address to serve on")
	flags.StringVar(&config.BaseURL, "base-url", "", "the registry's public address, for links and notices (default from --listen)")
	addStoreFlags(cmd, &config.Store)
	flags.StringSliceVar(&f.roles, "roles", []string{"web", "worker"}, "what this process does: web, worker or both")

	flags.DurationVar(&config.Crawl.Every, "crawl-every", crawler.DefaultEvery, "how often each server is checked (at least 1s)")
	flags.IntVar(&config.Crawl.HostConcurrency, "host-concurrency", crawler.DefaultHostConcurrency, "most checks of one host at a time")
	flags.Float64Var(&config.Crawl.HostRate, "host-rate", crawler.DefaultHostRate, "most checks of one host in a second")
	addGuardFlags(flags, &config.Policy)
	addWebFlags(flags, &config.Web)
	addCatalogFlags(flags, &config.Catalog)
	addNotifyFlags(flags, &config.Notify)

	flags.StringVar(&config.Judge.Name, "judge", "local", "who scores: local or llm")
	flags.StringVar(&config.Judge.BaseURL, "llm-base-url", "", "OpenAI-compatible endpoint, for --judge llm")
	flags.StringVar(&config.Judge.APIKey, "llm-api-key", "", "key for that endpoint; prefer the environment variable")
	flags.StringVar(&config.Judge.Model, "llm-model", "", "model to ask")
	flags.IntVar(&config.Judge.Concurrency, "llm-concurrency", 4, "most model calls at a time")
	flags.IntVar(&config.Judge.DailyCalls, "llm-daily-calls", 10000, "most model calls in a UTC day, across all processes (0 for no limit)")

	flags.StringVar(&f.metricsListen, "metrics-listen", "", "address for /metrics, which is on --listen only when that is loopback")
	flags.StringVar(&f.logFormat, "log-format", "text", "text or json")
	flags.StringVar(&f.logLevel, "log-level", "info", "debug, info, warn or error")
	return cmd
}

func (f *serveFlags) serve(cmd *cobra.Command) error {
	roles, err := parseRoles(f.roles)
	logger, logErr := newLogger(cmd.ErrOrStderr(), f.logFormat, f.logLevel)
	if err := cmp.Or(err, logErr, checkCrawlFlags(f.config.Crawl)); err != nil {
		return err
	}
	f.config.Logger = logger

	// Listening first makes a taken port fail before the database is started.
	// Workers listen only when asked, so that several can share a machine.
	var listen net.ListenConfig
	address := f.listen
	if roles.Web || cmd.Flags().Changed("listen") {
		if roles.Listener, err = listen.Listen(cmd.Context(), "tcp", f.listen); err != nil {
			return fmt.Errorf("%w (choose another address with --listen)", err)
		}
		defer roles.Listener.Close()
		address = roles.Listener.Addr().String()
	}
	if f.metricsListen != "" {
		if roles.MetricsListener, err = listen.Listen(cmd.Context(), "tcp", f.metricsListen); err != nil {
			return fmt.Errorf("--metrics-listen: %w", err)
		}
		defer roles.MetricsListener.Close()
	}
	if f.config.BaseURL, err = app.BaseURL(f.config.BaseURL, address); err != nil {
		return err
	}

	registry, err := openRegistry(cmd, f.config)
	if err != nil {
		return err
	}
	defer registry.Close()
	roles.Ready = func() {
		logger.Info("started", "version", version.String(), "roles", f.roles, "listen", address, "judge", registry.Recorder.Judge.Info().ID())
		if roles.Web {
			fmt.Fprintln(cmd.OutOrStdout(), "toolscore is serving at", f.config.BaseURL)
		}
	}
	defer logger.Info("stopping")
	return registry.Serve(cmd.Context(), roles)
}

func parseRoles(names []string) (roles app.Roles, err error) {
	for _, name := range names {
		switch name {
		case "web":
			roles.Web = true
		case "worker":
			roles.Worker = true
		default:
			return roles, fmt.Errorf("--roles takes web and worker, not %q", name)
		}
	}
	if !roles.Web && !roles.Worker {
		return roles, errors.New("--roles needs web, worker or both")
	}
	return roles, nil
}

func checkCrawlFlags(s crawler.Settings) error {
	switch {
	case s.Every < time.Second:
		return fmt.Errorf("--crawl-every must be at least 1s, not %s", s.Every)
	case s.HostConcurrency < 1 || !(s.HostRate > 0):
		return errors.New("--host-concurrency and --host-rate must be above 0")
	default:
		return nil
	}
}

func newLogger(w io.Writer, format, levelName string) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(levelName)) != nil {
		return nil, fmt.Errorf("--log-level is debug, info, warn or error, not %q", levelName)
	}
	options := &slog.HandlerOptions{Level: level}
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	default:
		return nil, fmt.Errorf("--log-format is text or json, not %q", format)
	}
}
