package netguard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"time"
)

// Options configures [NewClient].
type Options struct {
	Policy Policy
	// UserAgent is sent with each request that has none of its own.
	UserAgent string
	// MaxRedirects is how many redirects a request may follow. With 0 the
	// redirect itself is the reply.
	MaxRedirects int

	// Resolver and Dial stand in for the network in tests. Dial is given only
	// addresses that passed the policy.
	Resolver Resolver
	Dial     func(ctx context.Context, network, address string) (net.Conn, error)
}

// ErrTooManyRedirects reports a request that went past [Options.MaxRedirects].
var ErrTooManyRedirects = errors.New("too many redirects")

// IsRefused reports whether err is, or wraps, a [*RefusedError].
func IsRefused(err error) bool {
	return errors.As(err, new(*RefusedError))
}

const (
	connectTimeout = 10 * time.Second
	// minAttemptTimeout keeps a host with many addresses from leaving too
	// little time for each.
	minAttemptTimeout = 3 * time.Second
)

// NewClient returns a client that checks each address as it connects, which
// covers redirects and DNS answers that change. It ignores proxy variables,
// since a proxy would connect on its behalf. Callers bound each request with
// its context.
func NewClient(opts Options) *http.Client {
	if opts.Resolver == nil {
		opts.Resolver = net.DefaultResolver
	}
	if opts.Dial == nil {
		opts.Dial = new(net.Dialer).DialContext
	}
	return &http.Client{
		CheckRedirect: opts.checkRedirect,
		Transport: &transport{userAgent: opts.UserAgent, Transport: &http.Transport{
			DialContext:         opts.dial,
			TLSHandshakeTimeout: connectTimeout,
			// A crawl meets each of many hosts briefly, so few connections are
			// worth keeping. HTTP/2 stays off: its idle connections escape
			// these bounds, and each holds larger buffers.
			MaxIdleConns:           256,
			MaxIdleConnsPerHost:    32,
			IdleConnTimeout:        30 * time.Second,
			WriteBufferSize:        2 << 10,
			ReadBufferSize:         4 << 10,
			MaxResponseHeaderBytes: 128 << 10,
		}},
	}
}

func (o Options) checkRedirect(_ *http.Request, via []*http.Request) error {
	switch {
	case o.MaxRedirects == 0:
		return http.ErrUseLastResponse
	case len(via) > o.MaxRedirects:
		return fmt.Errorf("%w: the limit is %d", ErrTooManyRedirects, o.MaxRedirects)
	default:
		return nil
	}
}

// dial connects to the very address that it checked, never to the name.
func (o Options) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	// The transport lets a dial outlive its request, so it needs its own bound.
	ctx, cancel := context.WithTimeout(ctx, 2*connectTimeout)
	defer cancel()
	addrs, err := o.Policy.resolve(ctx, o.Resolver, host)
	if err != nil {
		return nil, err
	}
	// IPv4 goes first: a broken IPv6 route tends to hang rather than fail.
	slices.SortStableFunc(addrs, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })

	var first error
	for _, addr := range addrs {
		attempt, cancel := context.WithTimeout(ctx, max(minAttemptTimeout, connectTimeout/time.Duration(len(addrs))))
		conn, err := o.Dial(attempt, network, net.JoinHostPort(addr.String(), port))
		cancel()
		if err == nil {
			return conn, nil
		}
		if first = cmp.Or(first, err); ctx.Err() != nil {
			break
		}
	}
	return nil, first
}

// transport embeds its base so that [http.Client.CloseIdleConnections] works.
type transport struct {
	*http.Transport
	userAgent string
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if t.userAgent != "" && req.Header.Get("User-Agent") == "" {
		req = req.Clone(req.Context())
		req.Header.Set("User-Agent", t.userAgent)
	}
	return t.Transport.RoundTrip(req)
}
