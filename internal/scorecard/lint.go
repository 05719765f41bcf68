package scorecard

import (
	"slices"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Lint returns the findings on the card's tools and on what was last seen of
// its source. They are worked out rather than stored, so they always equal
// those of this release's lint command. The report is shared and has no server
// name; its Tools follow the card's.
func (c *Card) Lint(source db.Source) *lint.Report {
	endpoint := lint.Endpoint{
		Transport:       source.Transport,
		ProtocolVersion: source.Protocol,
		StuckCursor:     slices.ContainsFunc(source.Notes, func(n db.Note) bool { return n.Code == introspect.NoteCursorStuck }),
	}
	if report := c.findings.Load(); report != nil && report.Endpoint == endpoint {
		return report
	}
	report := lint.Check(c.Capture.List, lint.Options{Endpoint: endpoint})
	report.GeneratedAt = c.At
	c.findings.Store(report)
	return report
}
