package ui

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestFormats(t *testing.T) {
	now := time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC)
	for _, test := range []struct{ got, want string }{
		{Number(999), "999"},
		{Number(-123456), "-123,456"},
		{Count(1, "tool"), "1 tool"},
		{Count(5000, "tool"), "5,000 tools"},
		{Ago(now.Add(5*time.Second), now), "just now"},
		{Ago(now.Add(-61*time.Second), now), "1 minute ago"},
		{Ago(now.Add(-47*time.Hour), now), "47 hours ago"},
		{Ago(now.AddDate(0, 0, -31), now), "Feb 28, 2026"},
		{Sentence("the list is empty"), "The list is empty."},
		{Sentence("example.com is private?"), "example.com is private?"},
		{strings.Join(words("get_ETFQuotesByID"), " "), "get_ ETFQuotes By ID"},
		{ToolName(" "), "(no name)"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestJSONEscapesWhatWouldNotShow(t *testing.T) {
	const text = "a\x7f\u202e\U000e0041\u0085 é"
	shown := JSON([]byte(`["` + text + `"]`))
	var back []string
	if err := json.Unmarshal([]byte(shown), &back); err != nil || back[0] != text {
		t.Errorf("%s reads back as %q: %v", shown, back, err)
	}
	if !strings.Contains(shown, `a\u007f\u202e\udb40\udc41\u0085 é`) {
		t.Errorf("got %s", shown)
	}
}
