// Package upstream reads the official MCP registry, or any with the same API.
package upstream

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Official is the address of the official MCP registry.
const Official = "https://registry.modelcontextprotocol.io"

const (
	listPath    = "/v0.1/servers"
	pageSize    = 100
	maxPageSize = 16 << 20
	pageTimeout = time.Minute
	attempts    = 5
	// maxPause is the longest Retry-After that is waited out within one run.
	maxPause = 2 * time.Minute
)

// ErrBadRequest means the registry refused the query, as it does a cursor that
// it no longer knows.
var ErrBadRequest = errors.New("the request was refused")

// Client lists one registry.
type Client struct {
	// URL is what [ParseURL] returned.
	URL       string
	HTTP      *http.Client
	UserAgent string
	// Pause is the wait before the first retry, doubled for each further one.
	// Zero means one second.
	Pause time.Duration
}

// Page is one reply. Next is empty on the last.
type Page struct {
	Entries []Entry
	// Skipped says why each unusable entry was left out.
	Skipped []error
	Next    string
	// At is when the registry answered, by its own clock if it says.
	At time.Time
}

// ParseURL returns a registry's base address, given that or the address of its list.
func ParseURL(raw string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", errors.New("a registry's address starts with https:// or http://, and names a host")
	}
	if u.User != nil || u.RawQuery != "" {
		return "", errors.New("a registry's address is stored and logged, so it takes no password and no query")
	}
	path := strings.TrimRight(u.EscapedPath(), "/")
	path = strings.TrimSuffix(strings.TrimSuffix(path, listPath), "/v0.1")
	return u.Scheme + "://" + strings.ToLower(u.Host) + path, nil
}

// List returns the page at cursor of the entries that changed after since,
// deleted ones included. It retries failures that may pass.
func (c *Client) List(ctx context.Context, since time.Time, cursor string) (*Page, error) {
	// The first run names a time too, since only that brings deletions.
	if since.IsZero() {
		since = time.Unix(0, 0)
	}
	query := url.Values{
		"limit":         {strconv.Itoa(pageSize)},
		"version":       {"latest"},
		"updated_since": {since.UTC().Format(time.RFC3339)},
	}
	if cursor != "" {
		query.Set("cursor", cursor)
	}
	pause := cmp.Or(c.Pause, time.Second)
	for attempt := 1; ; attempt++ {
		page, err := c.get(ctx, c.URL+listPath+"?"+query.Encode())
		if err == nil {
			return page, nil
		}
		passing, ok := errors.AsType[passingError](err)
		if !ok || attempt == attempts || passing.wait > maxPause {
			return nil, fmt.Errorf("list %s: %w", c.URL, err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(max(pause, passing.wait)):
			pause *= 2
		}
	}
}

// passingError is a failure that is worth another try, after at least wait.
type passingError struct {
	error
	wait time.Duration
}

func (e passingError) Unwrap() error { return e.error }

// RetryAfter returns how long the registry asked to be left alone, if err says.
func RetryAfter(err error) time.Duration {
	passing, _ := errors.AsType[passingError](err)
	return passing.wait
}

func (c *Client) get(ctx context.Context, address string) (*Page, error) {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", c.UserAgent)
	asked := time.Now()
	response, err := c.HTTP.Do(request)
	if err != nil {
		return nil, passingError{error: cmp.Or(errors.Unwrap(err), err)}
	}
	defer response.Body.Close()

	switch code := response.StatusCode; {
	case code == http.StatusTooManyRequests || code >= 500:
		return nil, passingError{fmt.Errorf("HTTP %d", code), waitAsked(response.Header)}
	case code == http.StatusBadRequest || code == http.StatusUnprocessableEntity:
		return nil, fmt.Errorf("%w: HTTP %d", ErrBadRequest, code)
	case code != http.StatusOK:
		return nil, fmt.Errorf("HTTP %d from %s: is this an MCP registry?", code, listPath)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxPageSize+1))
	if err != nil {
		return nil, passingError{error: err}
	}
	if len(body) > maxPageSize {
		return nil, fmt.Errorf("a page is larger than %d MiB", maxPageSize>>20)
	}
	page, err := parsePage(body)
	if err != nil {
		return nil, err
	}
	if page.At, err = http.ParseTime(response.Header.Get("Date")); err != nil {
		page.At = asked
	}
	return page, nil
}

func waitAsked(header http.Header) time.Duration {
	const day = 24 * time.Hour
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, day)
	}
	if at, err := http.ParseTime(value); err == nil {
		return min(time.Until(at), day)
	}
	return 0
}

func parsePage(body []byte) (*Page, error) {
	var reply struct {
		Servers  []json.RawMessage `json:"servers"`
		Metadata *struct {
			NextCursor string `json:"nextCursor"`
		} `json:"metadata"`
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return nil, fmt.Errorf("the reply is not a list of servers: %w", err)
	}
	if reply.Servers == nil && reply.Metadata == nil {
		return nil, errors.New(`the reply has no "servers": is this an MCP registry?`)
	}
	page := &Page{}
	if reply.Metadata != nil {
		page.Next = reply.Metadata.NextCursor
	}
	// One at a time, so that an odd entry does not cost the others.
	for _, raw := range reply.Servers {
		if entry, err := parseEntry(raw); err == nil {
			page.Entries = append(page.Entries, entry)
		} else if !errors.Is(err, errOldVersion) {
			page.Skipped = append(page.Skipped, err)
		}
	}
	return page, nil
}
