package service

import (
	"net/http"
	"net/url"
)

// The patterns that [Target] reads. Add to their ends, as in ServerRoute + "/history".
const (
	ServerRoute = "/servers/{namespace}/{name}"
	ToolRoute   = ServerRoute + "/tools/{tool}"
)

// Target returns the server's name and the tool's address, which is empty on a
// server's route.
func Target(r *http.Request) (server, tool string) {
	return Param(r, "namespace") + "/" + Param(r, "name"), Param(r, "tool")
}

// Param returns a segment of the path, decoded. The router matches the escaped
// path, so that a tool's name may hold a slash.
func Param(r *http.Request, name string) string {
	segment := r.PathValue(name)
	if decoded, err := url.PathUnescape(segment); err == nil {
		return decoded
	}
	return segment
}
