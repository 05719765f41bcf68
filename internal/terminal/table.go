package terminal

import (
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
)

// Column heads a table's column.
type Column struct {
	Title string
	// Short replaces Title on a narrow screen.
	Short string
	// Optional columns are left out on a screen that is narrower still.
	Optional bool
}

// columnGap is the space between columns.
const columnGap = 2

// Table writes rows under columns. The first column holds names: it is aligned
// left, and cut if nothing else makes the table fit. The others are aligned right.
func (p *Page) Table(columns []Column, rows [][]Span) {
	const comfortableName = 24
	titles, widths, rest := measure(columns, rows, false)
	if widths[0]+rest > p.Width {
		titles, widths, rest = measure(columns, rows, true)
	}
	for i := len(columns) - 1; i > 0 && min(widths[0], comfortableName)+rest > p.Width; i-- {
		if columns[i].Optional {
			rest, widths[i] = rest-columnGap-widths[i], 0
		}
	}
	widths[0] = min(widths[0], max(p.Width-rest, 8))

	p.row(titles, widths)
	for _, row := range rows {
		p.row(row, widths)
	}
	var shortened []string
	for i, column := range columns {
		if widths[i] > 0 && titles[i].Text != column.Title {
			shortened = append(shortened, column.Title)
		}
	}
	if shortened != nil {
		p.Text(0, Dim.Of("("+strings.Join(shortened, ", ")+")"))
	}
}

// measure also returns the room that all but the first column take.
func measure(columns []Column, rows [][]Span, short bool) (titles []Span, widths []int, rest int) {
	for i, column := range columns {
		title := column.Title
		if short && column.Short != "" {
			title = column.Short
		}
		width := Width(title)
		for _, row := range rows {
			width = max(width, Width(plain.Line(row[i].Text)))
		}
		if i > 0 && width > 0 {
			rest += columnGap + width
		}
		titles, widths = append(titles, Dim.Of(title)), append(widths, width)
	}
	return titles, widths, rest
}

func (p *Page) row(cells []Span, widths []int) {
	owed := 0 // padding is written only before text, so no line ends in spaces
	for i, cell := range cells {
		cell.Text = plain.Line(cell.Text)
		switch {
		case i == 0:
			if Width(cell.Text) > widths[0] {
				cell.Text = fit(cell.Text, widths[0]-1) + "…"
			}
			p.write(cell)
			owed = widths[0] - Width(cell.Text)
		case widths[i] == 0:
		case cell.Text == "":
			owed += columnGap + widths[i]
		default:
			p.pad(owed + columnGap + widths[i] - Width(cell.Text))
			p.write(cell)
			owed = 0
		}
	}
	p.out.WriteByte('\n')
}
