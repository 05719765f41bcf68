package chart

import (
	"fmt"
	"time"

	"github.com/toolscore/toolscore/web/ui"
)

// Day counts the checks of one day that found a server up and down.
type Day struct {
	Date     time.Time
	Up, Down int
}

func (d Day) label() string {
	if d.Up+d.Down == 0 {
		return ui.Date(d.Date) + ": no checks"
	}
	return fmt.Sprintf("%s: up in %d of %s", ui.Date(d.Date), d.Up, ui.Count(d.Up+d.Down, "check"))
}

// height is in pixels, so that a bad day shows without its color.
func (d Day) height() int {
	if d.Up+d.Down == 0 {
		return 24
	}
	return 6 + 18*d.Up/(d.Up+d.Down)
}

func (d Day) class() string {
	switch {
	case d.Up+d.Down == 0:
		return "track"
	case d.Down == 0:
		return "fill good"
	case d.Up > d.Down:
		return "fill warn"
	default:
		return "fill bad"
	}
}
