package crawler

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/status"
)

// maxFetches is how often one check reads a paged list in search of two
// readings that agree.
const maxFetches = 3

// observation is what one check found.
type observation struct {
	status         status.Status
	reason, detail string
	retryAfter     time.Duration
	cause          error
	latency        time.Duration
	at             time.Time

	// result and wireDigest are nil unless the status is OK.
	result     *introspect.Result
	wireDigest []byte
}

func (c *Crawler) observe(ctx context.Context, row *db.LeasedChecksRow) (*observation, error) {
	ctx, cancel := context.WithTimeout(ctx, introspect.Timeout)
	defer cancel()
	target := introspect.Target{
		URL:  *row.Source.URL,
		Hint: introspect.Hint{Transport: row.Source.Transport, Protocol: row.Source.Protocol},
	}
	start := time.Now()
	result, err := introspect.HTTP(ctx, c.client, target)
	o := &observation{latency: time.Since(start)}
	if err == nil && result.Pages > 1 && !bytes.Equal(wireDigest(result), row.Check.WireDigest) {
		result, err = c.confirm(ctx, target, result)
	}
	o.at = time.Now()

	if failure, ok := errors.AsType[*introspect.Error](err); ok {
		o.fail(failure)
		return o, nil
	}
	if err != nil {
		return nil, err
	}
	o.status, o.result, o.wireDigest = status.OK, result, wireDigest(result)
	o.detail = "The server answered and listed " + plain.Count(len(result.Tools), "tool") + "."
	return o, nil
}

func (o *observation) fail(failure *introspect.Error) {
	o.status, o.reason, o.detail = failure.Status, failure.Reason, plain.Text(failure.Message)
	o.retryAfter, o.cause = failure.RetryAfter, failure.Err
	o.result, o.wireDigest = nil, nil
}

// confirm reads a changed list again, since one that changed between two of its
// pages is a mixture that the server never offered.
func (c *Crawler) confirm(ctx context.Context, target introspect.Target, last *introspect.Result) (*introspect.Result, error) {
	target.Hint = last.Hint
	for fetches := 2; ; fetches++ {
		next, err := introspect.HTTP(ctx, c.client, target)
		switch {
		case err != nil:
			return nil, err
		case next.Pages == 1 || bytes.Equal(wireDigest(last), wireDigest(next)):
			return next, nil
		case fetches < maxFetches:
			last = next
		case slices.Equal(names(last), names(next)):
			return next, nil // the same tools, with text that varies by itself
		default:
			return nil, &introspect.Error{
				Status: status.Invalid, Reason: "unstable",
				Message: fmt.Sprintf("The tool list had different tools each of the %d times that its pages were read. "+
					"Keep the list, and its order, steady from the first page to the last.", maxFetches),
			}
		}
	}
}

// wireDigest identifies a list byte for byte, without parsing it.
func wireDigest(result *introspect.Result) []byte {
	h := sha256.New()
	for _, tool := range result.Tools {
		h.Write(tool)
		h.Write([]byte{0})
	}
	h.Write([]byte{0})
	h.Write([]byte(result.Instructions))
	return h.Sum(nil)
}

func names(result *introspect.Result) []string {
	names := make([]string, len(result.Tools))
	for i, tool := range result.Tools {
		names[i] = gjson.GetBytes(tool, "name").Str
	}
	slices.Sort(names)
	return names
}
