package pages

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/report"
	"github.com/toolscore/toolscore/web/ui"
)

const (
	maxCompared = 4
	maxOffered  = 8
)

type compareView struct {
	servers []serverView
	// problems say why a server that was asked for is not there.
	problems []string
	// words were searched for, and offers are the servers that they found.
	words  string
	offers []search.Server
}

func (s *site) compareServers(w http.ResponseWriter, r *http.Request) error {
	v := compareView{words: plain.Line(r.URL.Query().Get("q"))}
	var names []string
	for _, name := range r.URL.Query()["server"] {
		if name = strings.TrimSpace(name); name == "" || slices.Contains(names, name) {
			continue
		}
		if len(names) == maxCompared {
			v.problems = append(v.problems, "Four servers fit side by side, so these are the first four.")
			break
		}
		names = append(names, name)
	}
	for _, name := range names {
		server, err := s.Server(r.Context(), name)
		if errors.Is(err, lookup.ErrNotFound) || errors.Is(err, lookup.ErrGone) {
			v.problems = append(v.problems, "No server is listed as "+plain.Cut(plain.Line(name), 100)+".")
			continue
		}
		if err != nil {
			return err
		}
		view, err := s.viewOf(r, server)
		if err != nil {
			return err
		}
		v.servers = append(v.servers, view)
	}
	if v.words != "" {
		found, err := s.Search.Servers(r.Context(), search.Query{Text: v.words, Limit: maxOffered})
		if err != nil {
			return err
		}
		v.offers = slices.DeleteFunc(found.Items, func(server search.Server) bool { return slices.Contains(names, server.Name) })
	}
	return s.render(w, r, http.StatusOK, ui.Page{Title: "Compare servers", Section: "/servers", NoIndex: r.URL.RawQuery != ""}, comparePage(v))
}

// toggled is this page with the server called name added, or taken away.
func (v compareView) toggled(name string) string {
	var names []string
	for _, server := range v.servers {
		if server.name != name {
			names = append(names, server.name)
		}
	}
	if len(names) == len(v.servers) {
		names = append(names, name)
	}
	return "/compare?" + url.Values{"server": names}.Encode()
}

// scoreRow is one score of each server, nil where a server has none.
type scoreRow struct {
	label  string
	scores []*scorer.Score
}

// leads reports whether the score at i is the highest, and some other is lower.
func (row scoreRow) leads(i int) bool {
	scored := slices.DeleteFunc(slices.Clone(row.scores), func(s *scorer.Score) bool { return s == nil })
	order := func(a, b *scorer.Score) int { return cmp.Compare(*a, *b) }
	return row.scores[i] != nil && *row.scores[i] == *slices.MaxFunc(scored, order) && *row.scores[i] > *slices.MinFunc(scored, order)
}

func (v compareView) row(label string, score func(*scorer.Report) scorer.Score) scoreRow {
	row := scoreRow{label, make([]*scorer.Score, len(v.servers))}
	for i, server := range v.servers {
		if server.card != nil && server.card.ServerScore != nil {
			row.scores[i] = new(score(server.card.Report))
		}
	}
	return row
}

func (v compareView) qualityRows() []scoreRow {
	rows := []scoreRow{
		v.row("Description quality", func(r *scorer.Report) scorer.Score { return r.ServerScore.DescriptionQualityScore }),
		v.row("Mean tool", func(r *scorer.Report) scorer.Score { return r.ServerScore.MeanTDQS }),
		v.row("Weakest tool", func(r *scorer.Report) scorer.Score { return r.ServerScore.MinTDQS }),
	}
	for _, d := range scorer.Dimensions() {
		rows = append(rows, v.row(d.Label(), func(r *scorer.Report) scorer.Score {
			means := report.Means(r.Tools)
			return *means.At(d)
		}))
	}
	return rows
}

func (v compareView) coherenceRows() []scoreRow {
	rows := []scoreRow{v.row("Coherence", func(r *scorer.Report) scorer.Score { return r.ServerScore.CoherenceScore })}
	for _, a := range scorer.Aspects() {
		rows = append(rows, v.row(a.Label(), func(r *scorer.Report) scorer.Score {
			return scorer.Score(10 * r.ServerScore.CoherenceJustifications.At(a).Score)
		}))
	}
	return rows
}

func (v serverView) flagCount() (n int) {
	for i := range v.card.Tools {
		n += len(v.card.Tools[i].Flags())
	}
	return n
}
