package web

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// writeTimeout is how long one write may wait for a caller that has stopped reading.
const writeTimeout = 30 * time.Second

// outcome is a request as logs and metrics know it. It has the route's pattern
// and never the path, since private pages have secrets in theirs.
type outcome struct {
	method, route string
	status        int
}

type outcomeMetrics struct {
	count   prometheus.Counter
	seconds prometheus.Observer
}

// observe logs and counts requests, and turns a panic into a 500.
func (s *site) observe() func(http.Handler) http.Handler {
	factory := promauto.With(s.Metrics)
	counts := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "toolscore_http_requests_total", Help: "HTTP requests, by method, route pattern and status.",
	}, []string{"method", "route", "code"})
	seconds := factory.NewHistogramVec(prometheus.HistogramOpts{
		Name: "toolscore_http_request_duration_seconds", Help: "Time to answer an HTTP request, by route pattern.",
		Buckets: []float64{0.001, 0.005, 0.02, 0.05, 0.15, 0.5, 2, 10},
	}, []string{"route"})
	var known sync.Map // outcome to outcomeMetrics, which is quicker than a look-up by labels

	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			start, response := time.Now(), &response{ResponseWriter: w}
			defer func() {
				o, took := outcomeOf(r, response), time.Since(start)
				m, ok := known.Load(o)
				if !ok {
					m = outcomeMetrics{counts.WithLabelValues(o.method, o.route, strconv.Itoa(o.status)), seconds.WithLabelValues(o.route)}
					known.Store(o, m)
				}
				m.(outcomeMetrics).count.Inc()
				m.(outcomeMetrics).seconds.Observe(took.Seconds())
				s.Logger.LogAttrs(r.Context(), o.level(), "request",
					slog.String("method", o.method), slog.String("route", o.route), slog.Int("status", o.status), slog.Duration("took", took))
			}()
			defer s.recoverPanic(response, r)
			next.ServeHTTP(response, r)
		})
	}
}

func outcomeOf(r *http.Request, w *response) outcome {
	o := outcome{"other", "unmatched", cmp.Or(w.status, http.StatusOK)}
	if slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}, r.Method) {
		o.method = r.Method
	}
	o.route = cmp.Or(r.Pattern, chi.RouteContext(r.Context()).RoutePattern(), o.route)
	return o
}

// level keeps reads that went well, which are nearly all requests, out of the default log.
func (o outcome) level() slog.Level {
	if o.status < http.StatusInternalServerError && (o.method == http.MethodGet || o.method == http.MethodHead) {
		return slog.LevelDebug
	}
	return slog.LevelInfo
}

func (s *site) recoverPanic(w *response, r *http.Request) {
	cause := recover()
	if cause == nil {
		return
	}
	if err, _ := cause.(error); errors.Is(err, http.ErrAbortHandler) {
		panic(cause)
	}
	err := fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	if w.status != 0 {
		s.Logger.ErrorContext(r.Context(), "request failed", "error", err)
		panic(http.ErrAbortHandler) // half an answer must not pass for a whole one
	}
	s.fail(w, r, err)
}

// response notes the status, and gives each write a deadline.
type response struct {
	http.ResponseWriter
	status int
}

func (w *response) WriteHeader(status int) {
	w.status = cmp.Or(w.status, status)
	w.ResponseWriter.WriteHeader(status)
}

func (w *response) Write(p []byte) (int, error) {
	w.status = cmp.Or(w.status, http.StatusOK)
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout)) // a test's recorder has none
	return w.ResponseWriter.Write(p)
}

func (w *response) Flush() { _ = http.NewResponseController(w.ResponseWriter).Flush() } // the next write fails too

func (w *response) Unwrap() http.ResponseWriter { return w.ResponseWriter }
