// Package ui has the layout and the components that the site's pages share. It
// is the application's own, not an API for other programs.
//
// The Content-Security-Policy allows no inline script and no style attribute, so
// all looks come from classes in static/site.css.
package ui

//go:generate go tool -modfile=../../tools/go.mod templ generate

// Page is what the layout needs to know of a page.
type Page struct {
	// Title is the page's own, without the site's name. It is empty on the home page.
	Title       string
	Description string
	// Section is the path of the navigation link to mark, as in "/servers".
	Section string
	// Private keeps a page out of search engines and caches. Set it where the
	// address or the content holds a secret.
	Private bool
	// NoIndex keeps a page out of search engines only.
	NoIndex bool
	// Feed is the path of the page's Atom feed, if it has one.
	Feed string
	// Refresh, if not empty, is a path that a browser without JavaScript goes to
	// after two seconds.
	Refresh string
	// URL is the page's absolute, canonical address.
	URL string
}

// Link is a label and where it leads.
type Link struct{ Label, Path string }

// Tone is a color with a meaning. Words must say the same.
type Tone string

// The tones.
const (
	Neutral Tone = "neutral"
	Info    Tone = "info"
	Good    Tone = "good"
	Warn    Tone = "warn"
	Bad     Tone = "bad"
)

// Field is one control of a form, with what was typed and what was wrong with it.
type Field struct {
	Name, Label string
	// ID defaults to Name. Set it where two forms of a page share a name.
	ID string
	// Type is an input's type, "text" by default.
	Type        string
	Value       string
	Placeholder string
	Hint        string
	Error       string
	Required    bool
	// Code is true for text that is not prose, such as JSON.
	Code bool
}

// Option is one choice of a select, or one checkbox or radio button.
type Option struct {
	Value, Label string
	// Hint is shown only beside a checkbox or a radio button.
	Hint string
}
