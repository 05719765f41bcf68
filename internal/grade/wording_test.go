package grade

import (
	"reflect"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/ordinal"
)

func TestWordingIsReadBack(t *testing.T) {
	want := Wording{
		{cues.Anywhere, [2]string{"at", "most"}, [...]int{1, -2, 3, 0, 5, 6}},
		{cues.OpensResult, [2]string{"#"}, [...]int{0, 0, 0, 0, 0, -9}},
	}
	if got, err := parseWording(string(want.TSV())); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, row := range []string{"word\tnowhere\t1\t1\t1\t1\t1\t1", "word\tlead\t1\t1"} {
		if _, err := parseWording("header\n" + row); err == nil {
			t.Errorf("%q was read", row)
		}
	}
}

func TestWordingTipsAScore(t *testing.T) {
	weights := &Weights{Wording: Wording{
		{cues.Anywhere, [2]string{"vacant", "berth"}, [...]int{30, 0, 0, 0, 0, 0}},
		{cues.InLead, [2]string{"tidal"}, [...]int{900, 0, 0, 0, 0, 0}},
		{cues.Anywhere, [2]string{"sundry"}, [...]int{-60, 0, 0, 0, 0, 0}},
	}}
	weights.Tool.Purpose.Bias = ordinal.Weights{500, 50, -50, -maxWording - 1}
	for _, c := range []struct {
		description string
		want        int
		says        string
	}{
		{"Lists vacant berths. Vacant berths come with a depth.", 3, ""}, // a term counts once
		{"Lists tidal berths.", 4, "tipped up"},
		{"Lists berths. Their tidal range is given in meters.", 3, ""},
		{"Lists sundry berths.", 2, "tipped down"},
		{"Lists berths. For sundry moorings, use list_moorings instead.", 3, ""},
	} {
		judgement, err := New(weights).JudgeTool(t.Context(), mustParse(t, []byte(`{"name":"a","description":"`+c.description+`"}`)), nil)
		if v := judgement.Verdicts.Purpose; err != nil || v.Score != c.want || !strings.Contains(v.Justification, c.says) ||
			c.says == "" && strings.Contains(v.Justification, "tipped") {
			t.Errorf("%s: got %d, %q, %v; want %d, %q", c.description, v.Score, v.Justification, err, c.want, c.says)
		}
	}
}
