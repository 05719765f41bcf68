package web

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/web/service"
)

const (
	sitemapSize = 10_000
	// maxSitemaps is the protocol's limit for an index.
	maxSitemaps = 50_000
)

func (s *site) serveRobots(w http.ResponseWriter, r *http.Request) {
	// The addresses that are left out multiply without end.
	body := fmt.Appendf(nil, `User-agent: *
Allow: /api/v1/docs
Disallow: /api/
Disallow: /compare?
Disallow: /playground?
Disallow: /servers?
Disallow: /tools?
Disallow: /servers/*/changes?

Sitemap: %s/sitemap.xml
`, s.BaseURL)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	service.Send(w, r, service.ETag(body), body)
}

// sitemap is a list of pages, or an index of such lists.
type sitemap struct {
	XMLName xml.Name
	Pages   []location `xml:"url"`
	Lists   []location `xml:"sitemap"`
}

type location struct {
	URL     string `xml:"loc"`
	Changed string `xml:"lastmod,omitempty"`
}

func (s *site) serveSitemap(w http.ResponseWriter, r *http.Request) {
	m, err := s.sitemap(r)
	var body []byte
	if err == nil {
		m.XMLName.Space = "http://www.sitemaps.org/schemas/sitemap/0.9"
		body, err = xml.Marshal(m)
	}
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "application/xml; charset=utf-8")
	service.Send(w, r, service.ETag(body), append([]byte(xml.Header), body...))
}

func (s *site) sitemap(r *http.Request) (m sitemap, err error) {
	figures, err := s.Search.Figures(r.Context())
	if err != nil {
		return m, err
	}
	asked, page := r.URL.Query().Get("page"), 0
	if asked == "" && figures.Ranked > sitemapSize {
		m.XMLName.Local = "sitemapindex"
		for page := range (figures.Ranked-1)/sitemapSize + 1 {
			m.Lists = append(m.Lists, location{URL: fmt.Sprintf("%s/sitemap.xml?page=%d", s.BaseURL, page)})
		}
		return m, nil
	}
	if asked != "" {
		if page, err = strconv.Atoi(asked); err != nil || page < 0 || page >= maxSitemaps {
			return m, service.Errorf(http.StatusNotFound, "the sitemap has no such page")
		}
	}

	m.XMLName.Local = "urlset"
	if page == 0 {
		for _, path := range []string{"/", "/servers", "/tools", "/playground", "/stats", "/methodology", "/rules", "/api/v1/docs"} {
			m.Pages = append(m.Pages, location{URL: s.BaseURL + path})
		}
	}
	servers, err := s.Search.Names(r.Context(), page, sitemapSize)
	for _, server := range servers {
		at := location{URL: s.BaseURL + link.Server(server.Name)}
		if server.ChangedAt != nil {
			at.Changed = server.ChangedAt.UTC().Format(time.RFC3339)
		}
		m.Pages = append(m.Pages, at)
	}
	return m, err
}
