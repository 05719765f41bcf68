package badge_test

import (
	"encoding/json"
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/badge"
)

func TestSVGSaysTheScore(t *testing.T) {
	tests := map[string]badge.Badge{
		"A 3.5":              badge.For(new(scorer.Score(35)), false),
		"B 3.4 unverified":   badge.For(new(scorer.Score(34)), true),
		"unscored":           badge.For(nil, true),
		"unknown":            badge.Unknown(),
		`"><script/>&\x00 x`: {Message: "\"><script/>&\x00\nx", Color: `#"`},
	}
	for want, b := range tests {
		for _, style := range []badge.Style{badge.Flat, badge.FlatSquare, "other"} {
			var svg struct {
				Label string   `xml:"aria-label,attr"`
				Text  []string `xml:"g>text"`
			}
			drawn := b.SVG(style)
			if err := xml.Unmarshal(drawn, &svg); err != nil {
				t.Fatalf("%s: %v", drawn, err)
			}
			if svg.Label != "TDQS: "+want || !slices.Equal(svg.Text, []string{"TDQS", want}) {
				t.Errorf("%s badge says %+v, want %q", style, svg, want)
			}
			if round := strings.Contains(string(drawn), "rx="); round == (style == badge.FlatSquare) {
				t.Errorf("%s badge: round = %t", style, round)
			}
		}
	}
}

func TestEachTierHasItsOwnColor(t *testing.T) {
	seen := map[string]bool{badge.For(nil, false).Color: true}
	for _, tier := range scorer.Tiers() {
		color := badge.For(new(tier.Floor()), false).Color
		if seen[color] {
			t.Errorf("tier %s repeats %s", tier, color)
		}
		seen[color] = true
	}
}

func TestShieldsHasOnlyTheKeysThatShieldsTakes(t *testing.T) {
	got, err := json.Marshal(badge.For(new(scorer.Score(42)), false).Shields())
	if want := `{"schemaVersion":1,"label":"TDQS","message":"A 4.2","color":"1a7f37"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
