// Package introspect asks an MCP server for its tools, and says plainly why
// when it cannot. It only lists: no tool is ever called.
//
// The package is the application's own, and its API may change.
package introspect

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/scorer"
)

// The limits on one check, beside those of package scorer on the list itself.
const (
	Timeout      = 30 * time.Second
	MaxPages     = 1000
	MaxRedirects = mcpwire.MaxRedirects
)

// maxReplyBytes leaves room for the envelope around a list of the largest size.
const maxReplyBytes = scorer.MaxListBytes + 64<<10

// The values of [Hint.Transport]. They are the official registry's names.
const (
	TransportHTTP  = "streamable-http"
	TransportSSE   = "sse"
	TransportStdio = "stdio"
)

// Target is a server that is reached over HTTP.
type Target struct {
	URL string
	// Header goes to the URL's own origin, and never follows a redirect away.
	Header http.Header
	// Hint is tried first. It may be empty.
	Hint Hint
}

// Command starts a stdio server. Its Env adds to this process's environment.
type Command = mcpwire.Command

// Hint is how a server was reached. Giving it to the next check saves probing.
type Hint struct {
	Transport string
	// Protocol is the version agreed, as in "2025-11-25".
	Protocol string
}

// Result is a server's whole tool list. Its text is the server's own, unchecked.
type Result struct {
	// Tools holds each entry as it was sent. It is valid JSON, but need not be
	// an object.
	Tools []json.RawMessage

	ServerName, ServerTitle, ServerVersion string
	Instructions                           string

	Hint Hint
	// Pages counts the pages that held the list, without repeats.
	Pages int
	// CacheScope is "private" if any page said so, else "public" or empty.
	CacheScope string
	Notes      []Note
}

// Note records something odd that did not stop the check.
type Note struct {
	Code string `json:"code"`
	// Message is safe to publish.
	Message string `json:"message"`
}

// The values of [Note.Code].
const (
	NoteCursorStuck       = "cursor-stuck"
	NoteEmptyCursor       = "empty-cursor"
	NotePagesOverlap      = "pages-overlap"
	NoteNoToolsCapability = "no-tools-capability"
	NoteLegacySSE         = "legacy-sse"
	NoteSilentDiscover    = "silent-discover"
	NoteStdoutNoise       = "stdout-noise"
	NoteRedirected        = "redirected"
)

// note adds a note, once for each code.
func (r *Result) note(code, message string) {
	if !slices.ContainsFunc(r.Notes, func(n Note) bool { return n.Code == code }) {
		r.Notes = append(r.Notes, Note{code, message})
	}
}
