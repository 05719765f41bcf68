// Package source fetches a tool list from where the person at the command
// line says it is: a file, a URL, a command or a registry's listing.
//
// The addresses are that person's own, so no address guard applies. The
// registry must not use this package.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/version"
	"github.com/toolscore/toolscore/scorer"
)

// Source is one place to get a tool list. One of File, URL, Command and
// Listing is set.
type Source struct {
	// File is a path, or "-" for standard input.
	File string
	// URL is an MCP endpoint, or a listing's address at a registry.
	URL    string
	Header http.Header
	// Command starts a stdio server.
	Command introspect.Command
	// Listing is the namespace/name of a server at Registry.
	Listing, Registry string
}

// Loaded is a tool list and where it came from.
type Loaded struct {
	*input.Document
	Source Source
	// Live is what the server said, or nil if no server was asked.
	Live *introspect.Result
}

// UnreachableError is a server or a registry that gave no tool list.
type UnreachableError struct{ Err error }

func (e *UnreachableError) Error() string { return e.Err.Error() }

func (e *UnreachableError) Unwrap() error { return e.Err }

// Parse reads an argument: a URL, "command:CMD", "registry:NAMESPACE/NAME",
// or else a file.
func Parse(argument string) (Source, error) {
	if line, ok := strings.CutPrefix(argument, "command:"); ok {
		command, err := ParseCommand(line)
		return Source{Command: command}, err
	}
	if name, ok := strings.CutPrefix(argument, "registry:"); ok {
		if namespace, rest, _ := strings.Cut(name, "/"); namespace == "" || rest == "" || strings.Contains(rest, "/") {
			return Source{}, fmt.Errorf("a listing is named registry:NAMESPACE/NAME, not %q", argument)
		}
		return Source{Listing: name}, nil
	}
	if argument == "" {
		return Source{}, errors.New("an argument is empty")
	}
	if strings.Contains(argument, "://") {
		return Source{URL: argument}, nil
	}
	return Source{File: argument}, nil
}

// String names s without the parts that can hold a credential.
func (s Source) String() string {
	switch {
	case s.File == "-":
		return "standard input"
	case len(s.Command.Args) > 0:
		return filepath.Base(s.Command.Args[0])
	default:
		return cmp.Or(s.File, s.Listing, input.PublicURL(s.URL), "the URL")
	}
}

// Load gets the tool list. Its errors start with the name of the source.
func (s Source) Load(ctx context.Context, stdin io.Reader) (*Loaded, error) {
	loaded, err := s.load(ctx, stdin)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s, err)
	}
	loaded.Source = s
	return loaded, nil
}

// Label is what to call the server when it gives no name.
func (s Source) Label() string {
	if u, err := url.Parse(s.URL); err == nil && u.Host != "" {
		return u.Host
	}
	if s.File != "" && s.File != "-" {
		return strings.TrimSuffix(filepath.Base(s.File), filepath.Ext(s.File))
	}
	return s.String()
}

func (s Source) load(ctx context.Context, stdin io.Reader) (*Loaded, error) {
	switch {
	case s.File == "-":
		return readStream(ctx, stdin)
	case s.File != "":
		file, err := os.Open(s.File)
		if err != nil {
			return nil, fileError(s.File, err)
		}
		defer file.Close()
		loaded, err := readStream(ctx, file)
		return loaded, fileError(s.File, err)
	case s.Listing != "":
		return s.loadListing(ctx)
	case s.URL != "":
		return s.loadURL(ctx)
	default:
		return fromServer(introspect.Stdio(ctx, withoutOurSecrets(s.Command)))
	}
}

// readStream gives up on a read that is still waiting when ctx ends.
func readStream(ctx context.Context, r io.Reader) (*Loaded, error) {
	var doc *input.Document
	done := make(chan error, 1)
	go func() {
		var err error
		doc, err = input.Read(r)
		done <- err
	}()
	select {
	case err := <-done:
		return &Loaded{Document: doc}, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func fileError(path string, err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	first, _, _ := strings.Cut(path, "/")
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && strings.Contains(path, " "):
		return errors.New("no such file; to start a server, use --command")
	case missing && (strings.Contains(first, ":") || (first != path && strings.Contains(strings.Trim(first, "."), "."))):
		return errors.New("no such file; a URL starts with http:// or https://")
	default:
		return failure.Err
	}
}

func (s Source) loadURL(ctx context.Context) (*Loaded, error) {
	u, err := url.Parse(strings.TrimSpace(s.URL))
	if err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return nil, errors.New("a server's URL must start with http:// or https://, and name a host")
	}
	var listingErr error
	if listing, ok := listingAt(u); ok {
		// Gateways serve MCP at such paths too, so a miss is not the end.
		var loaded *Loaded
		if loaded, listingErr = listing.loadListing(ctx); listingErr == nil {
			return loaded, nil
		}
	}
	loaded, err := fromServer(introspect.HTTP(ctx, Client(), introspect.Target{URL: u.String(), Header: s.Header}))
	if refusal, ok := errors.AsType[*registryRefusal](listingErr); ok && err != nil {
		return nil, fmt.Errorf("%w\nNor is it a registry's listing: %s", err, refusal.detail)
	}
	if err == nil {
		loaded.URL = input.PublicURL(s.URL)
	}
	return loaded, err
}

func fromServer(result *introspect.Result, err error) (*Loaded, error) {
	if failure, ok := errors.AsType[*introspect.Error](err); ok && failure.Reason == introspect.ReasonBadURL {
		return nil, err
	}
	if err != nil {
		return nil, &UnreachableError{err}
	}
	list, err := scorer.NewList(result.Tools)
	if err != nil {
		return nil, &UnreachableError{err}
	}
	list.Name, list.Instructions = cmp.Or(result.ServerName, result.ServerTitle), result.Instructions
	doc := &input.Document{
		List: list, CapturedAt: time.Now(), ServerVersion: result.ServerVersion,
		Transport: result.Hint.Transport, Protocol: result.Hint.Protocol, CacheScope: result.CacheScope,
	}
	for _, note := range result.Notes {
		doc.Warnings = append(doc.Warnings, note.Message)
	}
	if list.Skipped > 0 {
		doc.Warnings = append(doc.Warnings, fmt.Sprintf("left out %d of the list's items, which held no JSON object", list.Skipped))
	}
	return &Loaded{Document: doc, Live: result}, nil
}

// Client returns an HTTP client that names toolscore, and follows the proxy
// settings of the environment.
func Client() *http.Client { return &http.Client{Transport: named{}} }

type named struct{}

func (named) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Header.Get("User-Agent") == "" {
		r = r.Clone(r.Context())
		r.Header.Set("User-Agent", version.UserAgent(""))
	}
	return http.DefaultTransport.RoundTrip(r)
}
