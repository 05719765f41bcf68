package local_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

func TestCalibrationCases(t *testing.T) {
	half := schema("id", "ID of the record", "name", "The new name", "color", "", "hidden", "")
	for tier, definitions := range map[scorer.Tier][]definition{
		scorer.TierA: {
			listTool,
			{"list_calls", "List all calls in a date range. To filter by user or workspace, use search_calls instead.", listTool.InputSchema, readOnly},
			{"list_tasks", "Lists the open tasks of a project. For filtering, use search_tasks.", listTool.InputSchema, object{"readOnlyHint": true}},
		},
		scorer.TierC: {
			updateTool,
			{"update_folder", "Update folder settings including name, color, and visibility.", half, nil},
			{"update_label", "Updates an existing label's name, color or hidden state.", half, nil},
			{"update_contact", "Update a contact's name, email, or phone number.", schema("id", "Contact ID", "name", "Full name", "email", "", "phone", ""), nil},
			{"update_board", "Update the name, color and hidden flag of a shared board in the workspace.", half, nil},
		},
		scorer.TierD: {
			nameOnlyTool, {"search", "Search", nameOnlyTool.InputSchema, nil}, {"convert", "convert", schema("a", "", "b", "", "c", ""), nil},
			{"weather", "Weather.", schema("city", "", "days", "", "units", ""), nil},
		},
	} {
		for _, d := range definitions {
			if r := score(t, parse(t, d)); r.Tier != tier {
				t.Errorf("%s scores %v %v, want tier %s", d.Name, r.TDQS, r.Scores, tier)
			} else {
				t.Logf("%s: %v %v", d.Name, r.TDQS, r.Scores)
			}
		}
	}
	r := score(t, parse(t, definition{"add_guest", "Creates a guest record.", nil, readOnly}))
	if v := r.Justifications.Behavior; !slices.Contains(r.Flags, scorer.FlagContradiction) || v.Score != 1 || v.FixScore < 2 ||
		!strings.Contains(v.Justification, "Creates a guest record") || !strings.Contains(v.Fix, "readOnlyHint") {
		t.Errorf("a write marked read-only: flags %v, verdict %+v", r.Flags, v)
	}
}

func TestLongDenseOnlyToolEarnsAnA(t *testing.T) {
	r := evaluate(t, carefulTool)
	if tool := r.Tools[0]; tool.TDQS < 45 || r.ServerScore.OverallTier != scorer.TierA {
		t.Errorf("the tool scores %v %v, and its server %v", tool.TDQS, tool.Scores, r.ServerScore.OverallScore)
	}
}

func TestOtherLanguages(t *testing.T) {
	english := score(t, parse(t, definition{
		"get_room", "Gets the current state of a room by its number, including occupancy, cleaning and nightly price.", chineseTool.InputSchema, nil,
	}))
	if english.LowConfidence != "" {
		t.Error("English has low confidence")
	}
	for _, description := range []string{
		chineseTool.Description,
		"Consulta el estado actual de una habitación por su número, con la ocupación, la limpieza y el precio por noche.",
		"Возвращает состояние номера: занятость, уборку и цену за ночь.",
	} {
		r := score(t, with(t, parse(t, chineseTool), description, nil))
		if r.LowConfidence == "" || r.TDQS < 30 {
			t.Errorf("%s: %v (%v in English), low confidence %q", description, r.TDQS, english.TDQS, r.LowConfidence)
		}
	}
}

func TestCreditForAMissingToolIsDisclosed(t *testing.T) {
	if caveat := evaluate(t, listTool).Tools[0].Justifications.Usage.Caveat; !strings.Contains(caveat, "search_bookings") {
		t.Errorf("without the sibling, the caveat is %q", caveat)
	}
	for _, tool := range evaluate(t, listTool, definition{Name: "search_bookings"}).Tools {
		if caveat := tool.Justifications.Usage.Caveat; caveat != "" {
			t.Errorf("with the sibling, the caveat is %q", caveat)
		}
	}
}

func TestAuthorIsToldWhyATriggerEarnedNothing(t *testing.T) {
	v := score(t, parse(t, definition{Name: "get_room", Description: "Gets a hotel room. Use this when it is appropriate."})).Justifications.Usage
	if want := "too general to count (“Use this when it is appropriate”)"; v.Score > 2 || !strings.Contains(v.Justification, want) {
		t.Errorf("usage is %d: %s", v.Score, v.Justification)
	}
}

func TestOnlyTheHashedFieldsCount(t *testing.T) {
	var reports []scorer.ToolReport
	for _, raw := range []string{
		`{"name":"a_b","description":"Gets x. Use get_y first.","inputSchema":{"properties":{"p":{},"q":{},"r":{}}}}`,
		`{"_meta":{"get_y":1},"inputSchema":{"properties":{"r":{},"q":{},"p":{}}},"description":"Gets x. Use get_y first.","name":"a_b"}`,
	} {
		tool, err := scorer.ParseTool([]byte(raw))
		if err != nil {
			t.Fatal(err)
		}
		reports = append(reports, score(t, tool))
	}
	if !reflect.DeepEqual(reports[0], reports[1]) {
		t.Errorf("key order or _meta changed the report:\n%+v\n%+v", reports[0], reports[1])
	}
}

func TestVerdictsAreWellFormedAndRepeat(t *testing.T) {
	onTools(t, func(t *testing.T, tools []*scorer.Tool) {
		var reports []scorer.ToolReport
		for _, tool := range tools {
			reports = append(reports, checkVerdicts(t, tool))
		}
		// Backward, so that scratch space holds another tool's remains.
		for i, tool := range slices.Backward(tools) {
			if !reflect.DeepEqual(score(t, tool), reports[i]) {
				t.Fatalf("%s scores differently the second time", tool.Name)
			}
		}
	})
}

func checkVerdicts(t *testing.T, tool *scorer.Tool) scorer.ToolReport {
	r := score(t, tool)
	for d, v := range r.Justifications.All() {
		if text := v.Justification + v.Fix; v.Justification == "" || len(v.Justification) > 1500 || plain.Line(text) != text {
			t.Fatalf("%s, %s: bad text %q", tool.Name, d, text)
		}
		if (v.Score < 5) != (v.Fix != "") || v.Score < 5 && (v.FixScore < v.Score || v.FixScore > 5) {
			t.Fatalf("%s, %s: bad fix in %+v", tool.Name, d, v)
		}
		for _, e := range v.Evidence {
			words := tool.Description[e.Start:e.End]
			if first, _, _ := strings.Cut(plain.Line(words), " "); first == "" || !utf8.ValidString(words) ||
				!strings.Contains(v.Justification, "“"+string([]rune(first)[:1])) {
				t.Fatalf("%s, %s: %q does not quote %q", tool.Name, d, v.Justification, words)
			}
		}
	}
	return r
}

func FuzzJudge(f *testing.F) {
	for _, d := range samples {
		f.Add(d.Name, d.Description, "booking_id")
	}
	f.Fuzz(func(t *testing.T, name, description, param string) {
		d := definition{name, description, schema(param, "", "room", "The room"), readOnly}
		if tool := parse(t, d); len(tool.Gates()) == 0 {
			checkVerdicts(t, tool)
		}
		evaluate(t, d, listTool, definition{Name: param, Description: name})
	})
}
