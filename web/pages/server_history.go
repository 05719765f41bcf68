package pages

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/web/chart"
	"github.com/toolscore/toolscore/web/ui"
)

// namesPerEntry bounds the tools named in one line of a history.
const namesPerEntry = 6

func (s *site) showHistory(w http.ResponseWriter, r *http.Request) error {
	v, err := s.serverView(r)
	if err != nil {
		return err
	}
	query := queryOf(r, "cursor")
	history, err := s.Lookup.History(r.Context(), v.Server, query.Values.Get("cursor"), chartPoints)
	if err != nil {
		return err
	}
	return s.render(w, r, http.StatusOK, v.page("History"), historyPage(v, history, query))
}

// hasDiff is false for an entry that only scored the same capture again.
func hasDiff(e scorecard.Entry) bool {
	return e.PreviousCaptureID == nil || *e.PreviousCaptureID != e.CaptureID
}

func entryID(e scorecard.Entry) string { return fmt.Sprintf("entry-%d", e.ID) }

// historyPoints leads each point to its diff, or else to its line on the page at historyPath.
func historyPoints(name string, entries []scorecard.Entry, historyPath string) (points []chart.Point) {
	for _, e := range slices.Backward(entries) {
		if e.Score() == nil {
			continue
		}
		point := chart.Point{At: e.At, Score: *e.Score(), Label: entrySummary(e), Path: historyPath + "#" + entryID(e)}
		if hasDiff(e) {
			point.Path = link.Changes(name, e.PreviousCaptureID, e.CaptureID)
		}
		points = append(points, point)
	}
	return points
}

// entrySummary says in a few words what an entry did.
func entrySummary(e scorecard.Entry) string {
	if e.Cause == scorecard.FirstSeen {
		return "First seen with " + ui.Count(e.ToolCount, "tool")
	}
	c := e.Changes
	if text := countChanges(len(c.Added), len(c.Removed), len(c.Changed), c.Instructions); text != "" {
		return text
	}
	return e.Cause.Label()
}

// countChanges reads as in "2 tools added, 1 changed".
func countChanges(added, removed, changed int, instructions bool) string {
	var parts []string
	for i, n := range []int{added, removed, changed} {
		switch verb := [...]string{" added", " removed", " changed"}[i]; {
		case n > 0 && len(parts) == 0:
			parts = append(parts, ui.Count(n, "tool")+verb)
		case n > 0:
			parts = append(parts, ui.Number(n)+verb)
		}
	}
	switch {
	case instructions && len(parts) == 0:
		return "Instructions changed"
	case instructions:
		parts = append(parts, "instructions changed")
	}
	return strings.Join(parts, ", ")
}

// mostTelling picks the changes to name: breaking ones, then those that moved a score.
func mostTelling(changes []scorecard.ToolChange) []scorecard.ToolChange {
	weight := func(c scorecard.ToolChange) int {
		switch {
		case c.Breaking:
			return 2
		case c.From != nil && c.To != nil && *c.From != *c.To:
			return 1
		default:
			return 0
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(changes), func(a, b scorecard.ToolChange) int { return weight(b) - weight(a) })
	return sorted[:min(len(sorted), namesPerEntry)]
}
