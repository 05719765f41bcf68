package channel

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/mail"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/toolscore/toolscore/internal/endpoint"
)

const (
	maxURLLength   = 2048
	maxEmailLength = 254
)

// Address is where messages go. Text is private: a URL may hold a secret.
type Address struct {
	Kind Kind
	Text string
}

// ParseURL reads a webhook's URL. With no kind given, Slack's and Discord's are
// known by their host. Its errors never repeat the URL.
func ParseURL(raw string, kind Kind) (Address, error) {
	raw = strings.TrimSpace(raw)
	if len(raw) > maxURLLength {
		return Address{}, fmt.Errorf("the URL is longer than %d characters", maxURLLength)
	}
	u, err := url.Parse(strings.ToValidUTF8(raw, "\x00"))
	switch {
	case strings.ContainsFunc(raw, unicode.IsSpace):
		return Address{}, errors.New("the URL has a space or a line break in it")
	case err != nil, !utf8.ValidString(u.Host):
		return Address{}, errors.New("the URL cannot be read")
	case u.Scheme != "http" && u.Scheme != "https":
		return Address{}, errors.New("the URL must start with https:// or http://")
	}
	// Only the origin is normalized, since the rest may be signed as it stands.
	origin, err := endpoint.Normalize(u.Scheme + "://" + u.Host)
	if err != nil {
		return Address{}, err
	}
	u.Host, u.Fragment, u.RawFragment = origin.Host, "", ""
	switch kind {
	case "":
		kind = kindOf(u)
	case Webhook, Slack, Discord:
	default:
		return Address{}, errors.New("the channel of a URL is webhook, slack or discord")
	}
	return Address{Kind: kind, Text: u.String()}, nil
}

func kindOf(u *url.URL) Kind {
	under := func(domain string) bool { return strings.HasSuffix("."+u.Hostname(), "."+domain) }
	switch {
	case under("hooks.slack.com"), under("hooks.slack-gov.com"):
		return Slack
	case !under("discord.com") && !under("discordapp.com"):
		return Webhook
	case strings.HasSuffix(u.Path, "/slack"): // Discord's door for messages in Slack's format
		return Slack
	default:
		return Discord
	}
}

// ParseEmail reads one e-mail address, and drops any name that comes with it.
func ParseEmail(raw string) (Address, error) {
	invalid := errors.New("the e-mail address must be one address, such as name@example.com")
	raw = strings.TrimSpace(raw)
	if len(raw) > 2*maxEmailLength || strings.ContainsFunc(raw, unicode.IsControl) {
		return Address{}, invalid
	}
	parsed, err := mail.ParseAddress(raw)
	if err != nil {
		return Address{}, invalid
	}
	local, domain, _ := strings.Cut(parsed.Address, "@")
	domain, err = idna.Lookup.ToASCII(domain)
	text := local + "@" + domain
	// What needs quoting, or routes through another host, is not worth its risks.
	again, againErr := mail.ParseAddress(text)
	if err != nil || againErr != nil || again.Address != text || strings.ContainsAny(local, `%!"`) ||
		strings.ContainsFunc(local, func(r rune) bool { return !unicode.IsGraphic(r) || unicode.IsSpace(r) }) ||
		!strings.Contains(domain, ".") || len(text) > maxEmailLength {
		return Address{}, invalid
	}
	return Address{Kind: Email, Text: text}, nil
}

// Host returns a URL's host and port, and "" for an e-mail address.
func (a Address) Host() string {
	if u, err := url.Parse(a.Text); err == nil && a.Kind != Email {
		return u.Host
	}
	return ""
}

// Hint returns enough of the address for its owner to recognize it.
func (a Address) Hint() string {
	if a.Kind != Email {
		return a.Host()
	}
	local, domain, _ := strings.Cut(a.Text, "@")
	for _, first := range local {
		return string(first) + "•••@" + domain
	}
	return domain
}

// Destination returns a digest that the spellings of one address share, so that
// a +tag or a query string does not get around a limit.
func (a Address) Destination() []byte {
	var key string
	if a.Kind == Email {
		local, domain, _ := strings.Cut(strings.ToLower(a.Text), "@")
		local, _, _ = strings.Cut(local, "+")
		key = strings.ReplaceAll(local, ".", "") + "@" + domain
	} else if u, err := url.Parse(a.Text); err == nil {
		key = u.Host + strings.TrimRight(u.Path, "/")
	}
	sum := sha256.Sum256([]byte(key))
	return sum[:]
}
