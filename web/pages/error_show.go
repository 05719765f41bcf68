package pages

import (
	"net/http"
	"path"

	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

// errorView is a failed request, with the ways to go on from it.
type errorView struct {
	code           int
	title, message string
	// guess is what to search for, if searching may help.
	guess string
	// next is the nearest page that may still be of use.
	next ui.Link
}

func (s *site) showNotFound(http.ResponseWriter, *http.Request) error {
	return service.Errorf(http.StatusNotFound, "there is no page at this address")
}

func (s *site) showError(w http.ResponseWriter, r *http.Request, e *service.Error) {
	v := errorView{code: e.Status, title: "That did not work", message: e.Detail}
	server, tool := service.Target(r)
	switch e.Status {
	case http.StatusNotFound:
		v.title = "Not found"
		if tool != "" {
			v.message = "The registry knows of no tool " + ui.ToolName(tool) + " on " + plain.Cut(server, 200)
			v.next = ui.Link{Label: "See the tools that this server lists", Path: link.Server(server) + "#tools"}
		} else if r.URL.Path == "/servers/"+server {
			v.message = "No server is listed as " + plain.Cut(server, 200)
		}
		// Other paths may end in a secret, which a search would carry into its address.
		if tool != "" || r.URL.Path == "/servers/"+server || path.Dir(r.URL.Path) == "/" || path.Dir(r.URL.Path) == "/servers" {
			v.guess = plain.Cut(plain.Line(path.Base(r.URL.Path)), 100)
		}
	case http.StatusGone:
		v.title = "No longer listed"
		if server != "/" && r.Method != http.MethodPost {
			v.message = server + " was withdrawn from the registry"
			v.next = ui.Link{Label: "Own this server?", Path: link.Server(server) + "/owner"}
		}
	case http.StatusTooManyRequests:
		v.title = "Too many requests"
	case http.StatusInternalServerError, http.StatusServiceUnavailable:
		v.title = "Something went wrong"
	}
	if s.render(w, r, e.Status, ui.Page{Title: v.title, Private: true}, errorPage(v)) != nil {
		http.Error(w, e.Detail, e.Status)
	}
}
