package report

import (
	"slices"
	"testing"

	"github.com/toolscore/toolscore/scorer"
)

func TestHighlight(t *testing.T) {
	var report scorer.ToolReport
	report.Justifications.Purpose.Evidence = []scorer.Evidence{{Cue: "verb", Start: 0, End: 9}}
	report.Justifications.Usage.Evidence = []scorer.Evidence{
		{Cue: "vague", Start: 4, End: 13, Against: true},
		{Cue: "inside a character", Start: 8, End: 10},
		{Cue: "past the end", Start: 10, End: 99},
		{Cue: "backward", Start: 3, End: 1},
	}
	want := []span{
		{"Get ", "purpose_clarity", "Purpose: verb"},
		{"café", "purpose_clarity usage_guidelines against", "Purpose: verb; Usage: vague"},
		{" now", "usage_guidelines against", "Usage: vague"},
		{`.\x00`, "", ""},
	}
	if got := highlight("Get café now.\x00", &report); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
