// Package chart draws the site's figures as inline SVG. It is the application's
// own, not an API for other programs.
//
// Horizontal positions are percentages and there is no viewBox, so a chart
// fills any width while its text and points keep their size.
package chart

//go:generate go tool -modfile=../../tools/go.mod templ generate

import (
	"strconv"
	"time"

	"github.com/toolscore/toolscore/scorer"
)

// Point is one score in a history.
type Point struct {
	At    time.Time
	Score scorer.Score
	// Label says what happened, and Path leads to it.
	Label, Path string
}

// The plot's edges, in pixels from the top.
const plotTop, plotBottom = 8, 136

// plot places points. They are spaced evenly, not by time, so that the changes
// of one busy day can each be seen and clicked.
type plot struct {
	points    []Point
	low, high scorer.Score
}

func newPlot(points []Point) plot {
	p := plot{points: points, low: scorer.TierB.Floor(), high: scorer.TierA.Floor()}
	for _, point := range points {
		p.low, p.high = min(p.low, point.Score), max(p.high, point.Score)
	}
	p.low, p.high = max(0, (p.low-2)/5*5), min(scorer.MaxScore, (p.high+6)/5*5)
	return p
}

func (p plot) x(i int) string {
	if len(p.points) == 1 {
		return "50%"
	}
	return percent(0.04 + 0.92*float64(i)/float64(len(p.points)-1))
}

func (p plot) y(score scorer.Score) int {
	return plotBottom - int(score-p.low)*(plotBottom-plotTop)/int(p.high-p.low)
}

// band is the part of a tier that is in view.
type band struct {
	tier      scorer.Tier
	low, high scorer.Score
}

func (p plot) bands() (bands []band) {
	high := p.high
	for _, tier := range scorer.Tiers() {
		if low := max(p.low, tier.Floor()); low < high {
			bands, high = append(bands, band{tier, low, high}), low
		}
	}
	return bands
}

// date labels the axis, with the time of day when all points are within two days.
func (p plot) date(i int) string {
	if p.points[len(p.points)-1].At.Sub(p.points[0].At) < 48*time.Hour {
		return p.points[i].At.UTC().Format("Jan 2, 15:04")
	}
	return p.points[i].At.UTC().Format("Jan 2, 2006")
}

func percent(share float64) string {
	return strconv.FormatFloat(100*min(1, max(0, share)), 'f', 1, 64) + "%"
}
