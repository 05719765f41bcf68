package service

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"github.com/toolscore/toolscore/internal/plain"
)

const maxCallers = 50_000

// Limits are the rate limits of one process. Each method counts one use by the
// caller of the request that ctx belongs to, and returns an [*Error] with status
// 429 when that is one too many.
type Limits struct {
	general, submissions, rechecks, serverRechecks, scoring, exports *limiter
}

// NewLimits allows each caller perMinute requests a minute, and fewer of those
// that cost more. With 0, nothing is limited.
func NewLimits(perMinute int) *Limits {
	if perMinute <= 0 {
		return &Limits{}
	}
	return &Limits{
		general:        newLimiter("requests", perMinute, time.Minute),
		submissions:    newLimiter("submissions", 60, time.Hour),
		rechecks:       newLimiter("rechecks", 20, time.Minute),
		serverRechecks: newLimiter("rechecks of this server", 6, time.Minute),
		scoring:        newLimiter("lists to score", 240, time.Minute),
		exports:        newLimiter("exports", 20, time.Hour),
	}
}

// General counts any request. The router calls it.
func (l *Limits) General(ctx context.Context) error { return l.general.take(caller(ctx)) }

// Submit counts a request that adds something: a server, a claim or a subscription.
func (l *Limits) Submit(ctx context.Context) error { return l.submissions.take(caller(ctx)) }

// Recheck counts a recheck, for the caller and for the server.
func (l *Limits) Recheck(ctx context.Context, sourceID int64) error {
	if err := l.rechecks.take(caller(ctx)); err != nil {
		return err
	}
	return l.serverRechecks.take(strconv.FormatInt(sourceID, 10))
}

// Score counts a tool list. [Services.ParseList] calls it.
func (l *Limits) Score(ctx context.Context) error { return l.scoring.take(caller(ctx)) }

// Export counts a download of the whole registry.
func (l *Limits) Export(ctx context.Context) error { return l.exports.take(caller(ctx)) }

// caller is the client's address, or for IPv6 its /64, all of which one machine may hold.
func caller(ctx context.Context) string {
	addr := middleware.GetClientIPAddr(ctx)
	if prefix, err := addr.Prefix(64); err == nil {
		return prefix.String()
	}
	return addr.String()
}

// limiter is a token bucket for each key. A nil one allows everything.
type limiter struct {
	what    string
	count   int
	period  time.Duration
	buckets *otter.Cache[string, *rate.Limiter]
}

func newLimiter(what string, count int, period time.Duration) *limiter {
	return &limiter{what, count, period, otter.Must(&otter.Options[string, *rate.Limiter]{
		MaximumSize: maxCallers, ExpiryCalculator: otter.ExpiryAccessing[string, *rate.Limiter](period),
	})}
}

func (l *limiter) take(key string) error {
	if l == nil {
		return nil
	}
	each := l.period / time.Duration(l.count)
	bucket, _ := l.buckets.ComputeIfAbsent(key, func() (*rate.Limiter, bool) {
		return rate.NewLimiter(rate.Every(each), l.count), false
	})
	if bucket.Allow() {
		return nil
	}
	wait := max(time.Second, time.Duration((1-bucket.Tokens())*float64(each)))
	return &Error{
		Status: http.StatusTooManyRequests, RetryAfter: wait,
		Detail: fmt.Sprintf("too many %s; try again in %s", l.what, plain.Count(wholeSeconds(wait), "second")),
	}
}
