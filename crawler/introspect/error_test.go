package introspect_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/status"
)

func TestRefusals(t *testing.T) {
	for name, tc := range map[string]struct {
		code       int
		header     string
		body       string
		status     status.Status
		reason     string
		requests   int64
		retryAfter time.Duration
	}{
		"sign-in":            {401, "", "", status.AuthRequired, introspect.ReasonSignIn, 1, 0},
		"sign-in by RPC":     {200, "", `{"jsonrpc":"2.0","id":null,"error":{"code":-32001,"message":"Unauthorized"}}`, status.AuthRequired, introspect.ReasonSignIn, 1, 0},
		"forbidden":          {403, "", `{"error":"no key"}`, status.AuthRequired, introspect.ReasonForbidden, 2, 0},
		"payment":            {402, "", "", status.AuthRequired, introspect.ReasonPayment, 1, 0},
		"firewall":           {403, "", "<html>Access denied</html>", status.Unreachable, introspect.ReasonForbidden, 2, 0},
		"captcha":            {403, "", "<html>Solve this CAPTCHA</html>", status.Unreachable, introspect.ReasonBotChallenge, 1, 0},
		"challenge as 429":   {429, "X-Vercel-Mitigated: challenge", "", status.Unreachable, introspect.ReasonBotChallenge, 1, 0},
		"slow down":          {429, "Retry-After: 90", "", status.RateLimited, introspect.ReasonRateLimit, 1, 90 * time.Second},
		"slow down forever":  {429, "Retry-After: 99999999999999999999999", "", status.RateLimited, introspect.ReasonRateLimit, 1, 24 * time.Hour},
		"until a date":       {503, "Retry-After: Fri, 01 Jan 2100 00:00:00 GMT", "", status.Unreachable, introspect.ReasonServerError, 1, 24 * time.Hour},
		"until a past date":  {429, "Retry-After: Sat, 01 Jan 2000 00:00:00 GMT", "", status.RateLimited, introspect.ReasonRateLimit, 1, 0},
		"a page with a form": {200, "", "<html>Sign up (reCAPTCHA)</html>", status.NotMCP, introspect.ReasonWebPage, 3, 0},
		"no content":         {204, "", "", status.NotMCP, introspect.ReasonNotJSONRPC, 3, 0},
		"other JSON-RPC":     {200, "", `{"jsonrpc":"2.0","id":1,"error":{"code":-32601,"message":"no such method"}}`, status.NotMCP, introspect.ReasonNotJSONRPC, 3, 0},
		"redirect to a file": {302, "Location: ftp://example.test/", "", status.Unreachable, introspect.ReasonRedirects, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int64
			_, err := check(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				requests.Add(1)
				if name, value, ok := strings.Cut(tc.header, ": "); ok {
					w.Header().Set(name, value)
				}
				w.WriteHeader(tc.code)
				fmt.Fprint(w, tc.body)
			}))
			if failure := wantFailure(t, err, tc.status, tc.reason); failure.RetryAfter != tc.retryAfter || requests.Load() != tc.requests {
				t.Errorf("retry after %v and %d requests, want %v and %d", failure.RetryAfter, requests.Load(), tc.retryAfter, tc.requests)
			}
		})
	}
}

// fakeDNS knows one public name and one private one.
type fakeDNS struct{}

func (fakeDNS) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	if addr, ok := map[string]string{"public.test": "1.1.1.1", "inside.test": "10.9.8.7"}[host]; ok {
		return []netip.Addr{netip.MustParseAddr(addr)}, nil
	}
	return nil, &net.DNSError{Err: "no such host", Name: host, Server: "10.9.8.7:53", IsNotFound: true}
}

func TestNetworkFailures(t *testing.T) {
	var hops atomic.Int64
	inward := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hops.Add(1)
		http.Redirect(w, r, "http://inside.test/mcp", http.StatusTemporaryRedirect)
	}))
	defer inward.Close()
	selfSigned := httptest.NewUnstartedServer(mcptest.NewRaw())
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()

	client := netguard.NewClient(netguard.Options{Resolver: fakeDNS{}, Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
		server, ok := map[string]*httptest.Server{"1.1.1.1:80": inward, "1.1.1.1:443": selfSigned}[address]
		if !ok {
			return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
		}
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}})
	defer client.CloseIdleConnections()

	for url, reason := range map[string]string{
		"http://unknown.test":    introspect.ReasonDNS,
		"http://inside.test":     introspect.ReasonBlocked,
		"http://public.test":     introspect.ReasonBlocked,
		"http://public.test:81":  introspect.ReasonRefused,
		"https://public.test":    introspect.ReasonTLS,
		"https://public.test:80": introspect.ReasonTLS,
	} {
		_, err := introspect.HTTP(t.Context(), client, introspect.Target{URL: url + "/mcp?key=hunter2"})
		if message := wantFailure(t, err, status.Unreachable, reason).Message; strings.Contains(message, "hunter2") || strings.Contains(message, "10.9.8.7") {
			t.Errorf("%s: %q is not safe to publish", url, message)
		}
	}
	if hops.Load() != 1 {
		t.Errorf("the redirecting server was reached %d times, want once", hops.Load())
	}

	_, err := introspect.HTTP(t.Context(), client, introspect.Target{URL: "public.test/mcp"})
	wantFailure(t, err, status.NotMCP, introspect.ReasonBadURL)
}
