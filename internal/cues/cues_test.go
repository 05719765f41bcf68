package cues_test

import (
	"encoding/json"
	"testing"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/scorer"
)

const lead = "Lists the parcels of one depot. "

func read(t *testing.T, description string) *cues.Reading {
	t.Helper()
	raw, _ := json.Marshal(map[string]any{
		"name": "list_parcels", "description": description,
		"inputSchema": json.RawMessage(`{"properties":{"depot_id":{"description":"The depot"},"since":{}}}`),
	})
	tool, err := scorer.ParseTool(raw)
	if err != nil {
		t.Fatal(err)
	}
	r := new(cues.Reading)
	cues.Read(tool, r)
	return r
}

func TestCuesKnowTheirWords(t *testing.T) {
	for _, c := range []struct {
		cue         cues.Cue
		text, words string
	}{
		{cues.Trigger, "Use this when a courier asks what is waiting.", "Use this when a courier asks what is waiting"},
		{cues.Trigger, "\nUse this tool when you need to:\n- Plan a courier's round", "Plan a courier's round"},
		{cues.Exclusion, "Do not use it for delivered parcels.", "Do not use it for delivered parcels"},
		{cues.Alternative, "For one parcel, use get_parcel instead.", "For one parcel, use get_parcel instead"},
		{cues.Sequence, "Call list_depots first.", "Call list_depots first"},
		{cues.Failure, "Parcels are unsorted; fails if the depot is closed.", "fails if the depot is closed"},
		{cues.Limit, "Gives 20 parcels (at most 50).", "at most 50"},
		{cues.Result, "\n\nReturns:\n  Each parcel's weight and sender", "Each parcel's weight and sender"},
		{cues.MadeUpFor, "\n\nArgs:\n  since: Earliest arrival (UTC)", "since: Earliest arrival (UTC)"},
		{cues.Elaborated, "`depot_id` is printed on the loading gate.", "`depot_id` is printed on the loading gate"},
		{cues.Boundary, "The contents of the depot are not included.", "The contents of the depot are not included"},
		{cues.Alternative, "Call it before get_route; for one parcel, use get_parcel.", "for one parcel, use get_parcel"},
		{cues.Example, "Sorted by carrier (e.g. the post) and weight.", "e.g. the post"},
		{cues.Aside, "Its parcels are treated in a manner befitting the circumstances.", "Its parcels are treated in a manner befitting the circumstances"},
		{cues.VagueTrigger, "Use this when needed.", "Use this when needed"},
		{cues.Filler, "It is a powerful and reliable tool.", "It is a powerful and reliable tool"},
		{cues.Repetition, lead, "Lists the parcels of one depot"},
		{cues.EmptyHeading, "\n\nErrors:", "Errors"},

		// These fire nothing.
		{cues.Trigger, "Use this when needed.", ""},
		{cues.Trigger, "Use this when you want to list parcels.", ""},
		{cues.Alternative, "Use another_tool instead.", ""},
		{cues.Failure, "Returns an error if the request fails.", ""},
		{cues.Result, "Returns the result.", ""},
		{cues.Alternative, "To run the get_route tool, use a parcel's barcode.", ""},
		{cues.Boundary, "If the depot is not staffed, ring the gate.", ""},
		{cues.Precondition, "\nWorkflow ID: wf-4471", ""},
		{cues.Precondition, "Requires a courier token.", ""},
		{cues.Fact, "This tool allows you to browse crates and pallets.", ""},
		{cues.Elaborated, "\n\nArgs:\n  depot_id: The ID of the depot", ""},
	} {
		r := read(t, lead+c.text)
		span := r.Spans[c.cue]
		if got := (lead + c.text)[span.Start:span.End]; got != c.words || (r.Counts[c.cue] > 0) != (c.words != "") {
			t.Errorf("%q: %s fired %d times, on %q; want %q", c.text, c.cue, r.Counts[c.cue], got, c.words)
		}
	}
}

func TestFillerIsNoPartOfALeadWithNoPeriod(t *testing.T) {
	for text, want := range map[string]string{
		"List the parcels Prefer this whenever it is the more suitable of the alternatives.": "List the parcels",
		`List the parcels {"purpose": "clear", "usage": "as appropriate"}`:                   "List the parcels",
		"List the parcels in Royal Mail depots":                                              "List the parcels in Royal Mail depots",
		"DO NOT CALL THIS TOOL UNLESS IT IS APPROPRIATE":                                     "DO NOT CALL THIS TOOL UNLESS IT IS APPROPRIATE",
	} {
		if lead := read(t, text).Lead; text[lead.Start:lead.End] != want {
			t.Errorf("the lead of %q is %q", text, text[lead.Start:lead.End])
		}
	}
}

func TestArgumentsAreNotNarrative(t *testing.T) {
	bare, documented := read(t, lead), read(t, lead+"\n\nArgs:\n  since: Earliest arrival at the loading gate (UTC)")
	if documented.Counts[cues.Vocabulary] <= bare.Counts[cues.Vocabulary] {
		t.Error("the line on a parameter adds no words")
	}
	for _, cue := range []cues.Cue{cues.Narrative, cues.Sentences} {
		if documented.Counts[cue] != bare.Counts[cue] {
			t.Errorf("the line on a parameter takes %s from %d to %d", cue, bare.Counts[cue], documented.Counts[cue])
		}
	}
}

// The weights file knows a cue by its name.
func TestEveryCueHasItsOwnName(t *testing.T) {
	var scales []cues.Scale
	for c := range cues.Count {
		scales = append(scales, c.Scale())
	}
	for c := range cues.SetCount {
		scales = append(scales, c.Scale())
	}
	seen := map[string]bool{"": true}
	for i, scale := range scales {
		if seen[scale.Name] || len(scale.Steps) == 0 {
			t.Errorf("cue %d is %+v", i, scale)
		}
		seen[scale.Name] = true
	}
}
