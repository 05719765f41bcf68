package terminal

import "github.com/toolscore/toolscore/internal/plain"

// Column heads a table's column.
type Column struct {
	Title string
	// Short replaces Title on a narrow screen.
	Short string
	// Optional columns are left out on a screen that is narrower still.
	Optional bool
}

// Table writes rows under columns. The first column holds names: it is aligned
// left, and cut if nothing else makes the table fit. The others are aligned right.
func (p *Page) Table(columns []Column, rows [][]Span) {
	const gap, comfortableName = 2, 24
	titles, widths := make([]Span, len(columns)), make([]int, len(columns))
	measure := func(short bool) (rest int) {
		for i, column := range columns {
			if titles[i] = Dim.Of(column.Title); short && column.Short != "" {
				titles[i].Text = column.Short
			}
			widths[i] = Width(titles[i].Text)
			for _, row := range rows {
				widths[i] = max(widths[i], Width(plain.Line(row[i].Text)))
			}
			if i > 0 {
				rest += gap + widths[i]
			}
		}
		return rest
	}
	rest := measure(false)
	if widths[0]+rest > p.Width {
		rest = measure(true)
	}
	for i := len(columns) - 1; i > 0 && min(widths[0], comfortableName)+rest > p.Width; i-- {
		if columns[i].Optional {
			rest, widths[i] = rest-gap-widths[i], 0
		}
	}
	widths[0] = min(widths[0], max(p.Width-rest, 8))

	for _, row := range append([][]Span{titles}, rows...) {
		owed := 0 // padding is written only before text, so no line ends in spaces
		for i, cell := range row {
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
				owed += gap + widths[i]
			default:
				p.pad(owed + gap + widths[i] - Width(cell.Text))
				p.write(cell)
				owed = 0
			}
		}
		p.out.WriteByte('\n')
	}
}
