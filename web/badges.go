package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"

	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/badge"
	"github.com/toolscore/toolscore/web/service"
)

// grade is all that a badge shows. There are only about a hundred.
type grade struct {
	state      gradeState
	score      scorer.Score
	unverified bool
}

type gradeState int

const (
	unknown gradeState = iota
	unavailable
	unscored
	scored
)

func (g grade) badge() badge.Badge {
	switch g.state {
	case unknown:
		return badge.Unknown()
	case unavailable:
		return badge.Unavailable()
	case unscored:
		return badge.For(nil, false)
	default:
		return badge.For(&g.score, g.unverified)
	}
}

func (s *site) mountBadges(router chi.Router) {
	svg := s.serveBadge("image/svg+xml; charset=utf-8", badge.Badge.SVG)
	shields := s.serveBadge("application/json", func(b badge.Badge, _ badge.Style) []byte {
		body, _ := json.Marshal(b.Shields()) // strings and a number
		return body
	})
	for _, route := range []string{service.ServerRoute, service.ToolRoute} {
		router.Get(route+"/badge.svg", svg)
		router.Get(route+"/badge.json", shields)
	}
}

// serveBadge always answers 200, because an image proxy keeps whatever it gets.
func (s *site) serveBadge(contentType string, draw func(badge.Badge, badge.Style) []byte) http.HandlerFunc {
	type key struct {
		grade
		style badge.Style
	}
	type drawing struct {
		etag string
		body []byte
	}
	var drawings sync.Map
	kind, cached, anyone := []string{contentType}, []string{"public, max-age=300"}, []string{"*"}

	return func(w http.ResponseWriter, r *http.Request) {
		server, tool := service.Target(r)
		k := key{s.gradeOf(r.Context(), server, tool), badge.Flat}
		if r.URL.RawQuery != "" && r.URL.Query().Get("style") == string(badge.FlatSquare) {
			k.style = badge.FlatSquare
		}
		d, ok := drawings.Load(k)
		if !ok {
			body := draw(k.badge(), k.style)
			d = drawing{service.ETag(body), body}
			drawings.Store(k, d)
		}
		h := w.Header()
		h["Content-Type"], h["Cache-Control"], h["Access-Control-Allow-Origin"] = kind, cached, anyone
		if k.state == unavailable {
			h.Set("Cache-Control", "no-store")
		}
		service.Send(w, r, d.(drawing).etag, d.(drawing).body)
	}
}

func (s *site) gradeOf(ctx context.Context, server, tool string) grade {
	standing, err := s.Standing(ctx, server)
	score := standing.Score
	if err == nil && tool != "" {
		score, err = s.toolScore(ctx, standing, tool)
	}
	switch {
	case errors.Is(err, lookup.ErrNotFound), err == nil && !standing.Listed:
		return grade{state: unknown}
	case err != nil:
		s.Logger.WarnContext(ctx, "could not read a badge's score", "error", err)
		return grade{state: unavailable}
	case score == nil:
		return grade{state: unscored}
	default:
		return grade{scored, *score, standing.Unverified}
	}
}

func (s *site) toolScore(ctx context.Context, standing service.Standing, address string) (*scorer.Score, error) {
	if standing.ScorecardID == 0 {
		return nil, nil
	}
	var server lookup.Server
	server.Source.ScorecardID = &standing.ScorecardID
	card, err := s.Lookup.Current(ctx, &server)
	if err != nil {
		return nil, err
	}
	tool := card.Tool(address)
	if tool == nil {
		return nil, lookup.ErrNotFound
	}
	return tool.Score(), nil
}
