package markdown_test

import (
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/markdown"
)

func TestTextMakesNoMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"Use read_file (3.5 ms).":    "Use read_file (3.5 ms).",
		"_a_ *b* `c` ~d~ $e$ | f":    "\\_a\\_ \\*b\\* \\`c\\` \\~d\\~ \\$e\\$ \\| f",
		"![x](y) <b> &lt;":           `!\[x\](y) &lt;b\> &amp;lt;`,
		"# One\n\n- two":             `\# One - two`,
		"1. One":                     `1\. One`,
		"@team, see #12":             "@&#8203;team, see #&#8203;12",
		"#12":                        "#&#8203;12",
		"https://a.example www.b.io": "https:&#8203;//a.example www.&#8203;b.io",
	} {
		if got := markdown.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	if got := markdown.Code("a`|b"); got != "<code>a\\`\\|b</code>" {
		t.Errorf("got %q", got)
	}
}

func TestALongCommentIsCutAndClosed(t *testing.T) {
	var c markdown.Comment
	c.Fold("Tools", func() {
		for range 5000 {
			c.Line("- %s", strings.Repeat("x", 50))
		}
	})
	c.Fold("More", func() {})
	text := c.String()
	if len(text) > markdown.Limit || strings.Count(text, "<details>") != 1 || !strings.Contains(text, "</details>\n\n_Cut short") {
		t.Errorf("%d bytes, ending in %q", len(text), text[len(text)-200:])
	}
}
