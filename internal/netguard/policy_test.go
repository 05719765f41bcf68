package netguard

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"
	"testing"
)

// fakeDNS resolves names from a table.
type fakeDNS map[string][]string

func (f fakeDNS) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	var addrs []netip.Addr
	for _, addr := range f[host] {
		addrs = append(addrs, netip.MustParseAddr(addr))
	}
	if addrs == nil {
		return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
	}
	return addrs, nil
}

func reasonOf(err error) string {
	if refused, ok := errors.AsType[*RefusedError](err); ok {
		return refused.Reason
	}
	return ""
}

func TestCheck(t *testing.T) {
	for want, addrs := range map[string]string{
		"":                 "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 2606:4700::1 2003::1",
		"loopback":         "127.0.0.1 127.255.255.254 ::1",
		"unspecified":      "0.0.0.0 0.1.2.3 ::",
		"private":          "10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 fc00::1 fd12::1 fec0::1",
		"link-local":       "169.254.0.1 169.254.255.254 fe80::1 fe80::1%eth0",
		"carrier NAT":      "100.64.0.0 100.127.255.255",
		"multicast":        "224.0.0.1 239.255.255.255 ff02::1",
		"broadcast":        "255.255.255.255",
		"reserved":         "240.0.0.1 198.18.0.1 192.0.0.8 192.88.99.1 100::1 4000::1",
		"documentation":    "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 2001:db8::1%eth0 3fff::1",
		"IPv4 inside IPv6": "::ffff:127.0.0.1 ::ffff:1.1.1.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1::1 2001:0:4136:e378::1",
	} {
		for text := range strings.FieldsSeq(addrs) {
			addr := netip.MustParseAddr(text)
			if err := (Policy{}).Check(addr); reasonOf(err) != want || (err == nil) != (want == "") {
				t.Errorf("Check(%s) = %v, want reason %q", addr, err, want)
			}
			if err := (Policy{AllowPrivate: true}).Check(addr); err != nil {
				t.Errorf("with AllowPrivate, Check(%s) = %v", addr, err)
			}
		}
	}
	if (Policy{AllowPrivate: true}).Check(netip.Addr{}) == nil {
		t.Error("the zero address was allowed")
	}
}

func TestAllowCIDRsOpensOnlyThoseRanges(t *testing.T) {
	policy := Policy{AllowCIDRs: prefixes("10.1.0.0/16", "fd00::/8")}
	for addr, allowed := range map[string]bool{"10.1.2.3": true, "fd00::5": true, "1.1.1.1": true, "10.2.0.1": false, "127.0.0.1": false} {
		if err := policy.Check(netip.MustParseAddr(addr)); (err == nil) != allowed {
			t.Errorf("Check(%s) = %v", addr, err)
		}
	}
}

func TestCheckHost(t *testing.T) {
	dns := fakeDNS{"public.test": {"::ffff:1.1.1.1"}, "inside.test": {"10.9.8.7"}, "both.test": {"10.9.8.7", "1.1.1.1"}}
	for host, want := range map[string]string{
		"public.test": "", "both.test": "", "unknown.test": "", "1.1.1.1": "",
		"inside.test": "private", "192.168.0.1": "private", "[::1]": "loopback", "::1": "loopback",
		"localhost": "loopback", "LocalHost.": "loopback", "app.localhost": "loopback",
	} {
		err := Policy{}.checkHost(t.Context(), dns, host)
		if reasonOf(err) != want || (err == nil) != (want == "") {
			t.Errorf("checkHost(%s) = %v, want reason %q", host, err, want)
		}
		if err != nil && strings.Contains(err.Error(), "10.9.8.7") {
			t.Errorf("the refusal gives away an internal address: %v", err)
		}
	}
}
