package render

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/scorer/diff"
)

// stretch is a piece of a word diff, without the space around it.
type stretch struct {
	op   diff.Op
	text string
	// tight is true when no space stood before it.
	tight bool
}

// wordChanges returns the word diff of a change to text. Long unchanged
// stretches are shortened, but never what was added or removed: that is what a
// reviewer must read.
func wordChanges(change diff.Change) []stretch {
	if change.Kind != diff.TextChanged {
		return nil
	}
	var out []stretch
	spaced := false
	for _, span := range coalesce(diff.Words(change.Text())) {
		text := strings.TrimSpace(span.Text)
		spaced = spaced || strings.TrimLeftFunc(span.Text, unicode.IsSpace) != span.Text
		if span.Op != diff.Equal {
			out = append(out, stretch{span.Op, cmp.Or(text, "␣"), !spaced})
		} else if text != "" {
			out = append(out, stretch{span.Op, shortened(text), !spaced})
		}
		spaced = strings.TrimRightFunc(span.Text, unicode.IsSpace) != span.Text
	}
	return out
}

// coalesce joins changes that only a scrap of text keeps apart, as within a
// URL, into one removal and one addition.
func coalesce(spans []diff.Span) []diff.Span {
	const scrap = 8
	var out []diff.Span
	var removed, added strings.Builder
	flush := func() {
		for _, span := range [...]diff.Span{{Op: diff.Delete, Text: removed.String()}, {Op: diff.Insert, Text: added.String()}} {
			if span.Text != "" {
				out = append(out, span)
			}
		}
		removed.Reset()
		added.Reset()
	}
	for i, span := range spans {
		if span.Op == diff.Equal && (i == 0 || i == len(spans)-1 || len(span.Text) > scrap) {
			flush()
			out = append(out, span)
			continue
		}
		if span.Op != diff.Insert {
			removed.WriteString(span.Text)
		}
		if span.Op != diff.Delete {
			added.WriteString(span.Text)
		}
	}
	flush()
	return out
}

// shortened keeps the whole words at both ends of a long text.
func shortened(text string) string {
	const context = 60
	runes := []rune(text)
	if len(runes) <= 3*context {
		return text
	}
	start, end := string(runes[:context]), string(runes[len(runes)-context:])
	if space := strings.LastIndexByte(start, ' '); space > 0 {
		start = start[:space]
	}
	return start + " … " + end[strings.IndexByte(end, ' ')+1:]
}

// wordSpans uses the marks of git's --word-diff, which need no color.
func wordSpans(words []stretch) []terminal.Span {
	spans := make([]terminal.Span, len(words))
	for i, word := range words {
		switch word.op {
		case diff.Delete:
			spans[i] = terminal.Red.Of("[-" + word.text + "-]")
		case diff.Insert:
			spans[i] = terminal.Green.Of("{+" + word.text + "+}")
		default:
			spans[i] = dim(word.text)
		}
		spans[i].Tight = word.tight
	}
	return spans
}

func wordsMarkdown(words []stretch) string {
	var out strings.Builder
	for i, word := range words {
		if i > 0 && !word.tight {
			out.WriteByte(' ')
		}
		switch escaped := markdown.Text(plain.Cut(word.text, 10_000)); word.op {
		case diff.Delete:
			out.WriteString("<del>" + escaped + "</del>")
		case diff.Insert:
			out.WriteString("<ins>" + escaped + "</ins>")
		default:
			out.WriteString(escaped)
		}
	}
	return out.String()
}
