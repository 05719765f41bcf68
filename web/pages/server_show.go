package pages

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/report"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

const (
	toolsPerPage = 50
	chartPoints  = 30
	trendPoints  = 12
	rulesShown   = 5
)

// scorecardView is a listing's main page.
type scorecardView struct {
	serverView
	checkView
	// weakestFirst has every tool, and shown those on this page of the heat map.
	weakestFirst, shown []report.Tool
	window              ui.Window
	query               ui.Query
	flags               []flagGroup
	history             []scorecard.Entry
	synced              db.SyncedEntry
	// rank places the score in this registry. It is empty if it has no place.
	rank          string
	badge         snippet
	ruleSummaries map[string]string
}

func (s *site) showServer(w http.ResponseWriter, r *http.Request) error {
	return s.renderScorecard(w, r, nil)
}

// renderScorecard shows the page, with the reason why a recheck was refused if one was.
func (s *site) renderScorecard(w http.ResponseWriter, r *http.Request, refusal error) error {
	base, err := s.serverView(r)
	if err != nil {
		return err
	}
	v := scorecardView{serverView: base, query: queryOf(r, "q", "flag", "sort", "page")}
	v.query.Path = link.Server(v.name)
	if v.checkView, err = s.checkView(r, base); err != nil {
		return err
	}
	if v.Listing.Origin == db.OriginSync {
		if v.synced, err = s.DB.GetSyncedEntry(r.Context(), v.Listing.ID); err != nil && !errors.Is(err, db.ErrNotFound) {
			return err
		}
	}
	if v.card != nil {
		if err := s.fillScorecard(r, &v); err != nil {
			return err
		}
	}

	page, code := v.page(""), http.StatusOK
	page.Title, page.Description, page.URL, page.Refresh = v.title(), v.summary(), v.query.Path, v.refresh
	if refusal != nil {
		v.refusal, code = s.refuse(w, r, refusal)
	}
	return s.render(w, r, code, page, scorecardPage(v))
}

func (s *site) fillScorecard(r *http.Request, v *scorecardView) error {
	history, err := s.Lookup.History(r.Context(), v.Server, "", chartPoints)
	if err != nil {
		return err
	}
	v.history, v.ruleSummaries = history.Entries, s.ruleSummaries
	v.badge = badgeView{subject: link.Server(v.name), baseURL: s.BaseURL}.snippets()[0]
	if v.rank, err = s.rankOf(r.Context(), v.Server); err != nil {
		return err
	}
	answers, err := s.answers(r, v.serverView)
	if err != nil {
		return err
	}
	v.weakestFirst = v.tools()
	v.flags = flagGroups(v.card, v.weakestFirst, answers)
	report.Sort(v.weakestFirst, "")

	v.shown = matching(v.weakestFirst, v.query.Values.Get("q"), scorer.Flag(v.query.Values.Get("flag")))
	report.Sort(v.shown, v.query.Values.Get("sort"))
	v.shown, v.window = ui.Paginate(v.shown, v.query, toolsPerPage)
	return nil
}

// matching returns the tools whose name has every word, and that have flag if one is given.
func matching(tools []report.Tool, words string, flag scorer.Flag) []report.Tool {
	wanted := strings.Fields(strings.ToLower(words[:min(len(words), 200)]))
	return slices.DeleteFunc(slices.Clone(tools), func(tool report.Tool) bool {
		if flag != "" && (tool.Report == nil || !slices.Contains(tool.Report.Flags, flag) && !slices.Contains(tool.Report.ServerFlags, flag)) {
			return true
		}
		return slices.ContainsFunc(wanted, func(word string) bool {
			return !strings.Contains(strings.ToLower(tool.Definition.Name), word)
		})
	})
}

// summary is the page's description for search engines and link previews.
func (v scorecardView) summary() string {
	if v.Score == nil {
		return "Not scored yet. " + v.Source.StatusDetail
	}
	return fmt.Sprintf("Tier %s, %s out of 5, for how well this MCP server describes its %s. %s",
		v.Score.Tier(), v.Score, ui.Count(v.card.ToolCount, "tool"), v.Listing.Description)
}

// lastChange is the latest entry in which the server itself changed something.
func (v scorecardView) lastChange() *scorecard.Entry {
	if i := slices.IndexFunc(v.history, func(e scorecard.Entry) bool { return hasDiff(e) && e.Cause != scorecard.FirstSeen }); i >= 0 {
		return &v.history[i]
	}
	return nil
}

func (s *site) toScorecard(w http.ResponseWriter, r *http.Request) error {
	name, _ := service.Target(r)
	return redirect(w, r, link.Server(name))
}

// rankOf places a server's score among the registry's, if it has a place.
func (s *site) rankOf(ctx context.Context, server *lookup.Server) (string, error) {
	if server.Score == nil || !server.Listing.Ranked() {
		return "", nil
	}
	figures, err := s.Search.Figures(ctx)
	if err != nil {
		return "", err
	}
	percent, ok := figures.Percentile(*server.Score)
	if !ok {
		return "", nil
	}
	return fmt.Sprintf("Higher than %d%% of %s here", percent, ui.Count(figures.Ranked-1, "other server")), nil
}
