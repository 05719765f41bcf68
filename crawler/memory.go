package crawler

import (
	"context"
	"io"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/scorer"
)

const (
	// replyBudget is the reply bytes that all checks together may hold. Past
	// it, checks that have read over largeReply are put off; past twice as
	// much, any are.
	replyBudget = 4 * scorer.MaxListBytes
	largeReply  = 256 << 10
	// maxParsers also bounds the crawler's transactions, which leaves database
	// connections for the site.
	maxParsers = 4
)

// memory keeps many large replies at once from exhausting the process.
type memory struct {
	held atomic.Int64
	// parsing is counted by [jsonvalue.Weight].
	parsing *semaphore.Weighted
}

func newMemory() *memory { return &memory{parsing: semaphore.NewWeighted(scorer.MaxListBytes)} }

// startParsing waits until there is room to decode and score what o found.
func (m *memory) startParsing(ctx context.Context, o *observation) (done func(), err error) {
	var size int64
	if o.result != nil {
		for _, tool := range o.result.Tools {
			size += int64(jsonvalue.Weight(tool))
		}
	}
	size = min(max(size, scorer.MaxListBytes/maxParsers), scorer.MaxListBytes)
	if err := m.parsing.Acquire(ctx, size); err != nil {
		return nil, err
	}
	return func() { m.parsing.Release(size) }, nil
}

// account is the reply bytes of one check.
type account struct {
	memory *memory
	// read is negative once the account is closed.
	read atomic.Int64
	// refused is set when a read was cut short for want of memory.
	refused atomic.Bool
}

type accountKey struct{}

func (m *memory) open() *account { return &account{memory: m} }

// attach has the replies to requests under the returned context charged to a.
func (a *account) attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, accountKey{}, a)
}

func (a *account) close() { a.memory.held.Add(-a.read.Swap(-1 << 62)) }

func (a *account) charge(n int) error {
	own := a.read.Add(int64(n))
	if own < 0 {
		return nil
	}
	if all := a.memory.held.Add(int64(n)); all > 2*replyBudget || all > replyBudget && own > largeReply {
		a.refused.Store(true)
		return errBusy
	}
	return nil
}

// meteredTransport charges reply bodies to their request's account.
type meteredTransport struct{ base http.RoundTripper }

func (t meteredTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.base.RoundTrip(request)
	if a, ok := request.Context().Value(accountKey{}).(*account); ok && err == nil {
		response.Body = meteredBody{response.Body, a}
	}
	return response, err
}

type meteredBody struct {
	io.ReadCloser
	account *account
}

func (b meteredBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if refusal := b.account.charge(n); refusal != nil {
		return n, refusal
	}
	return n, err
}
