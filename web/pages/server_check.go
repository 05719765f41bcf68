package pages

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/web/chart"
	"github.com/toolscore/toolscore/web/ui"
)

const (
	uptimeDays    = 30
	volatileShown = 5
)

// checkView is how a server's checks have gone.
type checkView struct {
	uptime []chart.Day
	// rechecked is true on the page that follows "Recheck now". before is then
	// the capture that was current when it was pressed, or 0.
	rechecked bool
	before    int64
	// poll is the path to fetch again while something is under way, and refresh
	// the same for a browser without JavaScript.
	poll, refresh string
	// refusal says why a recheck was not started.
	refusal string
}

func (s *site) recheckServer(w http.ResponseWriter, r *http.Request) error {
	server, err := s.server(r)
	if err != nil {
		return err
	}
	if err = s.Limits.Recheck(r.Context(), server.Source.ID); err == nil {
		err = s.Catalog.Recheck(r.Context(), server.Source.ID)
	}
	if err != nil {
		return s.renderScorecard(w, r, err)
	}
	var before int64
	if id := server.Source.CaptureID; id != nil {
		before = *id
	}
	return redirect(w, r, fmt.Sprintf("%s?rechecked=%d", link.Server(server.Listing.Name), before))
}

func (s *site) checkView(r *http.Request, server serverView) (v checkView, err error) {
	path := link.Server(server.name)
	if v.before, err = strconv.ParseInt(r.URL.Query().Get("rechecked"), 10, 64); err == nil && server.Source.URL != nil {
		v.rechecked, path = true, fmt.Sprintf("%s?rechecked=%d", path, v.before)
	}
	checking := server.Source.Status == status.Pending || v.rechecked && server.Checking
	if checking || server.Scoring() {
		v.poll = path
	}
	// A judge may take hours, and a page that is being read must not keep reloading.
	if checking || server.card == nil && server.Scoring() {
		v.refresh = path
	}
	if server.Source.URL == nil {
		return v, nil
	}
	rows, err := s.DB.Uptime(r.Context(), server.Source.ID, uptimeDays)
	v.uptime = everyDay(rows, time.Now())
	return v, err
}

// everyDay fills in the days without a check.
func everyDay(rows []db.UptimeRow, now time.Time) []chart.Day {
	const day = 24 * time.Hour
	first := now.UTC().Truncate(day).Add(-(uptimeDays - 1) * day)
	days := make([]chart.Day, uptimeDays)
	for i := range days {
		days[i].Date = first.AddDate(0, 0, i)
	}
	for _, row := range rows {
		if i := int(row.Day.Sub(first) / day); 0 <= i && i < len(days) {
			days[i].Up, days[i].Down = row.Up, row.Down
		}
	}
	return days
}

// uptimeText is empty if there were no checks.
func (v checkView) uptimeText() string {
	up, all := 0, 0
	for _, day := range v.uptime {
		up, all = up+day.Up, all+day.Up+day.Down
	}
	if all == 0 {
		return ""
	}
	// Rounded down, so that only a perfect record reads 100%.
	return fmt.Sprintf("Up in %g%% of %s in the last %d days", float64(1000*up/all)/10, ui.Count(all, "check"), uptimeDays)
}

func transportLabel(transport string) string {
	switch transport {
	case "streamable-http":
		return "Streamable HTTP"
	case "sse":
		return "HTTP+SSE (legacy)"
	default:
		return transport
	}
}
