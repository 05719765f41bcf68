package app

import (
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"

	"github.com/toolscore/toolscore/crawler"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/web"
)

// Config is every setting of a registry process.
type Config struct {
	Store
	// BaseURL is the registry's public address; see [BaseURL].
	BaseURL string
	Policy  netguard.Policy
	Logger  *slog.Logger

	Judge   JudgeSettings
	Crawl   crawler.Settings
	Catalog catalog.Settings
	Notify  notify.Settings
	Web     web.Settings
}

// BaseURL checks the address that an operator gave, or makes one from the
// address that the registry listens on.
func BaseURL(given, listen string) (string, error) {
	if given == "" {
		host, port, err := net.SplitHostPort(listen)
		if err != nil {
			return "", fmt.Errorf("%q is not a host and port, such as 127.0.0.1:8080", listen)
		}
		if host == "" || net.ParseIP(host).IsUnspecified() {
			host = "localhost"
		}
		return "http://" + net.JoinHostPort(host, port), nil
	}
	u, err := url.Parse(strings.TrimSuffix(given, "/"))
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || *u != (url.URL{Scheme: u.Scheme, Host: u.Host}) {
		return "", fmt.Errorf("the base URL must be a scheme and a host with no path, such as https://scores.example.com, not %q", given)
	}
	return u.String(), nil
}
