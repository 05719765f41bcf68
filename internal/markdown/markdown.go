// Package markdown writes GitHub-flavored Markdown that fits a pull request
// comment, and in which other people's text stays text.
package markdown

import (
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
)

// Limit is the most bytes that a [Comment] has. GitHub takes 65,536 characters.
const Limit = 60_000

// Text escapes s for use within a line or a table cell. It makes no markup,
// link or image, and mentions no one.
func Text(s string) string {
	s = plain.Line(s)
	var b strings.Builder
	for i, r := range s {
		rest := s[i+1:]
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case r == '&':
			b.WriteString("&amp;")
		case r == '_' && i > 0 && isAlphanumeric(s[i-1]) && rest != "" && isAlphanumeric(rest[0]):
			b.WriteRune(r) // within a word it is never emphasis
		case r == '@', r == '#' && rest != "" && isAlphanumeric(rest[0]), r == ':' && strings.HasPrefix(rest, "/"), r == '.' && strings.EqualFold(s[max(0, i-3):i], "www"):
			// GitHub links these after it has read the Markdown, so an escape
			// would not stop it. A zero-width space does.
			b.WriteString(string(r) + "&#8203;")
		case strings.ContainsRune("\\`*_[]>|~$", r), i == 0 && strings.ContainsRune("#+-=", r),
			(r == '.' || r == ')') && i > 0 && i < 10 && strings.Trim(s[:i], "0123456789") == "" && strings.HasPrefix(rest, " "):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isAlphanumeric(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }

// Code shows s as code, within a line or a table cell.
func Code(s string) string {
	s = plain.Line(s)
	if s == "" || strings.ContainsAny(s, "`|<") {
		return "<code>" + Text(s) + "</code>"
	}
	return "`" + s + "`"
}

// Comment is a document that stops short of [Limit], and then says so.
type Comment struct {
	out strings.Builder
	// folded is true inside a <details>.
	folded bool
	cut    bool
}

// Line adds a line. Escape the arguments with [Text] or [Code].
func (c *Comment) Line(format string, args ...any) {
	const reserve = 200 // for the ending
	line := fmt.Sprintf(format, args...)
	if c.cut = c.cut || c.out.Len()+len(line) > Limit-reserve; !c.cut {
		c.out.WriteString(line + "\n")
	}
}

// Paragraph adds a line with an empty one before and after it.
func (c *Comment) Paragraph(format string, args ...any) {
	c.gap()
	c.Line(format+"\n", args...)
}

func (c *Comment) gap() {
	if c.out.Len() > 0 && !strings.HasSuffix(c.out.String(), "\n\n") {
		c.Line("")
	}
}

// Table starts a table, of which the first left columns are aligned left.
func (c *Comment) Table(left int, titles ...string) {
	c.gap()
	c.Row(titles...)
	c.Line("|%s%s", strings.Repeat(" --- |", left), strings.Repeat(" ---: |", len(titles)-left))
}

// Row adds a row of escaped cells to a table.
func (c *Comment) Row(cells ...string) { c.Line("| %s |", strings.Join(cells, " | ")) }

// Fold puts what content writes behind a summary, which must be our own words.
func (c *Comment) Fold(summary string, content func()) {
	c.Paragraph("<details><summary>%s</summary>", summary)
	c.folded = c.folded || !c.cut
	content()
	c.Paragraph("</details>")
	c.folded = c.folded && c.cut
}

// String returns the document.
func (c *Comment) String() string {
	text := strings.TrimRight(c.out.String(), "\n") + "\n"
	if c.folded {
		text += "\n</details>\n"
	}
	if c.cut {
		text += "\n_Cut short to fit a comment. `--format text` and `--format json` have the rest._\n"
	}
	return text
}
