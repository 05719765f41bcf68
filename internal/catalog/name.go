package catalog

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// The namespaces that the registry fills by itself.
const (
	namespaceURL      = "url/"
	namespaceImported = "imported/"
	namespaceUploads  = "uploads/"
	namespaceSelf     = "toolscore/"
	// SelfName is the listing of the registry's own MCP server.
	SelfName = namespaceSelf + "registry"
)

const (
	maxSlug       = 80
	maxNameLength = 200
)

// isOurs reports whether name is, or could pass for, one in those namespaces.
func isOurs(name string) bool {
	namespace, _, _ := strings.Cut(strings.ToLower(name), "/")
	return slices.Contains([]string{namespaceURL, namespaceImported, namespaceUploads, namespaceSelf}, namespace+"/")
}

// namesForURL returns a readable name for an endpoint, then ones with a hash
// for when that is taken.
func namesForURL(u *url.URL) []string {
	name := namespaceURL + slug(strings.ToLower(u.Host+u.Path))
	sum := sha256.Sum256([]byte(u.String()))
	return []string{name, fmt.Sprintf("%s-%x", name, sum[:3]), fmt.Sprintf("%s-%x", name, sum[:12])}
}

// ImportedName is the listing for a file or folder called base. A name that
// had to lose letters gets a hash, so that two files never share a listing.
func ImportedName(base string) string {
	name := slug(base)
	if name != strings.ReplaceAll(base, " ", "-") {
		sum := sha256.Sum256([]byte(base))
		name = strings.TrimPrefix(fmt.Sprintf("%s-%x", name, sum[:3]), "-")
	}
	return namespaceImported + name
}

// slug keeps the characters that the official registry allows in a name.
func slug(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && r != '.' && r != '_' && r != '-'
	})
	name := strings.Join(words, "-")
	return strings.Trim(name[:min(len(name), maxSlug)], ".-")
}
