// Package terminal lays out text for people: wrapped, aligned and, where it is
// wanted, in color. All text goes through package plain on its way, so that no
// one else's control characters reach the screen.
package terminal

import (
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/toolscore/toolscore/internal/plain"
)

// The widths that text is wrapped to, in columns.
const (
	defaultWidth = 100
	minWidth     = 40
	maxWidth     = 120
)

// Screen is where text will be read.
type Screen struct {
	Width int
	Color bool
}

// Detect looks at w, and at NO_COLOR, FORCE_COLOR, TERM and COLUMNS.
func Detect(w io.Writer) Screen {
	s := Screen{Width: defaultWidth, Color: Is(w) && os.Getenv("TERM") != "dumb"}
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			s.Width = min(width, maxWidth)
		}
	}
	if width, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && width > 0 {
		s.Width = width
	}
	if force := os.Getenv("FORCE_COLOR"); force != "" {
		s.Color = force != "0"
	}
	s.Color = s.Color && os.Getenv("NO_COLOR") == ""
	return s
}

// Is reports whether stream is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Style is the parameters of an ANSI escape.
type Style string

// The styles keep to the basic colors, which follow the reader's theme.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Span is text in one style.
type Span struct {
	Text  string
	Style Style
	// Tight leaves out the space that a paragraph puts before a span.
	Tight bool
}

// Of returns text in the style s.
func (s Style) Of(text string) Span { return Span{Text: text, Style: s} }

// And combines two styles.
func (s Style) And(other Style) Style { return Style(strings.Trim(string(s+";"+other), ";")) }

// Page collects the text for one screen.
type Page struct {
	Screen
	out strings.Builder
}

// NewPage returns an empty page.
func NewPage(screen Screen) *Page {
	screen.Width = max(screen.Width, minWidth)
	return &Page{Screen: screen}
}

// String returns what has been written.
func (p *Page) String() string { return p.out.String() }

// Gap leaves one empty line, unless there is one already.
func (p *Page) Gap() {
	if p.out.Len() > 0 && !strings.HasSuffix(p.out.String(), "\n\n") {
		p.out.WriteByte('\n')
	}
}

// Heading starts a section.
func (p *Page) Heading(title string, rest ...Span) {
	p.Gap()
	p.Text(0, append([]Span{Bold.Of(title)}, rest...)...)
}

// Text writes a paragraph. A space stands between spans.
func (p *Page) Text(indent int, spans ...Span) {
	p.pad(indent)
	p.wrap(indent, spans)
}

// Item writes a label, and a paragraph that hangs in the column after it. If
// the label or the screen leaves too little room, the paragraph goes below.
func (p *Page) Item(indent int, label Span, labelWidth int, spans ...Span) {
	label.Text = plain.Line(label.Text)
	hang := indent + labelWidth + 1
	if Width(label.Text) > labelWidth || p.Width-hang < minWidth*3/4 {
		if label.Text != "" {
			p.Text(indent, label)
		}
		p.Text(indent+2, spans...)
		return
	}
	p.pad(indent)
	p.write(label)
	p.pad(hang - indent - Width(label.Text))
	p.wrap(hang, spans)
}

// Block writes preformatted text, unwrapped so that it can be copied.
func (p *Page) Block(indent int, style Style, text string) {
	for line := range strings.Lines(plain.Text(text)) {
		p.pad(indent)
		p.write(style.Of(strings.TrimRight(line, "\n")))
		p.out.WriteByte('\n')
	}
}

// wrap continues the current line, whose cursor is at the column indent.
func (p *Page) wrap(indent int, spans []Span) {
	used, room := 0, p.Width-indent
	for _, span := range spans {
		var run strings.Builder
		flush := func() { p.write(span.Style.Of(run.String())); run.Reset() }
		for word := range strings.FieldsSeq(plain.Line(span.Text)) {
			for word != "" {
				head := fit(word, room)
				if used > 0 && used+1+Width(head) > room {
					flush()
					p.out.WriteByte('\n')
					p.pad(indent)
					used = 0
				} else if used > 0 && !span.Tight {
					run.WriteByte(' ')
					used++
				}
				span.Tight = false
				run.WriteString(head)
				used, word = used+Width(head), word[len(head):]
			}
		}
		flush()
	}
	p.out.WriteByte('\n')
}

func (p *Page) pad(n int) { p.out.WriteString(strings.Repeat(" ", max(0, n))) }

func (p *Page) write(span Span) {
	if !p.Color || span.Style == Plain || span.Text == "" {
		p.out.WriteString(span.Text)
		return
	}
	p.out.WriteString("\x1b[" + string(span.Style) + "m" + span.Text + "\x1b[0m")
}

// Width returns how many columns text takes.
func Width(text string) int {
	for i := range len(text) {
		if text[i] > '~' {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

// fit returns the start of text that fits in room, and at least one character.
func fit(text string, room int) string {
	if len(text) <= room {
		return text
	}
	rest, state := text, -1
	for rest != "" {
		_, after, width, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if room -= width; room < 0 && len(rest) < len(text) {
			break
		}
		rest, state = after, next
	}
	return text[:len(text)-len(rest)]
}
