package render

import (
	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/terminal"
)

// sheet is a report of headings, paragraphs and tables, in either form. It
// escapes all the text that it is given.
type sheet interface {
	heading(title string)
	paragraph(style terminal.Style, text string)
	item(label, text string)
	// table has names in its first column, and figures in the others.
	table(titles []string, rows [][]string)
}

func asText(screen terminal.Screen, write func(sheet)) string {
	page := terminal.NewPage(screen)
	write(textSheet{page})
	return page.String()
}

func asMarkdown(write func(sheet)) string {
	var comment markdown.Comment
	write(markdownSheet{&comment})
	return comment.String()
}

type textSheet struct{ *terminal.Page }

func (s textSheet) heading(title string) { s.Heading(title) }

func (s textSheet) paragraph(style terminal.Style, text string) {
	s.Gap()
	s.Text(0, style.Of(text))
}

func (s textSheet) item(label, text string) {
	s.Item(2, terminal.Dim.Of(label), 8, terminal.Plain.Of(text))
}

func (s textSheet) table(titles []string, rows [][]string) {
	columns, cells := make([]terminal.Column, len(titles)), make([][]terminal.Span, len(rows))
	for i, title := range titles {
		columns[i].Title = title
	}
	for i, row := range rows {
		for _, cell := range row {
			cells[i] = append(cells[i], terminal.Plain.Of(cell))
		}
	}
	s.Gap()
	s.Table(columns, cells)
}

type markdownSheet struct{ *markdown.Comment }

func (s markdownSheet) heading(title string) { s.Paragraph("### %s", markdown.Text(title)) }

func (s markdownSheet) paragraph(_ terminal.Style, text string) {
	s.Paragraph("%s", markdown.Text(text))
}

func (s markdownSheet) item(label, text string) {
	s.Line("- **%s** %s", markdown.Text(label), markdown.Text(text))
}

func (s markdownSheet) table(titles []string, rows [][]string) {
	s.Table(1, titles...)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = markdown.Text(cell)
		}
		s.Row(cells...)
	}
}
