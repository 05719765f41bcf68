package apptest

import (
	"slices"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/scorecard"
)

// many is more entries than any test makes for one server.
const many = 1000

// History returns a server's history, oldest first.
func (r *Registry) History(name string) []scorecard.Entry {
	r.tb.Helper()
	page, err := r.Lookup.History(r.tb.Context(), r.Server(name), "", many)
	if err != nil {
		r.tb.Fatal(err)
	}
	slices.Reverse(page.Entries)
	return page.Entries
}

// EventsOf returns a server's events, oldest first.
func (r *Registry) EventsOf(name string) []event.Event {
	r.tb.Helper()
	rows, err := r.DB.ListingEvents(r.tb.Context(), r.Server(name).Listing.ID, many)
	if err != nil {
		r.tb.Fatal(err)
	}
	events := make([]event.Event, len(rows))
	for i, row := range rows {
		if events[len(rows)-1-i], err = event.FromRow(row, name); err != nil {
			r.tb.Fatal(err)
		}
	}
	return events
}

// Counter sums the series of one of the process's counters.
func (r *Registry) Counter(name string) int {
	r.tb.Helper()
	families, err := r.Metrics.Gather()
	if err != nil {
		r.tb.Fatal(err)
	}
	sum := 0.0
	for _, family := range families {
		if family.GetName() == name {
			for _, metric := range family.GetMetric() {
				sum += metric.GetCounter().GetValue()
			}
		}
	}
	return int(sum)
}

// Scored counts the definitions that this registry has scored.
func (r *Registry) Scored() int { return r.Counter("toolscore_definitions_scored_total") }
