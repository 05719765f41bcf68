package input

import (
	"bytes"
	"encoding/json"
	"io"
	"net/url"
	"strings"
	"time"

	"github.com/toolscore/toolscore/scorer"
)

type captureFile struct {
	Name          string         `json:"name"`
	CapturedAt    time.Time      `json:"capturedAt"`
	URL           string         `json:"url,omitempty"`
	Repository    string         `json:"repository,omitempty"`
	ServerVersion string         `json:"serverVersion,omitempty"`
	Transport     string         `json:"transport,omitempty"`
	Protocol      string         `json:"protocol,omitempty"`
	CacheScope    string         `json:"cacheScope,omitempty"`
	Instructions  string         `json:"instructions,omitempty"`
	Tools         []*scorer.Tool `json:"tools"`
}

// WriteCapture writes d as a capture file, which [Parse] reads back with every
// tool unaltered. Addresses go through [PublicURL], and a document with no
// time is given the present one.
func (d *Document) WriteCapture(w io.Writer) error {
	file := captureFile{
		Name: d.Name, CapturedAt: d.CapturedAt, URL: PublicURL(d.URL), Repository: PublicURL(d.Repository),
		ServerVersion: d.ServerVersion, Transport: d.Transport, Protocol: d.Protocol, CacheScope: d.CacheScope,
		Instructions: d.Instructions, Tools: append([]*scorer.Tool{}, d.Tools...),
	}
	if file.CapturedAt.IsZero() {
		file.CapturedAt = time.Now()
	}
	file.CapturedAt = file.CapturedAt.UTC().Truncate(time.Millisecond)

	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(file); err != nil {
		return err
	}
	// Indenting makes a pinned capture readable in a review, but must not take
	// the file past the size that can be read back.
	if indentedSize(out.Bytes()) <= scorer.MaxListBytes {
		compact := out.Bytes()
		out = bytes.Buffer{}
		if err := json.Indent(&out, compact, "", "  "); err != nil {
			return err
		}
	}
	_, err := out.WriteTo(w)
	return err
}

// indentedSize is at least the length of compact JSON once it is indented.
func indentedSize(compact []byte) int {
	size, depth := len(compact), 0
	for i := 0; i < len(compact); i++ {
		switch compact[i] {
		case '"':
			i = closingQuote(compact, i)
			continue
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case ',':
		case ':':
			size++
			continue
		default:
			continue
		}
		size += 1 + 2*depth
	}
	return size
}

// PublicURL returns an address without the parts that can hold a credential:
// the user, the query, the fragment, and path segments that look like a key.
// Text that is no absolute URL, such as "owner/repo", loses only a query.
func PublicURL(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	u.User, u.RawQuery, u.ForceQuery, u.Fragment = nil, "", false, ""
	if u.Host != "" {
		segments := strings.Split(u.Path, "/")
		for i, segment := range segments {
			if looksLikeKey(segment) {
				segments[i] = "REDACTED"
			}
		}
		u.Path = strings.Join(segments, "/")
	}
	return u.String()
}

// looksLikeKey reports whether a path segment is long, and changes between
// digits, lower and upper case more often than a name does.
func looksLikeKey(segment string) bool {
	changes, previous := 0, 0
	for _, c := range segment {
		class := previous
		switch {
		case c >= '0' && c <= '9':
			class = 1
		case c >= 'a' && c <= 'z':
			class = 2
		case c >= 'A' && c <= 'Z':
			class = 3
		}
		if class != previous {
			changes++
		}
		previous = class
	}
	return len(segment) >= 16 && changes >= 7
}
