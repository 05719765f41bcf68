// Package endpoint decides whether a URL may be listed, and gives every
// spelling of one endpoint the same form.
package endpoint

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// maxLength is what browsers, proxies and a PostgreSQL index all accept.
const maxLength = 2048

// Normalize returns the one spelling of an http or https URL. The path's case,
// a trailing slash and the query are kept, since servers tell them apart. Its
// errors are sentences for whoever gave the URL, and never repeat it.
func Normalize(raw string) (*url.URL, error) {
	u, err := parse(strings.TrimSpace(raw))
	if err != nil {
		return nil, err
	}
	if err := refuseCredentials(u); err != nil {
		return nil, err
	}
	host, err := normalHost(u)
	if err != nil {
		return nil, err
	}
	text := u.Scheme + "://" + host + cmp.Or(normalEscapes(u.EscapedPath()), "/")
	if u.RawQuery != "" {
		text += "?" + normalEscapes(u.RawQuery)
	}
	if u, err = parse(text); err != nil {
		return nil, err
	}
	return u.ResolveReference(u), nil // removes dot segments
}

func parse(raw string) (*url.URL, error) {
	switch {
	case raw == "":
		return nil, errors.New("the URL is empty")
	case len(raw) > maxLength:
		return nil, fmt.Errorf("the URL is longer than %d characters", maxLength)
	case strings.ContainsFunc(raw, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }):
		return nil, errors.New("the URL has a space or a control character in it")
	case strings.ContainsAny(raw, "{}"):
		return nil, errors.New("the URL has a {placeholder} that must be filled in")
	}
	if scheme, _, _ := strings.Cut(strings.ToLower(raw), "://"); scheme != "http" && scheme != "https" {
		return nil, errors.New("the URL must start with https:// or http://")
	}
	u, err := url.Parse(raw)
	if fault, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("the URL cannot be read: %w", fault.Err)
	}
	return u, err
}

func normalHost(u *url.URL) (string, error) {
	host, err := normalHostname(u.Hostname())
	if err != nil {
		return "", err
	}
	usual := map[string]string{"http": "80", "https": "443"}[u.Scheme]
	number, err := strconv.ParseUint(cmp.Or(u.Port(), usual), 10, 16)
	if err != nil || number == 0 {
		return "", errors.New("the URL's port must be from 1 to 65535")
	}
	return strings.TrimSuffix(net.JoinHostPort(host, strconv.FormatUint(number, 10)), ":"+usual), nil
}

func normalHostname(name string) (string, error) {
	// Underscores are not legal in host names, but work and are in use.
	lenient := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.VerifyDNSLength(true))
	if name == "" {
		return "", errors.New("the URL has no host")
	}
	if addr, err := netip.ParseAddr(name); err == nil && addr.Zone() == "" {
		return addr.String(), nil
	}
	host, err := lenient.ToASCII(strings.TrimSuffix(name, "."))
	if err == nil {
		_, err = lenient.ToASCII(host) // what an odd name was encoded as may not be valid
	}
	if err != nil || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" {
		return "", errors.New("the URL's host is not a valid name or address")
	}
	if _, err := netip.ParseAddr(host); err == nil {
		return host, nil
	}
	// Some resolvers read 2130706433 and 0x7f.1 as addresses.
	if _, err := strconv.ParseUint(host[strings.LastIndexByte(host, '.')+1:], 0, 64); err == nil {
		return "", errors.New("write the URL's IP address as four decimal numbers")
	}
	return host, nil
}

// normalEscapes decodes what needs no escaping, escapes what does, and writes
// the rest in capitals (RFC 3986, section 6.2.2).
func normalEscapes(s string) string {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		c, escaped := s[i], false
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, escaped = byte(n), true
				i += 2
			}
		}
		unreserved := c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || strings.IndexByte("-._~", c) >= 0
		if unreserved || !escaped && strings.IndexByte("!$&'()*+,;=:@/?[]", c) >= 0 {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}
