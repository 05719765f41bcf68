package proof

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Method is a way to prove ownership. The values are part of the public API.
type Method string

// The methods.
const (
	WellKnown  Method = "well_known"
	DNS        Method = "dns"
	Repository Method = "repository"
)

const (
	// File is where a proof goes, under a site's root or a repository's.
	File      = ".well-known/toolscore.txt"
	dnsPrefix = "_toolscore."
)

// Place is somewhere that only an owner can publish a challenge.
type Place struct {
	Method Method
	// Location is the address of the file, the name of the TXT record, or the
	// address of the repository.
	Location string
	// files are the addresses that may serve the file.
	files []string
}

// ForEndpoint returns the places that prove control of an endpoint. A parent
// domain is not among them: on shared hosting it is someone else's.
func ForEndpoint(endpoint string) []Place {
	u, err := url.Parse(endpoint)
	if err != nil || u.Host == "" {
		return nil
	}
	file := u.Scheme + "://" + u.Host + "/" + File
	places := []Place{{Method: WellKnown, Location: file, files: []string{file}}}
	if _, err := netip.ParseAddr(u.Hostname()); err != nil {
		places = append(places, Place{Method: DNS, Location: dnsPrefix + strings.TrimSuffix(u.Hostname(), ".")})
	}
	return places
}

// ForRepository returns the place that proves control of a repository, if the
// address names one. Only its default branch counts: forges also serve forks'
// commits and pull requests, which anyone can make.
func ForRepository(repository string) []Place {
	u, err := url.Parse(repository)
	if err != nil || u.Host == "" || u.User != nil || u.Scheme != "https" && u.Scheme != "http" {
		return nil
	}
	path, _, _ := strings.Cut(u.Path, "/-/")
	parts := strings.Split(strings.Trim(path, "/"), "/")
	host := strings.TrimPrefix(strings.ToLower(u.Host), "www.")
	if len(parts) < 2 || slices.ContainsFunc(parts, func(part string) bool { return strings.Trim(part, ".") == "" }) {
		return nil
	}
	for i, part := range parts {
		parts[i] = url.PathEscape(part)
	}
	short := strings.TrimSuffix(parts[0]+"/"+parts[1], ".git")
	// Only GitLab nests groups; elsewhere the rest is a branch and a folder.
	nested := strings.TrimSuffix(strings.Join(parts, "/"), ".git")
	origin := u.Scheme + "://" + u.Host

	place := Place{Method: Repository, Location: origin + "/" + short}
	gitLab := origin + "/api/v4/projects/" + strings.ReplaceAll(nested, "/", "%2F") + "/repository/files/" + url.PathEscape(File) + "/raw?ref=HEAD"
	gitea := origin + "/api/v1/repos/" + short + "/raw/" + File
	switch host {
	case "github.com":
		place.files = []string{"https://raw.githubusercontent.com/" + short + "/HEAD/" + File}
	case "bitbucket.org":
		place.files = []string{"https://bitbucket.org/" + short + "/raw/HEAD/" + File}
	case "codeberg.org":
		place.files = []string{gitea}
	case "gitlab.com":
		place.Location, place.files = origin+"/"+nested, []string{gitLab}
	default:
		place.Location, place.files = origin+"/"+nested, []string{gitLab, gitea}
	}
	return []Place{place}
}
