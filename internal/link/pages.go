package link

import "net/url"

// Findings lists a listing's lint findings.
func Findings(name string) string { return Server(name) + "/findings" }

// Badges has the snippets that embed a listing's badge.
func Badges(name string) string { return Server(name) + "/badges" }

// Rule explains a lint rule.
func Rule(id string) string { return "/rules/" + url.PathEscape(id) }

// Playground opens a listing's tools for editing, or only the one at address.
func Playground(name, address string) string {
	query := url.Values{"server": {name}}
	if address != "" {
		query.Set("tool", address)
	}
	return "/playground?" + query.Encode()
}
