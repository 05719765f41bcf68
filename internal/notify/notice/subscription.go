package notice

import (
	"time"

	"github.com/toolscore/toolscore/internal/link"
)

// Target is what a subscription watches: a server, one of its tools, or a
// namespace.
type Target struct {
	Server    string `json:"server,omitempty" doc:"The server's name."`
	Tool      string `json:"tool,omitempty" doc:"The address of the one tool that is watched."`
	Namespace string `json:"namespace,omitempty" doc:"The namespace whose servers are all watched."`
}

// String names the target in the middle of a sentence.
func (t Target) String() string {
	switch {
	case t.Namespace != "":
		return "every server under " + t.Namespace + "/"
	case t.Tool != "":
		return "the tool " + t.Tool + " of " + t.Server
	default:
		return t.Server
	}
}

// Path is the target's page.
func (t Target) Path() string {
	switch {
	case t.Namespace != "":
		return "/servers"
	case t.Tool != "":
		return link.Tool(t.Server, t.Tool)
	default:
		return link.Server(t.Server)
	}
}

// ForConfirming returns the one message that an unconfirmed destination gets.
func ForConfirming(t Target, at time.Time, baseURL, confirmURL string) Notice {
	// Anyone can name a tool, and could so write to any address.
	about := t.String()
	if t.Tool != "" {
		about = "one tool of " + t.Server
	}
	n := t.notice(at, baseURL, "Confirm your subscription to "+about)
	n.Type, n.Data.ConfirmURL = Confirm, confirmURL
	n.Data.Detail = "Someone asked the registry to send notices here. If it was not you, do nothing: the request expires by itself."
	return n
}

// ForTesting returns the message that a subscriber asks for to try a destination.
func ForTesting(t Target, at time.Time, baseURL string) Notice {
	n := t.notice(at, baseURL, "A test of your subscription to "+t.String())
	n.Type, n.Data.Detail = Test, "Notices reach you here. Nothing has changed."
	return n
}

func (t Target) notice(at time.Time, baseURL, summary string) Notice {
	return Notice{Timestamp: at.UTC(), Data: Data{
		Server: t.Server, Tool: t.Tool, Namespace: t.Namespace, Summary: summary, URL: baseURL + t.Path(),
	}}
}
