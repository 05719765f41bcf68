package pages

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/report"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

// serverView is what all the pages of one listing share.
type serverView struct {
	*lookup.Server
	name string
	// card and lint are nil until there is a scorecard.
	card *scorecard.Card
	lint *lint.Report
}

// server finds the listing that a path under [serverRoute] names.
func (s *site) server(r *http.Request) (*lookup.Server, error) {
	name, _ := service.Target(r)
	return s.Server(r.Context(), name)
}

func (s *site) serverView(r *http.Request) (serverView, error) {
	server, err := s.server(r)
	if err != nil {
		return serverView{}, err
	}
	return s.viewOf(r, server)
}

func (s *site) viewOf(r *http.Request, server *lookup.Server) (v serverView, err error) {
	v = serverView{Server: server, name: server.Listing.Name}
	if v.card, err = s.Lookup.Current(r.Context(), server); v.card != nil {
		v.lint = v.card.Lint(server.Source)
	}
	return v, err
}

func (v serverView) title() string {
	return cmp.Or(v.Listing.Title, v.Source.ServerTitle, shortName(v.name))
}

// shortName is a listing's name without its namespace.
func shortName(name string) string {
	_, short, _ := strings.Cut(name, "/")
	return short
}

// page describes the listing's page about subject.
func (v serverView) page(subject string) ui.Page {
	return ui.Page{
		Title: subject + " · " + v.title(), Description: v.Listing.Description, Section: "/servers", Feed: link.Feed(v.name),
		// Anyone can submit a URL, so one that has never answered earns no place in a search engine.
		NoIndex: v.Source.URL != nil && !v.Source.Answered || !v.Listing.Ranked(),
	}
}

func (v serverView) tabs() []ui.Link {
	return []ui.Link{
		{Label: "Scorecard", Path: link.Server(v.name)},
		{Label: "Findings", Path: link.Findings(v.name)},
		{Label: "History", Path: link.History(v.name)},
		{Label: "Badge", Path: link.Badges(v.name)},
	}
}

// tools follows the order of the card's.
func (v serverView) tools() []report.Tool {
	if v.card == nil {
		return nil
	}
	tools := make([]report.Tool, len(v.card.Tools))
	for i, tool := range v.card.Tools {
		tools[i] = report.Tool{Definition: tool.Definition, Report: tool.Report, Path: link.Tool(v.name, tool.Address)}
	}
	return tools
}

func statusTone(s status.Status) ui.Tone {
	switch {
	case s.Up():
		return ui.Good
	case s.Down():
		return ui.Bad
	case s == status.RateLimited:
		return ui.Warn
	default:
		return ui.Neutral
	}
}

// queryOf keeps the given keys of a request's query, for links to its variants.
func queryOf(r *http.Request, keys ...string) ui.Query {
	all, kept := r.URL.Query(), url.Values{}
	for _, key := range keys {
		kept.Set(key, strings.TrimSpace(all.Get(key)))
	}
	return ui.Query{Path: r.URL.EscapedPath(), Values: kept}
}

// webAddress returns how to show a link that a stranger gave, and false unless
// it is an http or https URL.
func webAddress(raw string) (string, bool) {
	u, err := url.Parse(raw)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", false
	}
	return u.Host + strings.TrimSuffix(u.EscapedPath(), "/"), true
}
