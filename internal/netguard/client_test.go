package netguard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// fakeNet takes every dial to one loopback server, whatever address was asked for.
type fakeNet struct {
	server *httptest.Server
	mu     sync.Mutex
	dialed []string
}

func newFakeNet(t *testing.T, handler http.HandlerFunc) *fakeNet {
	n := &fakeNet{server: httptest.NewServer(handler)}
	t.Cleanup(n.server.Close)
	return n
}

func (n *fakeNet) dial(ctx context.Context, network, address string) (net.Conn, error) {
	n.mu.Lock()
	n.dialed = append(n.dialed, address)
	n.mu.Unlock()
	return new(net.Dialer).DialContext(ctx, network, n.server.Listener.Addr().String())
}

func (n *fakeNet) wantDialed(t *testing.T, want ...string) {
	t.Helper()
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.Equal(n.dialed, want) {
		t.Errorf("dialed %v, want %v", n.dialed, want)
	}
}

func get(t *testing.T, client *http.Client, url string) (int, error) {
	t.Helper()
	defer client.CloseIdleConnections()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	resp, err := client.Do(req)
	if err != nil {
		return 0, err
	}
	return resp.StatusCode, resp.Body.Close()
}

func TestRedirectInwardIsRefused(t *testing.T) {
	dns := fakeDNS{"public.test": {"1.1.1.1"}, "inside.test": {"10.0.0.5"}}
	for _, target := range []string{"http://inside.test/", "http://127.0.0.1:81/", "http://localhost/", "http://[::ffff:10.0.0.5]/"} {
		var hops atomic.Int32
		network := newFakeNet(t, func(w http.ResponseWriter, r *http.Request) {
			hops.Add(1)
			http.Redirect(w, r, target, http.StatusFound)
		})
		_, err := get(t, NewClient(Options{MaxRedirects: 5, Resolver: dns, Dial: network.dial}), "http://public.test:8443/")
		if !IsRefused(err) || hops.Load() != 1 {
			t.Errorf("redirect to %s: %d hops, error %v", target, hops.Load(), err)
		}
		network.wantDialed(t, "1.1.1.1:8443")
	}
}

func TestChangedDNSAnswerIsCheckedAgain(t *testing.T) {
	dns := fakeDNS{"shifty.test": {"10.0.0.5", "2606:4700::1", "1.1.1.1"}}
	network := newFakeNet(t, func(http.ResponseWriter, *http.Request) {})
	client := NewClient(Options{Resolver: dns, Dial: network.dial})
	if _, err := get(t, client, "http://shifty.test/"); err != nil {
		t.Fatal(err)
	}
	dns["shifty.test"] = []string{"10.0.0.5"}
	if _, err := get(t, client, "http://shifty.test:81/"); !IsRefused(err) {
		t.Errorf("error = %v, want a refusal", err)
	}
	network.wantDialed(t, "1.1.1.1:80")
}

func TestNextAddressIsTried(t *testing.T) {
	network := newFakeNet(t, func(http.ResponseWriter, *http.Request) {})
	client := NewClient(Options{
		Resolver: fakeDNS{"two.test": {"1.1.1.1", "1.1.1.2"}},
		Dial: func(ctx context.Context, kind, address string) (net.Conn, error) {
			if address == "1.1.1.1:80" {
				return nil, errors.New("no route")
			}
			return network.dial(ctx, kind, address)
		},
	})
	if _, err := get(t, client, "http://two.test/"); err != nil {
		t.Fatal(err)
	}
	network.wantDialed(t, "1.1.1.2:80")
}

func TestRealDialer(t *testing.T) {
	agents := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { agents <- r.UserAgent() }))
	defer server.Close()

	if _, err := get(t, NewClient(Options{}), server.URL); !IsRefused(err) || len(agents) != 0 {
		t.Fatalf("%d requests arrived, error %v", len(agents), err)
	}
	allowed := Options{Policy: Policy{AllowCIDRs: prefixes("127.0.0.1/32")}, UserAgent: "toolscore/test"}
	if _, err := get(t, NewClient(allowed), server.URL); err != nil {
		t.Fatal(err)
	}
	if agent := <-agents; agent != "toolscore/test" {
		t.Errorf("User-Agent = %q", agent)
	}
}

func TestProxyVariablesAreIgnored(t *testing.T) {
	t.Setenv("HTTP_PROXY", "http://proxy.test:3128")
	network := newFakeNet(t, func(http.ResponseWriter, *http.Request) {})
	dns := fakeDNS{"public.test": {"1.1.1.1"}, "proxy.test": {"1.1.1.2"}}
	client := NewClient(Options{Resolver: dns, Dial: network.dial})
	if _, err := get(t, client, "http://public.test/"); err != nil {
		t.Fatal(err)
	}
	network.wantDialed(t, "1.1.1.1:80")
	// net/http reads the variables once, so an earlier test could hide their use.
	if client.Transport.(*transport).Proxy != nil {
		t.Error("the transport has a proxy function")
	}
}

func TestMaxRedirects(t *testing.T) {
	network := newFakeNet(t, func(w http.ResponseWriter, r *http.Request) {
		if len(r.URL.Path) <= 3 {
			http.Redirect(w, r, r.URL.Path+"x", http.StatusFound)
		}
	})
	for limit, want := range map[int]string{0: "302 false", 2: "0 true", 3: "200 false"} {
		client := NewClient(Options{MaxRedirects: limit, Resolver: fakeDNS{"public.test": {"1.1.1.1"}}, Dial: network.dial})
		code, err := get(t, client, "http://public.test/")
		if got := fmt.Sprint(code, errors.Is(err, ErrTooManyRedirects)); got != want {
			t.Errorf("three redirects with a limit of %d: %s (%v), want %s", limit, got, err, want)
		}
	}
}
