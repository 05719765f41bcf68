// Package feed serves the Atom feeds of changes. It is the application's own, not
// an API for other programs.
package feed

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/gorilla/feeds"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/web/service"
)

const (
	maxEntries = 50
	// reach is how many of the registry's last events are searched for its entries.
	reach = 20_000
)

type handlers struct{ *service.Services }

// Mount adds the feeds to router.
func Mount(router chi.Router, services *service.Services) {
	h := handlers{services}
	router.Get("/feed.atom", h.serve(h.ofRegistry))
	router.Get(service.ServerRoute+"/feed.atom", h.serve(h.ofServer))
}

// content is a feed before it is written.
type content struct {
	title, page, self string
	// since is when a feed with no events last changed.
	since  time.Time
	events []db.RecentEventsRow
}

func (h handlers) ofRegistry(r *http.Request) (content, error) {
	events, err := h.DB.RecentEvents(r.Context(), reach, maxEntries)
	return content{"toolscore: changes in the registry", "/", "/feed.atom", time.Unix(0, 0), events}, err
}

func (h handlers) ofServer(r *http.Request) (content, error) {
	name, _ := service.Target(r)
	server, err := h.Server(r.Context(), name)
	if err != nil {
		return content{}, err
	}
	c := content{title: "toolscore: changes to " + name, page: link.Server(name), self: link.Feed(name), since: server.Listing.CreatedAt}
	rows, err := h.DB.ListingEvents(r.Context(), server.Listing.ID, maxEntries)
	for _, row := range rows {
		c.events = append(c.events, db.RecentEventsRow{Event: row, Name: name})
	}
	return c, err
}

func (h handlers) serve(load func(*http.Request) (content, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c, err := load(r)
		var body []byte
		if err == nil {
			body, err = h.atom(c)
		}
		if err != nil {
			h.Fail(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "application/atom+xml; charset=utf-8")
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		service.Send(w, r, service.ETag(body), body)
	}
}

func (h handlers) atom(c content) ([]byte, error) {
	// The library's feed has room for only one link.
	doc := struct {
		XMLName xml.Name `xml:"feed"`
		Links   []feeds.AtomLink
		feeds.AtomFeed
	}{
		Links: []feeds.AtomLink{{Href: h.BaseURL + c.page, Rel: "alternate"}, {Href: h.BaseURL + c.self, Rel: "self"}},
		AtomFeed: feeds.AtomFeed{
			Xmlns: "http://www.w3.org/2005/Atom", Title: c.title, Id: h.BaseURL + c.self,
			Author: &feeds.AtomAuthor{AtomPerson: feeds.AtomPerson{Name: "toolscore", Uri: h.BaseURL}},
		},
	}
	updated := c.since
	for _, row := range c.events {
		e, err := event.FromRow(row.Event, row.Name)
		if err != nil {
			return nil, err
		}
		if e.At.After(updated) {
			updated = e.At
		}
		doc.Entries = append(doc.Entries, &feeds.AtomEntry{
			Id:    fmt.Sprintf("%s%s#%d", h.BaseURL, link.Feed(e.Server), e.Sequence),
			Title: title(e), Updated: e.At.Format(time.RFC3339),
			Links:   []feeds.AtomLink{{Href: h.BaseURL + page(e), Rel: "alternate"}},
			Content: &feeds.AtomContent{Type: "html", Content: body(e)},
		})
	}
	doc.Updated = updated.UTC().Format(time.RFC3339)
	text, err := xml.MarshalIndent(doc, "", "  ")
	return append([]byte(xml.Header), text...), err
}
