package badge

import (
	"fmt"
	"html"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
)

// Style is the shape of a badge, by the name that shields.io gives it.
type Style string

// The styles. Any other value is drawn as Flat.
const (
	Flat       Style = "flat"
	FlatSquare Style = "flat-square"
)

const padding = 6

// SVG draws the badge. It has no script or style sheet, so any
// Content-Security-Policy lets it show.
func (b Badge) SVG(style Style) []byte {
	message := plain.Line(b.Message)
	left, right := textWidth(Label)+2*padding, textWidth(message)+2*padding
	width, message := left+right, html.EscapeString(message)

	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="20" role="img" aria-label="%s: %s"><title>%[2]s: %[3]s</title>`,
		width, Label, message)
	halves := fmt.Sprintf(`<rect width="%d" height="20" fill="#555"/><rect x="%[1]d" width="%d" height="20" fill="%s"/>`,
		left, right, html.EscapeString(b.Color))
	if style == FlatSquare {
		svg = fmt.Appendf(svg, `<g shape-rendering="crispEdges">%s</g>`, halves)
	} else {
		svg = fmt.Appendf(svg, `<linearGradient id="shade" x2="0" y2="1"><stop stop-opacity="0"/><stop offset="1" stop-opacity=".15"/></linearGradient>`+
			`<clipPath id="round"><rect width="%d" height="20" rx="3"/></clipPath>`+
			`<g clip-path="url(#round)">%s<rect width="%[1]d" height="20" fill="url(#shade)"/></g>`, width, halves)
	}
	return fmt.Appendf(svg, `<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">`+
		`<text x="%d" y="14" textLength="%d">%s</text><text x="%d" y="14" textLength="%d">%s</text></g></svg>`+"\n",
		padding, left-2*padding, Label, left+padding, right-2*padding, message)
}

// textWidth estimates the pixels of text in 11px Verdana. textLength makes up
// the difference, in whatever font the reader has.
func textWidth(text string) int {
	width := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune("il", r):
			width += 3
		case strings.ContainsRune(" .frt", r):
			width += 4.1
		case r == 'm' || r == 'w':
			width += 9.5
		case r >= 'A' && r <= 'Z':
			width += 7.8
		default:
			width += 6.8
		}
	}
	return int(width + 0.5)
}
