package proof

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/netguard"
)

const challenge = "toolscore-verification=00ff"

// network stands in for DNS and for the dialer under the real guard: whatever
// address passes the guard is connected to the test's own server.
type network struct {
	server *httptest.Server
	txt    map[string][]string
	// answers are given one for each lookup, and the last one repeats.
	answers []string

	mu     sync.Mutex
	dialed []string
}

// allowed is the one address that the tests' policy lets through.
const allowed, forbidden = "127.0.0.1", "127.0.0.2"

func newNetwork(t *testing.T, handler http.HandlerFunc) *network {
	n := &network{server: httptest.NewServer(handler), answers: []string{allowed}}
	t.Cleanup(n.server.Close)
	return n
}

func (n *network) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	answer := n.answers[0]
	if len(n.answers) > 1 {
		n.answers = n.answers[1:]
	}
	return []netip.Addr{netip.MustParseAddr(answer)}, nil
}

func (n *network) LookupTXT(_ context.Context, name string) ([]string, error) {
	if records, ok := n.txt[name]; ok {
		return records, nil
	}
	return nil, &net.DNSError{IsNotFound: true}
}

func (n *network) dial(ctx context.Context, kind, address string) (net.Conn, error) {
	n.mu.Lock()
	n.dialed = append(n.dialed, address)
	n.mu.Unlock()
	return new(net.Dialer).DialContext(ctx, kind, n.server.Listener.Addr().String())
}

func (n *network) find(t *testing.T, places []Place) (Place, error) {
	client := netguard.NewClient(netguard.Options{
		Policy: netguard.Policy{AllowCIDRs: []netip.Prefix{netip.MustParsePrefix(allowed + "/32")}}, Resolver: n, Dial: n.dial,
	})
	defer client.CloseIdleConnections()
	return Checker{Transport: client.Transport, Resolver: n}.Find(t.Context(), places, challenge)
}

func serving(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) }
}

func TestFileHoweverItWasSaved(t *testing.T) {
	for content, want := range map[string]bool{
		challenge: true,
		"\ufeff# ours\r\nother\r\n  " + challenge + " \r\n":                             true,
		"\xff\xfe" + strings.Join(strings.Split(challenge+"\r\n", ""), "\x00") + "\x00": true,
		"<p>Nothing found for " + challenge + "</p>":                                    false,
		challenge + "0": false,
		strings.Repeat("\n", maxFileSize) + challenge: false,
	} {
		place, err := newNetwork(t, serving(content)).find(t, ForEndpoint("http://mcp.test/mcp"))
		if found := err == nil && place.Method == WellKnown; found != want {
			t.Errorf("%.60q: got %v", content, err)
		}
		if err != nil && strings.Contains(err.Error(), "Nothing found") {
			t.Errorf("the error quotes the page: %v", err)
		}
	}
}

func TestDNS(t *testing.T) {
	n := newNetwork(t, http.NotFound)
	n.txt = map[string][]string{"_toolscore.mcp.test.": {"other", challenge}}
	if place, err := n.find(t, ForEndpoint("http://mcp.test:81/mcp")); place.Method != DNS {
		t.Errorf("got %v", err)
	}
	_, err := n.find(t, ForEndpoint("http://tenant.mcp.test/mcp"))
	if notFound, ok := errors.AsType[*NotFoundError](err); !ok || len(notFound.Misses) != 2 {
		t.Errorf("a parent domain's record: got %v", err)
	}
}

func TestGuard(t *testing.T) {
	for name, c := range map[string]struct {
		endpoint, redirect string
		answers            []string
		hops               int
		want               string
	}{
		"a refused address":              {endpoint: "http://" + forbidden, want: "not a public address"},
		"a name that leads to one":       {answers: []string{forbidden}, want: "does not lead to a public address"},
		"a redirect to one":              {redirect: "http://" + forbidden + "/next", hops: 1, want: "another site"},
		"a DNS answer that changes":      {redirect: "/next", answers: []string{allowed, forbidden}, hops: 1, want: "does not lead to a public address"},
		"a redirect to another host":     {redirect: "http://other.test/next", hops: 1, want: "another site"},
		"a redirect to another port":     {redirect: "http://mcp.test:81/next", hops: 1, want: "another site"},
		"a redirect loop":                {redirect: "/" + File, hops: maxRedirects + 1, want: "too many times"},
		"a redirect on the site is okay": {redirect: "/next", hops: 2},
	} {
		t.Run(name, func(t *testing.T) {
			n := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Connection", "close")
				if c.redirect != "" && r.URL.Path != "/next" {
					http.Redirect(w, r, c.redirect, http.StatusFound)
					return
				}
				fmt.Fprint(w, challenge)
			})
			if c.answers != nil {
				n.answers = c.answers
			}
			if c.endpoint == "" {
				c.endpoint = "http://mcp.test"
			}
			_, err := n.find(t, ForEndpoint(c.endpoint))
			if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
			if !slices.Equal(n.dialed, slices.Repeat([]string{allowed + ":80"}, c.hops)) {
				t.Errorf("dialed %v, want %d hops", n.dialed, c.hops)
			}
		})
	}
}

func TestRepositoryFiles(t *testing.T) {
	const github = "https://raw.githubusercontent.com/acme/tools/HEAD/" + File
	for repository, want := range map[string]string{
		"https://github.com/acme/tools":                     github,
		"https://www.GitHub.com/acme/tools.git/":            github,
		"https://github.com/acme/tools/tree/a-fork/src?x#y": github,
		"https://gitlab.com/acme/team/tools/-/tree/other":   "https://gitlab.com/api/v4/projects/acme%2Fteam%2Ftools/repository/files/.well-known%2Ftoolscore.txt/raw?ref=HEAD",
		"https://codeberg.org/acme/tools/src/branch/other":  "https://codeberg.org/api/v1/repos/acme/tools/raw/" + File,
		"https://bitbucket.org/acme/tools/src/other":        "https://bitbucket.org/acme/tools/raw/HEAD/" + File,
		"https://github.com/acme":                           "",
		"https://github.com/acme/../other/tools":            "",
		"git@github.com:acme/tools.git":                     "",
	} {
		got := ""
		for _, place := range ForRepository(repository) {
			got = place.files[0]
		}
		if got != want {
			t.Errorf("%s: got %q", repository, got)
		}
	}
}

func TestClaim(t *testing.T) {
	now := time.Now()
	claim := NewClaim(now)
	if claim.Check(now.Add(Lifetime-time.Minute)) != nil || claim.Check(now.Add(Lifetime)) == nil {
		t.Error("a claim does not last for its lifetime")
	}
	for _, bad := range []Claim{"", claim[:len(claim)-5], NewClaim(now.AddDate(1, 0, 0)), Claim(claim.Challenge("a/b"))} {
		if bad.Check(now) == nil {
			t.Errorf("%q passes", bad)
		}
	}
	if line := claim.Challenge("a/b"); line == claim.Challenge("a/c") || line == NewClaim(now).Challenge("a/b") {
		t.Error("a challenge serves another server or another claimant")
	}
}
