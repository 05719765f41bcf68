# Example Prometheus alert rules. They expect the scrape job to be called
# toolscore, and the default crawl interval of five minutes.
groups:
  - name: toolscore
    rules:
      - alert: ToolscoreDown
        expr: up{job="toolscore"} == 0
        for: 3m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: ToolscoreDatabaseDown
        expr: toolscore_database_up == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot reach PostgreSQL."

      - alert: ToolscoreCrawlBehind
        expr: max(toolscore_crawl_lag_seconds) > 300
        for: 10m
        labels: {severity: page}
        annotations:
          summary: Servers wait more than an interval for their check. See that a worker is running, or add one.

      - alert: ToolscoreChecksPostponed
        expr: sum(rate(toolscore_checks_postponed_total[15m])) > 0.5 * sum(rate(toolscore_checks_total[15m]))
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: Many checks are put off. A large host may need a higher --host-rate.

      - alert: ToolscoreMostChecksFail
        expr: sum(rate(toolscore_checks_total{status="unreachable"}[15m])) > 0.5 * sum(rate(toolscore_checks_total[15m]))
        for: 15m
        labels: {severity: page}
        annotations:
          summary: Most servers are unreachable, which points to this registry's own DNS or network.

      - alert: ToolscorePublishingSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(toolscore_publish_duration_seconds_bucket[30m]))) > 2.5
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: Changes take seconds to publish. Look at the database.

      - alert: ToolscoreJobsWaiting
        expr: max by (kind) (toolscore_job_wait_seconds) > 900
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Jobs of kind {{ $labels.kind }} have waited for over 15 minutes."

      - alert: ToolscoreServerErrors
        expr: sum(rate(toolscore_http_requests_total{code=~"5.."}[5m])) > 0.01 * sum(rate(toolscore_http_requests_total[5m]))
        for: 10m
        labels: {severity: page}
        annotations:
          summary: Over 1% of requests fail.
