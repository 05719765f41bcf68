package catalog

import (
	"context"
	"errors"
	"time"

	"github.com/toolscore/toolscore/db"
)

// Submissions says who may add a server. The zero value is [Open].
type Submissions string

// The values of --submissions.
const (
	Open      Submissions = "open"
	WithToken Submissions = "token"
	Closed    Submissions = "closed"
)

// Set implements flag.Value.
func (s *Submissions) Set(text string) error {
	if *s = Submissions(text); *s != Open && *s != WithToken && *s != Closed {
		return errors.New("use open, token or closed")
	}
	return nil
}

func (s *Submissions) String() string { return string(*s) }

// Type names the flag's value in help.
func (s *Submissions) Type() string { return "open|token|closed" }

// Limits bound what strangers can store, and for how long. Zero lifts a limit.
// Requests that run at the same moment may pass a quota by a few.
type Limits struct {
	// NewPerDay is how many servers may be added in 24 hours, by URL or upload.
	NewPerDay int
	// PerHost is how many URLs of one host may be added.
	PerHost int
	// UploadsPerDay is how many changed lists one server may be sent in 24 hours.
	UploadsPerDay int
	// ServerMiB and TotalMiB bound the uploads kept, of one server and of all.
	ServerMiB, TotalMiB int
	// Unanswered is how long a submitted URL has to answer as an MCP server.
	Unanswered time.Duration
	// Retention is how long history and events are kept.
	Retention time.Duration
}

// DefaultLimits suit a public registry.
func DefaultLimits() Limits {
	return Limits{NewPerDay: 2000, PerHost: 1000, UploadsPerDay: 100, ServerMiB: 128, TotalMiB: 4096, Unanswered: 72 * time.Hour}
}

func (l Limits) check() error {
	const mostMiB = 1 << 30
	if min(l.NewPerDay, l.PerHost, l.UploadsPerDay, l.ServerMiB, l.TotalMiB) < 0 || min(l.Unanswered, l.Retention) < 0 {
		return errors.New("a quota or a retention time cannot be negative; 0 lifts it")
	}
	if max(l.ServerMiB, l.TotalMiB) > mostMiB {
		return errors.New("the storage quotas are in MiB, not bytes")
	}
	return nil
}

func over(used int64, limit int) bool { return limit > 0 && used > int64(limit) }

// admit decides whether the holder of token may add a server, and reports
// whether they are a submitter, whom the quotas for new servers spare.
func (c *Catalog) admit(ctx context.Context, q *db.Queries, token Token) (submitter bool, err error) {
	switch {
	case c.Submissions == Closed:
		return false, refuse(ErrForbidden, "this registry takes no new servers")
	case token != "":
		if submitter, err = q.IsSubmitter(ctx, token.digest()); err == nil && !submitter {
			err = refuse(ErrBadToken, "this is not a token for adding servers, or it has been replaced")
		}
		return submitter, err
	case c.Submissions == WithToken:
		return false, refuse(ErrBadToken, "this registry takes new servers only with a token from its operator")
	}
	today, err := q.SubmittedToday(ctx)
	if err == nil && over(today+1, c.Limits.NewPerDay) {
		err = refuse(ErrQuota, "this registry takes %d new servers a day, and has had them: try again later", c.Limits.NewPerDay)
	}
	return false, err
}

// checkUploadQuotas refuses an upload of size bytes that a listing has no room for.
func (c *Catalog) checkUploadQuotas(ctx context.Context, q *db.Queries, listingID, size int64) error {
	used, err := q.UploadUsage(ctx, listingID)
	switch limits := c.Limits; {
	case err != nil:
		return err
	case over(used.Today+1, limits.UploadsPerDay):
		return refuse(ErrQuota, "a server can be sent %d changed lists a day: try again later", limits.UploadsPerDay)
	case over(used.OwnBytes+size, limits.ServerMiB<<20):
		return refuse(ErrQuota, "this would take the server past the %d MiB of uploads that this registry keeps for each: ask its operator", limits.ServerMiB)
	case over(used.AllBytes+size, limits.TotalMiB<<20):
		return refuse(ErrQuota, "this would take the registry past the %d MiB of uploads that it keeps: ask its operator", limits.TotalMiB)
	}
	return nil
}
