package endpoint_test

import (
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/endpoint"
)

func TestSpellingsOfOneURL(t *testing.T) {
	for want, spellings := range map[string][]string{
		"https://example.com/mcp": {
			" HTTPS://Example.COM:443/mcp#top\n", "https://example.com./%6dcp", "https://example.com/a/../mcp?", "https://example.com:0443/mcp",
		},
		"http://example.com/":                     {"http://example.com", "http://example.com:80", "http://example.com:"},
		"https://example.com:80/MCP/?b=2&a=%2F":   {"https://example.com:80/MCP/?b=2&a=%2f"},
		"https://example.com/a%2Fb/%C3%A9":        {"https://example.com/a%2fb/%c3%a9"},
		"https://xn--bcher-kva.example/%C3%A9":    {"https://Bücher.example/é"},
		"http://[2001:db8::1]:8080/sse":           {"http://[2001:DB8:0::1]:8080/sse"},
		"https://my_host.example/?maxTokens=5&k=": {"https://my_host.example?maxTokens=5&k="},
	} {
		for _, spelling := range append(spellings, want) {
			if got, err := endpoint.Normalize(spelling); err != nil || got.String() != want {
				t.Errorf("Normalize(%q) = %v, %v; want %s", spelling, got, err, want)
			}
		}
	}
}

func TestRefusalsNameTheCauseAndKeepTheSecret(t *testing.T) {
	for raw, cause := range map[string]string{
		"":                                            "empty",
		"example.com/mcp":                             "https://",
		"file:///etc/hosts":                           "https://",
		"https://":                                    "no host",
		"https://a..b/":                               "not a valid name",
		"https://example.com:70000/":                  "port",
		"https://example.com/a b":                     "space",
		"https://{tenant}.example.com/":               "placeholder",
		"https://example.com/%zz":                     "cannot be read",
		"http://2130706433/":                          "four decimal numbers",
		"http://0x7f.1/":                              "four decimal numbers",
		"https://me:hunter2@example.com/":             "credentials",
		"https://example.com/?a=1&key=hunter2":        "credential",
		"https://example.com/?exaApiKey=hunter2":      "credential",
		"https://example.com/?access%5Ftoken=hunter2": "credential",
		"https://example.com/sk-hunter2" + strings.Repeat("0", 20): "credential",
		"https://example.com/" + strings.Repeat("a", 2048):         "longer",
	} {
		_, err := endpoint.Normalize(raw)
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("Normalize(%.60q): %v; want a mention of %q", raw, err, cause)
		}
	}
}

func FuzzNormalizeIsStable(f *testing.F) {
	f.Add("HTTP://Bücher.example.:80/a/./%7e%2f?x=%é#y")
	f.Add("https://[::ffff:1.2.3.4]/..")
	f.Fuzz(func(t *testing.T, raw string) {
		once, err := endpoint.Normalize(raw)
		if err != nil {
			return
		}
		if twice, err := endpoint.Normalize(once.String()); err != nil || twice.String() != once.String() {
			t.Fatalf("%q became %s, then %v (%v)", raw, once, twice, err)
		}
	})
}
