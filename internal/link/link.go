// Package link builds the paths of the site, so that pages, the API and notices
// agree on them. Put the registry's base URL in front for an absolute link.
package link

import (
	"net/url"
	"strconv"
	"strings"
)

// Server is a listing's scorecard. name is its two segments.
func Server(name string) string {
	namespace, rest, _ := strings.Cut(name, "/")
	return "/servers/" + url.PathEscape(namespace) + "/" + url.PathEscape(rest)
}

// Tool is the page of the tool at address.
func Tool(name, address string) string { return Server(name) + "/tools/" + url.PathEscape(address) }

// History lists a listing's scorecards.
func History(name string) string { return Server(name) + "/history" }

// Changes is the diff between two captures. from is nil for a first capture.
func Changes(name string, from *int64, to int64) string {
	path := Server(name) + "/changes?"
	if from != nil {
		path += "from=" + strconv.FormatInt(*from, 10) + "&"
	}
	return path + "to=" + strconv.FormatInt(to, 10)
}

// Badge is a listing's SVG badge.
func Badge(name string) string { return Server(name) + "/badge.svg" }

// ToolBadge is the SVG badge of the tool at address.
func ToolBadge(name, address string) string { return Tool(name, address) + "/badge.svg" }

// Feed is a listing's Atom feed.
func Feed(name string) string { return Server(name) + "/feed.atom" }

// API is the JSON twin of a page's path.
func API(path string) string { return "/api/v1" + path }
