// Package render writes the command line's results for people: as text for a
// terminal, and as Markdown for a pull request.
package render

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/scorer"
)

// Short names for the styles, since nearly every line here uses one.
var (
	text = terminal.Plain.Of
	bold = terminal.Bold.Of
	dim  = terminal.Dim.Of
)

// grade writes a score with its tier, as in "B 3.2".
func grade(score scorer.Score) string { return fmt.Sprintf("%s %s", score.Tier(), score) }

func gradeSpan(score scorer.Score) terminal.Span {
	style := terminal.Red
	switch score.Tier() {
	case scorer.TierA:
		style = terminal.Green
	case scorer.TierB:
		style = terminal.Cyan
	case scorer.TierC:
		style = terminal.Yellow
	}
	return style.And(terminal.Bold).Of(grade(score))
}

// pointSpan colors one dimension's score. Under 3 is a smell.
func pointSpan(points int) terminal.Span {
	styles := [...]terminal.Style{1: terminal.Red, 2: terminal.Yellow, 3: terminal.Plain, 4: terminal.Green, 5: terminal.Green}
	return styles[points].Of(strconv.Itoa(points))
}

// name makes a tool's or a server's name fit to show, however odd it is.
func name(s string) string { return cmp.Or(plain.Cut(plain.Line(s), 128), "(no name)") }

// thousands writes n with commas.
func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

func fixSpans(fix string) []terminal.Span {
	if fix == "" {
		return nil
	}
	return []terminal.Span{terminal.Cyan.And(terminal.Bold).Of("Fix:"), terminal.Cyan.Of(fix)}
}

func fixMarkdown(fix string) string {
	if fix == "" {
		return ""
	}
	return " _Fix:_ " + markdown.Text(fix)
}
