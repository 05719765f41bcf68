package render

import (
	"strconv"
	"strings"

	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/scorer"
)

// Servers is the result for every server in a client's settings.
type Servers struct {
	Servers []Server `json:"servers"`
}

// Server is one of [Servers]. It has a report, an error or both, unless it is disabled.
type Server struct {
	Name     string         `json:"name"`
	Disabled bool           `json:"disabled,omitempty"`
	Error    string         `json:"error,omitempty"`
	Report   *scorer.Report `json:"report,omitempty"`
}

func serverColumns() []terminal.Column {
	return []terminal.Column{
		{Title: "Server"}, {Title: "Overall"}, {Title: "Quality", Optional: true}, {Title: "Coherence", Optional: true},
		{Title: "Tools"}, {Title: "Flagged", Optional: true}, {Title: "Tokens"},
	}
}

func (s Server) row() []terminal.Span {
	row := make([]terminal.Span, len(serverColumns()))
	row[0], row[1] = text(name(s.Name)), dim("unscored")
	if s.Disabled {
		row[1] = dim("disabled")
	} else if s.Error != "" {
		row[1] = terminal.Red.Of("failed")
	}
	if s.Report == nil {
		return row
	}
	if score := s.Report.ServerScore; score != nil {
		row[1], row[2], row[3] = gradeSpan(score.OverallScore), gradeSpan(score.DescriptionQualityScore), gradeSpan(score.CoherenceScore)
	}
	flagged := 0
	for i := range s.Report.Tools {
		flagged += strings.Count(marks(&s.Report.Tools[i]), "!")
	}
	row[4], row[5], row[6] = text(strconv.Itoa(s.Report.Server.ToolCount)), text(strconv.Itoa(flagged)), text(thousands(tokensOf(s.Report)))
	return row
}

func (s Server) notes() string {
	var notes []string
	if s.Report != nil {
		notes = reservations(s.Report)
	}
	return strings.TrimSpace(strings.ReplaceAll(strings.Join(append(notes, s.Error), " "), ", marked ~", ""))
}

func (s Servers) total() string {
	tools, tokens := 0, 0
	for _, server := range s.Servers {
		if server.Report != nil {
			tools, tokens = tools+server.Report.Server.ToolCount, tokens+tokensOf(server.Report)
		}
	}
	return "In all: " + plain.Count(tools, "tool") + ", about " + thousands(tokens) + " tokens of context."
}

// Text returns one table for a terminal.
func (s Servers) Text(screen terminal.Screen) string {
	p := terminal.NewPage(screen)
	var rows [][]terminal.Span
	for _, server := range s.Servers {
		rows = append(rows, server.row())
	}
	p.Table(serverColumns(), rows)
	p.Gap()
	p.Text(0, text(s.total()))
	for _, server := range s.Servers {
		if notes := server.notes(); notes != "" {
			p.Heading(name(server.Name))
			for line := range strings.Lines(notes) {
				p.Text(2, text(line))
			}
		}
	}
	return p.String()
}

// Markdown returns one table for a comment.
func (s Servers) Markdown() string {
	var c markdown.Comment
	var titles []string
	for _, column := range serverColumns() {
		titles = append(titles, column.Title)
	}
	c.Table(4, titles...)
	for _, server := range s.Servers {
		var cells []string
		for _, cell := range server.row() {
			cells = append(cells, markdown.Text(cell.Text))
		}
		c.Row(cells...)
	}
	c.Paragraph("%s", s.total())
	for _, server := range s.Servers {
		// A server's stderr follows the first line, and may hold secrets.
		if notes, _, _ := strings.Cut(server.notes(), "\n"); notes != "" {
			c.Line("- %s: %s", markdown.Code(name(server.Name)), markdown.Text(notes))
		}
	}
	return c.String()
}
