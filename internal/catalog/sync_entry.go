package catalog

import (
	"crypto/sha256"
	"fmt"
	"regexp"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog/upstream"
	"github.com/toolscore/toolscore/internal/endpoint"
)

const maxPackages = 10

// syncedName is the official registry's rule, less the segments of dots alone.
var syncedName = regexp.MustCompile(`^\.*[A-Za-z0-9-][A-Za-z0-9.-]*/\.*[A-Za-z0-9_-][A-Za-z0-9._-]*$`)

// entry is another registry's entry, made fit to store.
type entry struct {
	db.SyncedEntry
	name, repository string
}

// readEntries returns the usable entries of a page, and what is wrong with the rest.
func readEntries(page *upstream.Page) (entries []entry, skipped []error) {
	skipped = page.Skipped
	for _, listed := range page.Entries {
		switch {
		case len(listed.Name) > maxNameLength || !syncedName.MatchString(listed.Name):
			skipped = append(skipped, fmt.Errorf("%q is not a server's name", clip(listed.Name, maxNameLength)))
		case isOurs(listed.Name):
			skipped = append(skipped, fmt.Errorf("%s is in a namespace of this registry's own", listed.Name))
		default:
			entries = append(entries, readEntry(listed))
		}
	}
	return entries, skipped
}

func readEntry(listed upstream.Entry) entry {
	e := entry{name: listed.Name, SyncedEntry: db.SyncedEntry{
		State:       string(listed.Status),
		Endpoint:    usableEndpoint(listed.Endpoints),
		Title:       clip(listed.Title, MaxTitle),
		Description: clip(listed.Description, MaxDescription),
		Version:     clip(listed.Version, MaxTitle),
		Packages:    []string{},
	}}
	// A link that is not safe to show is left out.
	e.WebsiteURL, _ = cleanLink(listed.Website)
	e.repository, _ = cleanLink(listed.Repository)
	for _, p := range listed.Packages[:min(len(listed.Packages), maxPackages)] {
		e.Packages = append(e.Packages, clip(p.Type+" "+p.Identifier, MaxDescription))
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q",
		[]string{e.State, e.Endpoint, e.Title, e.Description, e.Version, e.WebsiteURL, e.repository}, e.Packages))
	e.Digest = digest[:]
	return e
}

// usableEndpoint leaves private addresses to the crawler's guard, whose
// settings this process may not have.
func usableEndpoint(candidates []string) string {
	for _, candidate := range candidates {
		if u, err := endpoint.Normalize(candidate); err == nil {
			return u.String()
		}
	}
	return ""
}
