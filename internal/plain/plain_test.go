package plain_test

import (
	"testing"

	"github.com/toolscore/toolscore/internal/plain"
)

func TestText(t *testing.T) {
	for in, want := range map[string]string{
		"one\r\ntwo\tthree é 😀\u200d": "one\ntwo\tthree é 😀\u200d",
		"\x1b[2J\x00\r\x7f":           `\x1b[2J\x00\x0d\x7f`,
		"\u009b\u202e\u2028":          `\u009b\u202e\u2028`,
		"\U000e0041":                  `\U000e0041`,
		"bad \xff byte":               "bad \ufffd byte",
	} {
		if got := plain.Text(in); got != want {
			t.Errorf("Text(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestLine(t *testing.T) {
	if got, want := plain.Line(" a\r\nBcc: b\x07 "), `a Bcc: b\x07`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCut(t *testing.T) {
	for in, want := range map[string]string{"日本語です": "日本語です", "日本語ですね": "日本語で…", "one two": "one…"} {
		if got := plain.Cut(in, 5); got != want {
			t.Errorf("Cut(%q) = %q, want %q", in, got, want)
		}
	}
}
