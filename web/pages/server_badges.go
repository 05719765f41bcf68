package pages

import (
	"fmt"
	"html"
	"net/http"
	"net/url"

	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/web/ui"
)

// badgeView is a badge, of a server or of one tool, and the ways to embed it.
type badgeView struct {
	serverView
	// subject is the path of the page that the badge is for, and tool its
	// address if that is a tool's.
	subject, tool string
	baseURL       string
	query         ui.Query
}

func (s *site) showBadges(w http.ResponseWriter, r *http.Request) error {
	base, err := s.serverView(r)
	if err != nil {
		return err
	}
	v := badgeView{serverView: base, subject: link.Server(base.name), baseURL: s.BaseURL, query: queryOf(r, "tool", "style")}
	if address := v.query.Values.Get("tool"); address != "" {
		if v.card == nil || v.card.Tool(address) == nil {
			return fmt.Errorf("tool %s of %s: %w", address, v.name, lookup.ErrNotFound)
		}
		v.tool = v.card.Tool(address).Address
		v.subject = link.Tool(v.name, v.tool)
	}
	return s.render(w, r, http.StatusOK, v.page("Badge"), badgesPage(v))
}

func (v badgeView) square() bool { return v.query.Values.Get("style") == "flat-square" }

func (v badgeView) image(square bool) string {
	if square {
		return v.subject + "/badge.svg?style=flat-square"
	}
	return v.subject + "/badge.svg"
}

type snippet struct{ label, text string }

func (v badgeView) snippets() []snippet {
	const alt = "Tool description score"
	image, target := v.baseURL+v.image(v.square()), v.baseURL+v.subject
	return []snippet{
		{"Markdown", fmt.Sprintf("[![%s](%s)](%s)", alt, image, target)},
		{"HTML", fmt.Sprintf(`<a href="%s"><img src="%s" alt="%s"></a>`, html.EscapeString(target), html.EscapeString(image), alt)},
		{"reStructuredText", fmt.Sprintf(".. image:: %s\n   :target: %s\n   :alt: %s", image, target, alt)},
		{"Through shields.io, for its other styles", "https://img.shields.io/endpoint?url=" + url.QueryEscape(target+"/badge.json")},
	}
}
