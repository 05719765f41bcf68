package notice

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

const base = "https://registry.test"

type tools = []scorecard.ToolChange

func rescore(sequence int64, from, to scorer.Score, c scorecard.Changes) event.Event {
	return event.Event{Server: "a/b", Sequence: sequence, Type: event.Rescored, Data: event.Data{
		Cause: scorecard.DefinitionsChanged, From: &from, To: &to, CaptureID: sequence, PreviousCaptureID: new(sequence - 1), Changes: &c,
	}}
}

func roundTrip(t *testing.T, n Notice) (decoded Notice) {
	t.Helper()
	body, err := n.JSON()
	if err != nil || len(body) >= MaxBytes || json.Unmarshal(body, &decoded) != nil {
		t.Fatalf("%d bytes, %v", len(body), err)
	}
	return decoded
}

func TestTheWireFormat(t *testing.T) {
	e := rescore(2, 36, 29, scorecard.Changes{Breaking: true, Removed: tools{{Name: "x", Address: "x", From: new(scorer.Score(40)), Breaking: true}}})
	const want = `{"type":"server.rescored","timestamp":"0001-01-01T00:00:00Z","data":{"server":"a/b","sequence":2,` +
		`"summary":"a/b fell from 3.6 (A) to 2.9 (C), with a breaking change","url":"https://registry.test/servers/a/b",` +
		`"diffUrl":"https://registry.test/servers/a/b/changes?from=1\u0026to=2","cause":"definitions_changed",` +
		`"oldScore":3.6,"oldTier":"A","newScore":2.9,"newTier":"C","changes":{"added":[],` +
		`"removed":[{"name":"x","address":"x","from":4.0,"to":null,"breaking":true}],"changed":[],` +
		`"instructions":false,"breaking":true,"risky":false}}}`
	if got, err := Of(e, "", base).JSON(); string(got) != want {
		t.Errorf("%s, %v", got, err)
	}
}

func TestALargeChangeKeepsItsGravestTools(t *testing.T) {
	var c scorecard.Changes
	for i := range 5000 {
		c.Changed = append(c.Changed, scorecard.ToolChange{Address: fmt.Sprint(i), Notes: []string{strings.Repeat("<", 200)}, Breaking: i == 4321})
	}
	n := Of(rescore(2, 30, 30, c), "", base)
	got := roundTrip(t, n).Data.Changes
	if len(got.Changed) < 10 || got.Changed[0].Address != "4321" || len(got.Changed)+got.Omitted != 5000 {
		t.Errorf("kept %d, omitted %d", len(got.Changed), got.Omitted)
	}
	if w := n.Words(); len(w.Items)+w.More != 5000 || !slices.Contains(w.Lines, "5000 tools changed.") || c.Changed[0].Address != "0" {
		t.Errorf("%d items and %d more under %q", len(w.Items), w.More, w.Lines)
	}
}

func TestGatheringLosesNothing(t *testing.T) {
	g := Gatherer{BaseURL: base}
	g.Add(rescore(1, 40, 20, scorecard.Changes{Risky: true, Changed: tools{
		{Address: "x", Risky: true, Notes: []string{"No longer read-only."}, NewFlags: []scorer.Flag{scorer.FlagContradiction}},
	}}))
	g.Add(event.Event{Server: "a/b", Sequence: 2, Type: event.Down})
	for sequence := range int64(497) {
		g.Add(rescore(sequence+3, 20, 20, scorecard.Changes{Instructions: true}))
	}
	g.Add(rescore(500, 20, 39, scorecard.Changes{Changed: tools{{Address: "x", Notes: []string{"Read-only again."}}}}))

	n, _ := g.Notice()
	d := roundTrip(t, n).Data
	tool := d.Changes.Changed[0]
	if n.Type != Gathered || len(d.Sequences) != 500 || d.Sequence != 500 || d.Events[maxSteps-1].Sequence != 500 ||
		*d.OldScore != 40 || *d.NewScore != 39 || !d.Changes.Risky || !d.Changes.Instructions ||
		!tool.Risky || tool.Notes[0] != "No longer read-only." || tool.More != 1 || len(tool.NewFlags) != 1 {
		t.Errorf("%+v\n%+v", d, d.Changes)
	}
}
