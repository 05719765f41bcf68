// Package crawler decides when each listed server is checked, and checks it.
// It is the application's own, not an API for other programs.
package crawler

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/riverqueue/river"
	"golang.org/x/sync/semaphore"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/background"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/jobs"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/internal/version"
)

// What a zero in [Settings] stands for.
const (
	DefaultEvery           = 5 * time.Minute
	DefaultHostConcurrency = 8
	DefaultHostRate        = 20
)

// UptimeDays is how long daily uptime is kept.
const UptimeDays = 90

const maxWriters = 6

// Settings are the operator's choices.
type Settings struct {
	// Every is how often a working server is checked.
	Every time.Duration
	// HostConcurrency and HostRate cap this process's checks of one host: at a
	// time, and in a second.
	HostConcurrency int
	HostRate        float64
}

// Config is what a [Crawler] needs.
type Config struct {
	Settings
	DB       *db.DB
	Recorder *record.Recorder
	Events   *event.Log
	Policy   netguard.Policy
	// BaseURL goes in the User-Agent, so that owners can see who is calling.
	BaseURL string
	Logger  *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// Crawler checks servers.
type Crawler struct {
	Config
	client *http.Client
	hosts  *hosts
	memory *memory
	// writers keeps routine checks from taking the site's database connections.
	writers *semaphore.Weighted
	// Checks that someone waits for have a lane of their own.
	scheduled, requested lane

	checks    *prometheus.CounterVec
	postponed prometheus.Counter
	seconds   prometheus.Histogram
	publish   prometheus.Histogram
}

// New returns a crawler. It does nothing until its [Crawler.Plan] is run.
func New(config Config) *Crawler {
	config.Every = cmp.Or(config.Every, DefaultEvery)
	metrics := promauto.With(config.Metrics)
	client := netguard.NewClient(netguard.Options{Policy: config.Policy, UserAgent: version.UserAgent(config.BaseURL)})
	client.Transport = meteredTransport{client.Transport}
	return &Crawler{
		Config:    config,
		client:    client,
		hosts:     newHosts(cmp.Or(config.HostConcurrency, DefaultHostConcurrency), cmp.Or(config.HostRate, DefaultHostRate)),
		memory:    newMemory(),
		writers:   semaphore.NewWeighted(maxWriters),
		scheduled: newLane(),
		requested: newLane(),
		checks: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "toolscore_checks_total",
			Help: "Checks that this process has finished, by the status that they found.",
		}, []string{"status"}),
		postponed: metrics.NewCounter(prometheus.CounterOpts{
			Name: "toolscore_checks_postponed_total",
			Help: "Checks put off because their host, or this process, was at its limit.",
		}),
		seconds: metrics.NewHistogram(prometheus.HistogramOpts{
			Name:    "toolscore_check_duration_seconds",
			Help:    "Time to fetch a tool list, or to fail.",
			Buckets: []float64{.01, .05, .1, .25, .5, 1, 2.5, 5, 10, 30},
		}),
		publish: metrics.NewHistogram(prometheus.HistogramOpts{
			Name:    "toolscore_publish_duration_seconds",
			Help:    "Time from fetching a changed tool list to committing it with its notices.",
			Buckets: []float64{.01, .025, .05, .1, .25, .5, 1, 2.5, 10},
		}),
	}
}

// Plan adds the crawler's schedule and workers.
func (c *Crawler) Plan(plan *background.Plan) {
	// A batch lasts as long as its slowest member, so it takes many workers to
	// keep up. Lanes, not these numbers, bound the work under way.
	plan.Queue(jobs.QueueChecks, river.QueueConfig{MaxWorkers: 128})
	plan.Queue(jobs.QueueChecksNow, river.QueueConfig{MaxWorkers: 2000, FetchCooldown: 20 * time.Millisecond, FetchPollInterval: 250 * time.Millisecond})
	background.Add(plan, &batchWorker{crawler: c})

	background.Handle(plan, c.queueDue)
	plan.Every(tickEvery(c.Every), tick{})

	background.Handle(plan, func(ctx context.Context, _ pruneUptime) error { return c.DB.PruneUptime(ctx, UptimeDays) })
	plan.Every(24*time.Hour, pruneUptime{})
}

type pruneUptime struct{}

func (pruneUptime) Kind() string { return "prune_uptime" }
