package mcpwire

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

// The headers of Streamable HTTP.
const (
	HeaderSession = "Mcp-Session-Id"
	HeaderVersion = "Mcp-Protocol-Version"
	HeaderMethod  = "Mcp-Method"
)

// MaxRedirects is how many redirects one request may follow.
const MaxRedirects = 5

// Failures to follow where a server points.
var (
	ErrTooManyRedirects = fmt.Errorf("more than %d redirects", MaxRedirects)
	ErrBadRedirect      = errors.New("a redirect to something other than an HTTP address")
	ErrForeignEndpoint  = errors.New("the event stream names a message address on another origin")
	ErrNoEndpoint       = errors.New("the event stream names no message address")
)

// Endpoint sends requests to one MCP server. It follows redirects itself,
// because net/http turns a redirected POST into a GET and hands custom headers
// to other hosts. It is safe for concurrent use.
type Endpoint struct {
	client      http.Client
	given       *url.URL
	credentials http.Header
	// public goes wherever redirects lead.
	public http.Header

	mu      sync.Mutex
	current *url.URL
	strayed bool // a redirect has left the given origin
}

// NewEndpoint returns the endpoint at address. credentials are headers that go
// to that origin and no other.
func NewEndpoint(client *http.Client, address string, credentials http.Header) (*Endpoint, error) {
	u, err := url.Parse(address)
	if err != nil || !isHTTP(u) {
		return nil, errors.New("not an http or https URL")
	}
	e := &Endpoint{client: *client, given: u, current: u, credentials: http.Header{}}
	e.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for name, values := range credentials {
		e.credentials[http.CanonicalHeaderKey(name)] = values
	}
	// The transport decompresses only if it chose the encoding.
	e.credentials.Del("Accept-Encoding")
	return e, nil
}

// With returns the same endpoint, with a header that is no secret on every request.
func (e *Endpoint) With(name, value string) *Endpoint {
	return &Endpoint{client: e.client, given: e.given, current: e.given, credentials: e.credentials, public: http.Header{name: {value}}}
}

// URL returns where the server was last found, and whether redirects led there.
func (e *Endpoint) URL() (u *url.URL, moved bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.current, e.current != e.given
}

// Do sends a request to the server. Later ones go straight to where this one
// was redirected, if it succeeded there.
func (e *Endpoint) Do(ctx context.Context, method string, header http.Header, body []byte) (*http.Response, error) {
	return e.DoAt(ctx, nil, method, header, body)
}

// DoAt is [Endpoint.Do] for an address from [Endpoint.MessageURL].
func (e *Endpoint) DoAt(ctx context.Context, at *url.URL, method string, header http.Header, body []byte) (*http.Response, error) {
	e.mu.Lock()
	start, strayed := cmp.Or(at, e.current), e.strayed
	e.mu.Unlock()

	u := start
	for range MaxRedirects + 1 {
		req, err := http.NewRequestWithContext(ctx, method, u.String(), bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		if strayed = strayed || !SameOrigin(u, e.given); !strayed {
			maps.Copy(req.Header, e.credentials)
			req.Host = cmp.Or(e.credentials.Get("Host"), req.Host)
		}
		maps.Copy(req.Header, e.public)
		maps.Copy(req.Header, header)
		if !SameOrigin(u, start) {
			req.Header.Del(HeaderSession)
		}
		resp, err := e.send(req)
		if err != nil {
			return nil, err
		}
		location := resp.Header.Get("Location")
		if resp.StatusCode/100 != 3 || location == "" {
			if at == nil && u != start && resp.StatusCode/100 == 2 && MediaType(resp) != "text/html" {
				e.mu.Lock()
				e.current, e.strayed = u, strayed
				e.mu.Unlock()
			}
			return resp, nil
		}
		Drain(resp.Body)
		_ = resp.Body.Close()
		if u, err = u.Parse(location); err != nil || !isHTTP(u) {
			return nil, ErrBadRedirect
		}
		if resp.StatusCode == http.StatusSeeOther {
			method, body = http.MethodGet, nil
		}
	}
	return nil, ErrTooManyRedirects
}

// send ties the request's life to its reply's body, so that [Drain] can
// interrupt a read whatever transport the client has.
func (e *Endpoint) send(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	resp, err := e.client.Do(req.WithContext(ctx))
	if err != nil {
		cancel()
		return nil, err
	}
	resp.Body = &replyBody{resp.Body, cancel}
	return resp, nil
}

type replyBody struct {
	io.ReadCloser
	cancel context.CancelFunc
}

func (b *replyBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}

// MessageURL reads from a legacy stream where to post messages.
func (e *Endpoint) MessageURL(events *Events) (*url.URL, error) {
	// The endpoint event must come first, but some servers greet before it.
	for range 5 {
		event, err := events.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if event.Name != "endpoint" {
			continue
		}
		base, _ := e.URL()
		u, err := base.Parse(string(bytes.TrimSpace(event.Data)))
		if err != nil || !SameOrigin(u, base) {
			return nil, ErrForeignEndpoint
		}
		return u, nil
	}
	return nil, ErrNoEndpoint
}

// PostHeader returns the headers that every posted message needs.
func PostHeader() http.Header {
	return http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
}

// StreamHeader returns the headers that ask for an event stream.
func StreamHeader() http.Header { return http.Header{"Accept": {"text/event-stream"}} }

// MediaType returns a reply's content type without its parameters.
func MediaType(resp *http.Response) string {
	mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	return mediaType
}

// IsStream reports whether resp is a successful event stream.
func IsStream(resp *http.Response) bool {
	return resp.StatusCode/100 == 2 && MediaType(resp) == "text/event-stream"
}

// ReadBody reads all of body, or returns [ErrTooLarge] past limit bytes.
func ReadBody(body io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, int64(limit)+1))
	if len(data) > limit {
		return nil, ErrTooLarge
	}
	return data, err
}

// Drain reads what little is left of a reply's body, if that takes only a
// moment. Closing a body before its end costs the connection.
func Drain(body io.Reader) {
	if reply, ok := body.(*replyBody); ok {
		giveUp := time.AfterFunc(50*time.Millisecond, reply.cancel)
		_, _ = io.CopyN(io.Discard, body, 64<<10)
		giveUp.Stop()
	}
}

// SameOrigin reports whether a and b share scheme, host and port.
func SameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && port(a) == port(b)
}

func port(u *url.URL) string {
	if u.Scheme == "https" {
		return cmp.Or(u.Port(), "443")
	}
	return cmp.Or(u.Port(), "80")
}

func isHTTP(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}
