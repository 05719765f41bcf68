package main

import (
	"errors"
	"net/netip"
	"strings"

	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/internal/netguard"
)

func addGuardFlags(flags *pflag.FlagSet, policy *netguard.Policy) {
	flags.Var((*prefixList)(&policy.AllowCIDRs), "allow-cidr", "private ranges that servers and webhooks may be in, such as 10.1.0.0/16")
	flags.BoolVar(&policy.AllowPrivate, "allow-private", false, "allow every private address (for development)")
}

// prefixList is a flag that takes address ranges, repeated or with commas.
type prefixList []netip.Prefix

func (l *prefixList) Set(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		prefix, err := netip.ParsePrefix(item)
		if addr, addrErr := netip.ParseAddr(item); addrErr == nil {
			prefix, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return errors.New("expected an address range such as 10.1.0.0/16")
		}
		*l = append(*l, prefix.Masked())
	}
	return nil
}

func (l *prefixList) String() string {
	items := make([]string, len(*l))
	for i, prefix := range *l {
		items[i] = prefix.String()
	}
	return strings.Join(items, ",")
}

func (l *prefixList) Type() string { return "ranges" }
