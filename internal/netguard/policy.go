// Package netguard keeps requests to addresses that strangers supply out of
// the network that the registry runs in.
package netguard

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"time"

	"code.dny.dev/ssrf"
)

// Policy says which addresses may be dialed. The zero Policy allows public
// addresses only.
type Policy struct {
	// AllowPrivate allows every address.
	AllowPrivate bool
	// AllowCIDRs are ranges allowed beside the public ones.
	AllowCIDRs []netip.Prefix
}

// RefusedError reports an address that a [Policy] does not allow.
type RefusedError struct {
	// Host is the name that led to Addr. It is empty for a literal address.
	Host string
	Addr netip.Addr
	// Reason is the kind of address, as in "loopback" or "private".
	Reason string
}

// Error leaves out the address behind a name, so that a stranger cannot read
// the registry's internal DNS from refusals.
func (e *RefusedError) Error() string {
	if e.Host != "" {
		return fmt.Sprintf("%s does not lead to a public address (%s)", e.Host, e.Reason)
	}
	return fmt.Sprintf("%s is not a public address (%s)", e.Addr, e.Reason)
}

// public holds IANA's special-purpose ranges, and decides. kinds only words
// the refusal.
var public = ssrf.New()

var kinds = []struct {
	reason string
	ranges []netip.Prefix
}{
	{"unspecified", prefixes("0.0.0.0/8", "::/128")},
	{"loopback", prefixes("127.0.0.0/8", "::1/128")},
	{"private", prefixes("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "fec0::/10")},
	{"link-local", prefixes("169.254.0.0/16", "fe80::/10")},
	{"carrier NAT", prefixes("100.64.0.0/10")},
	{"multicast", prefixes("224.0.0.0/4", "ff00::/8")},
	{"broadcast", prefixes("255.255.255.255/32")},
	{"documentation", prefixes("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20")},
	{"IPv4 inside IPv6", prefixes("::/96", "::ffff:0:0/96", "64:ff9b::/96", "64:ff9b:1::/48", "2002::/16", "2001::/32")},
}

func prefixes(ranges ...string) []netip.Prefix {
	parsed := make([]netip.Prefix, len(ranges))
	for i, r := range ranges {
		parsed[i] = netip.MustParsePrefix(r)
	}
	return parsed
}

// Check returns a [*RefusedError] unless p allows addr.
func (p Policy) Check(addr netip.Addr) error {
	if refused := p.refuse(addr); refused != nil {
		return refused
	}
	return nil
}

func (p Policy) refuse(addr netip.Addr) *RefusedError {
	// No prefix contains an address that has a zone.
	addr = addr.WithZone("")
	if !addr.IsValid() {
		return &RefusedError{Addr: addr, Reason: "invalid"}
	}
	if p.AllowPrivate || contains(p.AllowCIDRs, addr) || public.SafeAddr(addr) == nil {
		return nil
	}
	for _, kind := range kinds {
		if contains(kind.ranges, addr) {
			return &RefusedError{Addr: addr, Reason: kind.reason}
		}
	}
	return &RefusedError{Addr: addr, Reason: "reserved"}
}

func contains(ranges []netip.Prefix, addr netip.Addr) bool {
	for _, r := range ranges {
		if r.Contains(addr) {
			return true
		}
	}
	return false
}

// Resolver looks up a host's addresses. A [*net.Resolver] is one.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

const earlyLookupTimeout = 2 * time.Second

// CheckHost returns a [*RefusedError] if host, a name or an address without a
// port, leads to no address that p allows. It gives a person an early answer
// and protects nothing: the client's dialer does. A name that does not resolve
// is not refused.
func (p Policy) CheckHost(ctx context.Context, host string) error {
	return p.checkHost(ctx, net.DefaultResolver, host)
}

func (p Policy) checkHost(ctx context.Context, resolver Resolver, host string) error {
	if p.AllowPrivate {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, earlyLookupTimeout)
	defer cancel()
	if _, err := p.resolve(ctx, resolver, host); IsRefused(err) {
		return err
	}
	return nil
}

// resolve returns those of host's addresses that p allows, and at least one.
func (p Policy) resolve(ctx context.Context, resolver Resolver, host string) ([]netip.Addr, error) {
	if addr, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		if err := p.Check(addr); err != nil {
			return nil, err
		}
		return []netip.Addr{addr}, nil
	}
	found, err := lookup(ctx, resolver, host)
	if err != nil {
		return nil, err
	}
	var allowed []netip.Addr
	err = &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
	for _, addr := range found {
		// Go's resolver may give an A record in its IPv6 form.
		addr = addr.Unmap()
		if refused := p.refuse(addr); refused != nil {
			refused.Host, err = host, refused
			continue
		}
		allowed = append(allowed, addr)
	}
	if len(allowed) == 0 {
		return nil, err
	}
	return allowed, nil
}

func lookup(ctx context.Context, resolver Resolver, host string) ([]netip.Addr, error) {
	// RFC 6761 reserves these names for loopback.
	if name := strings.ToLower(strings.TrimSuffix(host, ".")); name == "localhost" || strings.HasSuffix(name, ".localhost") {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	}
	return resolver.LookupNetIP(ctx, "ip", host)
}
