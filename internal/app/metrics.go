package app

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/toolscore/toolscore/db"
)

func processCollectors(database *db.DB) []prometheus.Collector {
	return []prometheus.Collector{
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		backlogCollector(database),
	}
}

// backlogCollector reads the whole registry's backlog from the database at
// each scrape, so every process reports the same figures.
func backlogCollector(database *db.DB) prometheus.CollectorFunc {
	var (
		up      = prometheus.NewDesc("toolscore_database_up", "Whether the database answered this scrape.", nil, nil)
		due     = prometheus.NewDesc("toolscore_checks_due", "Servers that are due for a check and not yet queued.", nil, nil)
		lag     = prometheus.NewDesc("toolscore_crawl_lag_seconds", "How long the longest-waiting server has been due.", nil, nil)
		jobs    = prometheus.NewDesc("toolscore_jobs", "Unfinished background jobs.", []string{"kind", "state"}, nil)
		overdue = prometheus.NewDesc("toolscore_job_wait_seconds", "How long the oldest available job has waited.", []string{"kind"}, nil)
	)
	return func(out chan<- prometheus.Metric) {
		gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
			out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
		}
		ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
		defer cancel()
		backlog, backlogErr := database.CrawlBacklog(ctx)
		counts, countsErr := database.JobCounts(ctx)
		if backlogErr != nil || countsErr != nil {
			gauge(up, 0)
			return
		}
		gauge(up, 1)
		gauge(due, float64(backlog.Due))
		gauge(lag, backlog.LagSeconds)
		for _, count := range counts {
			gauge(jobs, float64(count.Count), count.Kind, count.State)
			if count.State == "available" {
				gauge(overdue, count.Overdue.Seconds(), count.Kind)
			}
		}
	}
}
