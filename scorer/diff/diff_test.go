package diff_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/diff"
)

func parse(tb testing.TB, text string) *scorer.List {
	tb.Helper()
	list, err := scorer.ParseList([]byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return list
}

// outline writes each change as "kind pointer", then B if breaking and R if risky.
func outline(d *diff.Diff) string {
	var lines []string
	for _, c := range d.All() {
		line := string(c.Kind) + " " + c.Pointer
		if c.Breaking {
			line += " B"
		}
		if c.Risky {
			line += " R"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestToolFields(t *testing.T) {
	for name, tc := range map[string]struct{ before, after, want string }{
		"key order, number form and nulls": {`"_meta":{"a":1,"b":2}`, `"title":null,"_meta":{"b":2.0,"a":1}`, ""},
		"description":                      {`"description":"a"`, `"description":"b"`, "text-changed /description R"},
		"unknown field":                    {`"x/y":1`, `"x/y":2`, "field-changed /x~1y"},
		"deep in _meta":                    {`"_meta":{"a":{"b":1}}`, `"_meta":{"a":{"b":null}}`, "field-changed /_meta/a/b"},
		"empty annotations":                {`"title":"t"`, `"title":"t","annotations":{}`, "field-changed /annotations"},
		"no longer read-only":              {`"annotations":{"readOnlyHint":true}`, `"annotations":{}`, "hint-changed /annotations/readOnlyHint R"},
		"read-only as a string":            {`"annotations":{"readOnlyHint":true}`, `"annotations":{"readOnlyHint":"true"}`, "hint-changed /annotations/readOnlyHint R"},
		"newly read-only":                  {`"annotations":{}`, `"annotations":{"readOnlyHint":true}`, "hint-changed /annotations/readOnlyHint"},
		"newly destructive":                {`"annotations":{"destructiveHint":false}`, `"annotations":{"destructiveHint":true}`, "hint-changed /annotations/destructiveHint R"},
		"destructive by default":           {`"annotations":{"destructiveHint":false}`, `"annotations":{}`, "hint-changed /annotations/destructiveHint R"},
		"idle hint dropped from a read":    {`"annotations":{"readOnlyHint":true,"destructiveHint":false}`, `"annotations":{"readOnlyHint":true}`, "hint-changed /annotations/destructiveHint"},
		"input schema dropped":             {`"inputSchema":{"type":"object","properties":{"a":{}}}`, `"inputSchema":null`, "type-changed /inputSchema/type; parameter-removed /inputSchema/properties/a B"},
		"output schema dropped":            {`"outputSchema":{}`, `"outputSchema":null`, "schema-changed /outputSchema B"},
		"output schema added":              {`"outputSchema":null`, `"outputSchema":{"type":"object"}`, "schema-changed /outputSchema"},
	} {
		t.Run(name, func(t *testing.T) {
			d := diff.Compare(parse(t, `[{"name":"t",`+tc.before+`}]`), parse(t, `[{"name":"t",`+tc.after+`}]`))
			if got := outline(d); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

func TestAddedRemovedAndInstructions(t *testing.T) {
	before := parse(t, `{"instructions":"Be brief.","tools":[{"name":"kept"},{"name":"gone"}]}`)
	after := parse(t, `{"instructions":"Be long.","tools":[{"name":"new"},{"name":"kept"}]}`)
	d := diff.Compare(before, after)
	if got, want := outline(d), "text-changed /instructions R; tool-removed  B; tool-added  R"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if gone, added := d.Removed[0], d.Added[0]; gone.OldIndex != 1 || gone.NewIndex != -1 || added.OldIndex != -1 || added.NewIndex != 0 || d.Unchanged != 1 {
		t.Errorf("wrong indexes in %+v", d)
	}
	if was, now := d.Server[0].Text(); was != "Be brief." || now != "Be long." {
		t.Errorf("Text() = %q, %q", was, now)
	}
	if first := diff.Compare(nil, after); len(first.Added) != 2 || first.Breaking() || !first.Risky() {
		t.Errorf("from nothing: %s", outline(first))
	}
}

func TestDuplicateNamesPairByLikeness(t *testing.T) {
	before := parse(t, `[{"name":"t","description":"one"},{"name":"t","description":"two"},{"name":"t","description":"two"}]`)
	after := parse(t, `[{"name":"t","description":"two"},{"name":"t","description":"one","icons":[]}]`)
	d := diff.Compare(before, after)
	if got, want := outline(d), "tool-removed  B; field-changed /icons"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSetScores(t *testing.T) {
	before := parse(t, `[{"name":"a","description":"old"},{"name":"gone"}]`)
	after := parse(t, `[{"name":"unscored"},{"name":"a","description":"new"}]`)
	scored := func(tool *scorer.Tool, tdqs scorer.Score, usage int) scorer.ToolReport {
		return scorer.ToolReport{TDQS: tdqs, Scores: scorer.PerDimension[int]{Usage: usage}, ContextSignals: tool.Signals}
	}
	d := diff.Compare(before, after)
	d.SetScores(
		&scorer.Report{ServerScore: &scorer.ServerScore{OverallScore: 30}, Tools: []scorer.ToolReport{scored(before.Tools[1], 10, 1), scored(before.Tools[0], 25, 2)}},
		&scorer.Report{ServerScore: &scorer.ServerScore{OverallScore: 28}, Tools: []scorer.ToolReport{scored(after.Tools[1], 31, 5)}},
	)
	changed := d.Changed[0]
	if d.Score.Delta() != -2 || changed.Score.Delta() != 6 || *d.Removed[0].Score.Old != 10 || d.Added[0].Score.New != nil {
		t.Errorf("wrong scores in %+v", d)
	}
	if want := []diff.DimensionScore{{Dimension: scorer.Usage, Old: 2, New: 5}}; !slices.Equal(changed.Dimensions, want) {
		t.Errorf("dimensions = %v, want %v", changed.Dimensions, want)
	}

	data, err := json.Marshal(d)
	if err != nil {
		t.Fatal(err)
	}
	var stored diff.Diff
	if err := json.Unmarshal(data, &stored); err != nil || !reflect.DeepEqual(&stored, d) {
		t.Errorf("JSON does not give the diff back (%v): %s", err, data)
	}
	if d.SetScores(nil, nil); d.Score.Old != nil || d.Changed[0].Dimensions != nil {
		t.Error("scores outlived their reports")
	}
}

func TestMessagesAreOnePlainLine(t *testing.T) {
	name := `a\n\u001b[31m\u202e` + strings.Repeat("x", 5000)
	d := diff.Compare(parse(t, `[{"inputSchema":{}}]`), parse(t, `[{"inputSchema":{"properties":{"`+name+`":{}}}}]`))
	if message := d.Changed[0].Changes[0].Message; strings.ContainsAny(message, "\n\x1b\u202e") || len(message) > 200 {
		t.Errorf("message = %q", message)
	}
}

func BenchmarkCompare(b *testing.B) {
	for _, n := range []int{500, 5000} {
		list := func(kind string) *scorer.List {
			tools := make([]string, n)
			for i := range tools {
				tools[i] = fmt.Sprintf(`{"name":"same","description":"%d %s","inputSchema":{"properties":{"a":{"type":%q}}}}`, i, kind, kind)
			}
			return parse(b, "["+strings.Join(tools, ",")+"]")
		}
		before, after := list("string"), list("number")
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				diff.Compare(before, after)
			}
		})
	}
}
