package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/plain"
)

// registryRefusal is a registry's own account of why it has no capture to give.
type registryRefusal struct{ detail string }

func (e *registryRefusal) Error() string { return "the registry answered: " + e.detail }

// listingAt recognizes the address of a listing's page, or of its API twin.
func listingAt(u *url.URL) (Source, bool) {
	base, name, found := strings.Cut(u.Path, "/servers/")
	segments := strings.Split(strings.TrimSuffix(name, "/"), "/")
	if !found || len(segments) < 2 || len(segments) > 3 || (len(segments) == 3 && segments[2] != "capture") {
		return Source{}, false
	}
	registry := url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(base, link.API(""))}
	return Source{Listing: segments[0] + "/" + segments[1], Registry: registry.String()}, true
}

func (s Source) loadListing(ctx context.Context) (*Loaded, error) {
	if !strings.HasPrefix(s.Registry, "http://") && !strings.HasPrefix(s.Registry, "https://") {
		return nil, errors.New("give the registry's http or https address with --registry or TOOLSCORE_REGISTRY")
	}
	ctx, cancel := context.WithTimeout(ctx, introspect.Timeout)
	defer cancel()
	address := strings.TrimRight(s.Registry, "/") + link.API(link.Server(s.Listing)) + "/capture"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("the registry's address is not a valid URL")
	}
	response, err := Client().Do(request)
	if err != nil {
		return nil, &UnreachableError{fmt.Errorf("could not reach the registry: %w", errors.Unwrap(err))}
	}
	defer response.Body.Close()

	if response.StatusCode != http.StatusOK {
		var problem struct{ Title, Detail string }
		_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&problem) // without one, the status says enough
		detail := plain.Cut(plain.Line(cmp.Or(problem.Detail, problem.Title)), 300)
		switch {
		case detail == "":
			return nil, &UnreachableError{fmt.Errorf("the registry answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))}
		case response.StatusCode == http.StatusNotFound:
			return nil, &registryRefusal{detail}
		default:
			return nil, &UnreachableError{&registryRefusal{detail}}
		}
	}
	doc, err := input.Read(response.Body)
	if err != nil {
		return nil, &UnreachableError{fmt.Errorf("the registry sent no capture: %w", err)}
	}
	return &Loaded{Document: doc}, nil
}
