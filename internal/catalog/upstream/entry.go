package upstream

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
)

// Status is where an entry stands in its registry.
type Status string

// The statuses. One that we do not know counts as Active.
const (
	Active     Status = "active"
	Deprecated Status = "deprecated"
	Deleted    Status = "deleted"
)

// Entry is the latest version of one server. Its text is as the publisher
// wrote it: nothing here has been checked or cleaned.
type Entry struct {
	Name, Title, Description, Version string
	Website, Repository               string
	Status                            Status
	// Endpoints are the remote addresses that need nothing filled in, best first.
	Endpoints []string
	Packages  []Package
}

// Package is one way to install a server.
type Package struct {
	Type       string `json:"registryType"`
	Identifier string `json:"identifier"`
}

type remote struct {
	Type      string `json:"type"`
	URL       string `json:"url"`
	Variables map[string]struct {
		Value    string `json:"value"`
		Default  string `json:"default"`
		IsSecret bool   `json:"isSecret"`
	} `json:"variables"`
	Headers []struct {
		IsRequired bool `json:"isRequired"`
	} `json:"headers"`
}

// errOldVersion is for registries that do not filter by version.
var errOldVersion = errors.New("not the latest version")

func parseEntry(raw json.RawMessage) (Entry, error) {
	var wire struct {
		Server struct {
			Name        string `json:"name"`
			Title       string `json:"title"`
			Description string `json:"description"`
			Version     string `json:"version"`
			WebsiteURL  string `json:"websiteUrl"`
			Repository  struct {
				URL string `json:"url"`
			} `json:"repository"`
			Packages []Package `json:"packages"`
			Remotes  []remote  `json:"remotes"`
		} `json:"server"`
		Meta struct {
			Official struct {
				Status   Status `json:"status"`
				IsLatest *bool  `json:"isLatest"`
			} `json:"io.modelcontextprotocol.registry/official"`
		} `json:"_meta"`
	}
	// The text is valid JSON, so an error is a field of the wrong type. That
	// field stays empty, and the rest is read.
	_ = json.Unmarshal(raw, &wire)

	server, official := wire.Server, wire.Meta.Official
	if server.Name == "" {
		return Entry{}, fmt.Errorf("an entry has no server.name: %s", plain.Cut(plain.Line(string(raw)), 80))
	}
	if official.IsLatest != nil && !*official.IsLatest {
		return Entry{}, errOldVersion
	}
	if official.Status != Deprecated && official.Status != Deleted {
		official.Status = Active
	}
	return Entry{
		Name: server.Name, Title: server.Title, Description: server.Description, Version: server.Version,
		Website: server.WebsiteURL, Repository: server.Repository.URL,
		Status: official.Status, Endpoints: endpoints(server.Remotes), Packages: server.Packages,
	}, nil
}

// endpoints puts first what is likeliest to list its tools to a stranger.
func endpoints(remotes []remote) []string {
	slices.SortStableFunc(remotes, func(a, b remote) int { return a.obstacles() - b.obstacles() })
	var addresses []string
	for _, r := range remotes {
		if address, ok := r.address(); ok {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func (r remote) obstacles() int {
	count := 0
	if r.Type == "sse" {
		count = 1
	}
	for _, header := range r.Headers {
		if header.IsRequired {
			return count + 2
		}
	}
	return count
}

var placeholder = regexp.MustCompile(`\{[^{}]*\}`)

// address fills placeholders from the entry's own values, never from a secret.
func (r remote) address() (string, bool) {
	const longest = 4096
	if r.Type != "streamable-http" && r.Type != "sse" || r.URL == "" || len(r.URL) > longest {
		return "", false
	}
	address := placeholder.ReplaceAllStringFunc(r.URL, func(match string) string {
		variable := r.Variables[match[1:len(match)-1]]
		if value := cmp.Or(variable.Value, variable.Default); value != "" && len(value) <= longest && !variable.IsSecret {
			return value
		}
		return match
	})
	return address, !strings.ContainsAny(address, "{}")
}
