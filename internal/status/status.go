// Package status names the states that a listed server can be in.
package status

// Status is the outcome of a server's latest check. The values are part of the
// public API.
type Status string

// The states of a server.
const (
	Pending      Status = "pending"
	OK           Status = "ok"
	AuthRequired Status = "auth_required"
	RateLimited  Status = "rate_limited"
	Unreachable  Status = "unreachable"
	NotMCP       Status = "not_mcp"
	Invalid      Status = "invalid"
	TooLarge     Status = "too_large"
	NoEndpoint   Status = "no_endpoint"
	Uploaded     Status = "uploaded"
)

// All lists every status.
func All() []Status {
	return []Status{Pending, OK, AuthRequired, RateLimited, Unreachable, NotMCP, Invalid, TooLarge, NoEndpoint, Uploaded}
}

// Up reports whether a check that ended in s found a working server. Asking
// for sign-in is what a working private server does.
func (s Status) Up() bool { return s == OK || s == AuthRequired }

// Down reports whether a check that ended in s counts against uptime. Being
// told to slow down says nothing either way.
func (s Status) Down() bool {
	return s == Unreachable || s == NotMCP || s == Invalid || s == TooLarge
}

// Label returns a short name for people.
func (s Status) Label() string {
	switch s {
	case Pending:
		return "Checking"
	case OK:
		return "Online"
	case AuthRequired:
		return "Needs sign-in"
	case RateLimited:
		return "Rate limited"
	case Unreachable:
		return "Unreachable"
	case NotMCP:
		return "Not an MCP server"
	case Invalid:
		return "Invalid reply"
	case TooLarge:
		return "Too large"
	case NoEndpoint:
		return "No endpoint"
	case Uploaded:
		return "Uploaded"
	default:
		return string(s)
	}
}
