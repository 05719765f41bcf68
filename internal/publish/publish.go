// Package publish sends a tool list to a registry on its owner's behalf.
package publish

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/source"
	"github.com/toolscore/toolscore/scorer"
)

const (
	timeout      = 2 * time.Minute
	maxReplySize = 16 << 20
)

// Target is a listing at a registry.
type Target struct {
	registry *url.URL
	Name     string
}

// NewTarget checks a registry's address and a name. One segment is taken to be under uploads/.
func NewTarget(registry, name string) (Target, error) {
	u, err := url.Parse(strings.TrimRight(strings.TrimSpace(registry), "/"))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return Target{}, errors.New("give the registry's address, such as https://scores.example.com, with --registry or TOOLSCORE_REGISTRY")
	}
	if !strings.Contains(name, "/") {
		name = "uploads/" + name
	}
	if parts := strings.Split(name, "/"); len(parts) != 2 || strings.Trim(parts[0], ".") == "" || strings.Trim(parts[1], ".") == "" {
		return Target{}, errors.New("give the server's name with --name: uploads/my-server for a new one, or the namespace/name of one that you own")
	}
	return Target{u, name}, nil
}

// InTheClear reports whether a token would cross a network unencrypted.
func (t Target) InTheClear() bool {
	addr, _ := netip.ParseAddr(t.registry.Hostname())
	return t.registry.Scheme == "http" && !addr.IsLoopback() && t.registry.Hostname() != "localhost"
}

// Reply is a registry's answer to an upload.
type Reply struct {
	Name string `json:"name"`
	// Outcome is "published", "unchanged", or "queued" for the judge.
	Outcome     string              `json:"outcome"`
	Verified    bool                `json:"verified"`
	PageURL     string              `json:"pageUrl"`
	BadgeURL    string              `json:"badgeUrl"`
	ServerScore *scorer.ServerScore `json:"serverScore"`
	// Token comes with the first upload of a new name, and never again.
	Token string `json:"token,omitempty"`
}

// Send uploads doc. A registry that gives no usable answer is a
// [*source.UnreachableError]; a refusal is a plain error.
func (t Target) Send(ctx context.Context, token string, doc *input.Document) (*Reply, error) {
	// Where the list was read from may be private, and the registry has no use for it.
	public := *doc
	public.URL = ""
	var body bytes.Buffer
	if err := public.WriteCapture(&body); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, t.registry.String()+link.API(link.Server(t.Name))+"/captures", &body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	client := source.Client()
	// The token and the list go where the owner said, and nowhere else.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if err != nil {
		return nil, &source.UnreachableError{Err: fmt.Errorf("could not reach the registry: %w", errors.Unwrap(err))}
	}
	defer response.Body.Close()
	return readReply(response, token)
}

func readReply(response *http.Response, token string) (*Reply, error) {
	var body struct {
		Reply
		Detail string `json:"detail"`
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, maxReplySize)).Decode(&body) // what is missing shows below
	if token != "" {
		body.Detail = strings.ReplaceAll(body.Detail, token, "[token]")
	}
	code := response.StatusCode
	switch {
	case code/100 == 2 && body.Outcome != "":
		return &body.Reply, nil
	case code/100 == 3:
		return nil, fmt.Errorf("the registry redirects to %s: if you trust that, use its address", input.PublicURL(response.Header.Get("Location")))
	case code/100 == 4 && body.Detail != "":
		return nil, errors.New("the registry refused: " + plain.Cut(plain.Line(body.Detail), 500))
	}
	detail := cmp.Or(plain.Cut(plain.Line(body.Detail), 500), "is this a toolscore registry?")
	return nil, &source.UnreachableError{Err: fmt.Errorf("the registry answered HTTP %d: %s", code, detail)}
}
