// Package badge draws score badges. It does no I/O, so the command line draws
// the same badge offline. It is the application's own, not an API for other
// programs.
package badge

import (
	"fmt"

	"github.com/toolscore/toolscore/scorer"
)

// Label is the left half of every badge.
const Label = "TDQS"

// grey, like the colors of the tiers, has a contrast of 4.5 or more with white.
const grey = "#6e7781"

// Badge is the right half of a badge.
type Badge struct {
	Message string
	// Color is a hex color, as in "#1a7f37".
	Color string
}

// For returns the badge of a score. A nil score is unscored, which is not a bad
// grade. unverified is for an upload that no one has proved to be theirs.
func For(score *scorer.Score, unverified bool) Badge {
	if score == nil {
		return Badge{"unscored", grey}
	}
	b := Badge{fmt.Sprintf("%s %s", score.Tier(), score), color(score.Tier())}
	if unverified {
		b.Message += " unverified"
	}
	return b
}

// Unknown is the badge of a server or tool that is not listed.
func Unknown() Badge { return Badge{"unknown", grey} }

// Unavailable is the badge of a score that cannot be read just now.
func Unavailable() Badge { return Badge{"unavailable", grey} }

func color(tier scorer.Tier) string {
	switch tier {
	case scorer.TierA:
		return "#1a7f37"
	case scorer.TierB:
		return "#5c7c0f"
	case scorer.TierC:
		return "#9a6700"
	case scorer.TierD:
		return "#bc4c00"
	default:
		return "#cf222e"
	}
}

// Shields is the JSON of a shields.io endpoint, which refuses unknown keys.
type Shields struct {
	SchemaVersion int    `json:"schemaVersion"`
	Label         string `json:"label"`
	Message       string `json:"message"`
	Color         string `json:"color"`
}

// Shields returns the badge for shields.io to draw.
func (b Badge) Shields() Shields { return Shields{1, Label, b.Message, b.Color[1:]} }
