package lint_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

const sound = `{
	"name": "get_note", "title": "Get a note",
	"description": "Returns the text of one note. Fails if the ID is unknown.",
	"inputSchema": {"type": "object", "properties": {"id": {"type": "string", "description": "As in n_123."}}, "required": ["id"]},
	"outputSchema": {"type": "object", "properties": {"text": {"type": "string", "description": "Markdown."}}},
	"annotations": {"title": "Get a note", "readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false}
}`

func severities(r *lint.Report) map[string]lint.Severity {
	found := map[string]lint.Severity{}
	for _, f := range r.Findings {
		found[f.Rule] = f.Severity
	}
	return found
}

func TestASoundToolHasNoFindings(t *testing.T) {
	for _, profile := range append(lint.Profiles(), "") {
		r := lint.Check(parse(t, "["+sound+"]"), lint.Options{Profile: profile})
		if len(r.Findings) > 0 || !r.Readiness[0].Ready || !r.Readiness[1].Ready || r.Tools[0].Suggestion != nil {
			t.Errorf("under %q: %+v", profile, r)
		}
	}
}

func TestProfilesRaiseAndAddFindings(t *testing.T) {
	list := parse(t, "["+sound+","+strings.ReplaceAll(sound, `"title"`, `"x"`)+"]")
	for profile, want := range map[lint.Profile]map[string]lint.Severity{
		"":             {"duplicate-name": lint.Warning},
		lint.OpenAI:    {"duplicate-name": lint.Error, "title-in-both-places": lint.Info},
		lint.Anthropic: {"duplicate-name": lint.Warning, "missing-title": lint.Error, "title-in-both-places": lint.Info},
	} {
		r := lint.Check(list, lint.Options{Profile: profile})
		if got := severities(r); !maps.Equal(got, want) {
			t.Errorf("under %q got %v, want %v", profile, got, want)
		}
		anthropic, openAI := r.Readiness[0], r.Readiness[1]
		if anthropic.Ready || openAI.Ready || anthropic.Blockers[0].Rule != "missing-title" || len(openAI.Blockers[0].Tools) != 2 {
			t.Errorf("under %q the readiness is %+v", profile, r.Readiness)
		}
	}
}

func TestIgnore(t *testing.T) {
	var ignores []lint.Ignore
	for _, text := range []string{"no-description:a:b", " invalid-input-schema "} {
		ignore, err := lint.ParseIgnore(text)
		if err != nil {
			t.Fatal(err)
		}
		ignores = append(ignores, ignore)
	}
	r := lint.Check(parse(t, `[{"name":"a:b"},{"name":"c"}]`), lint.Options{Ignore: ignores})
	if r.Ignored != 3 || r.Count(lint.Error) != 1 || r.Tools[1].Findings[0].Rule != "no-description" || len(r.Readiness[1].Blockers) != 3 {
		t.Errorf("got %+v", r)
	}
	for _, text := range []string{"", "no-such-rule", "no-description:"} {
		if _, err := lint.ParseIgnore(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
	if _, err := lint.ParseProfile("google"); err == nil {
		t.Error("an unknown profile was accepted")
	}
}

func TestReportJSON(t *testing.T) {
	for text, want := range map[string][]string{
		`[]`:             {`"specVersion":"1.3"`, `"findings":[]`, `"shadowCandidates":[]`, `"tools":[]`, `"ready":false,"blockers":[]`},
		`[{"name":"a"}]`: {`"rule":"no-description","severity":"error","tool":"a"`, `"flags":["No Description"]`, `"contextSignals":{`},
	} {
		data, err := json.Marshal(lint.Check(parse(t, text), lint.Options{}))
		for _, part := range want {
			if err != nil || !strings.Contains(string(data), part) {
				t.Errorf("%s is not in %s (%v)", part, data, err)
			}
		}
	}
}

func TestSuggestions(t *testing.T) {
	// Each hint is T, F, or ? where the text does not settle it.
	for _, tc := range []struct{ name, description, want string }{
		{"list_notes", "Lists the notes in your account.", "TFTF"},
		{"web_search", "Searches the web.", "TFTT"},
		{"delete_note", "Deletes a note. Idempotent.", "FTT?"},
		{"create_note", "Creates a note. It is not idempotent.", "FFF?"},
		{"create_or_update_note", "Creates a note.", "F???"},
		{"get_chart", "Gets a chart and saves it to disk.", "????"},
		{"process", "Runs the job.", "????"},
	} {
		s := lint.Check(parse(t, "["+tool(tc.name, tc.description)+"]"), lint.Options{}).Tools[0].Suggestion
		var got strings.Builder
		for _, h := range s.Hints {
			got.WriteString(map[any]string{true: "T", false: "F", nil: "?"}[s.Annotations[h.Hint]])
			if h.Reason == "" || (h.Value == nil) != strings.HasSuffix(h.Reason, "?") {
				t.Errorf("%s: %+v", tc.name, h)
			}
		}
		if got.String() != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, &got, tc.want)
		}
	}
}

func TestAContradictedHintIsSuggestedAfresh(t *testing.T) {
	list := parse(t, "["+tool("delete_note", "Deletes a note.", `"annotations":{"readOnlyHint":true,"destructiveHint":false,"openWorldHint":false}`)+"]")
	want := map[string]any{"readOnlyHint": false, "destructiveHint": true, "openWorldHint": false}
	if got := lint.Check(list, lint.Options{}).Tools[0].Suggestion.Annotations; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// checkReport fails unless a report on any list keeps the package's promises.
func checkReport(t *testing.T, list *scorer.List) {
	t.Helper()
	r, again := lint.Check(list, lint.Options{Profile: lint.OpenAI}), lint.Check(list, lint.Options{Profile: lint.OpenAI})
	if again.GeneratedAt = r.GeneratedAt; !reflect.DeepEqual(r, again) {
		t.Error("two runs differ")
	}
	all := r.ServerFindings()
	for _, tool := range r.Tools {
		all = append(all, tool.Findings...)
	}
	if !slices.Equal(all, r.Findings) || r.Readiness[1].Ready != (r.Count(lint.Error) == 0 && len(list.Tools) > 0) {
		t.Error("the parts of the report disagree")
	}
	for _, f := range r.Findings {
		for _, text := range []string{f.Message, f.Match, f.Fix} {
			if text != plain.Line(text) || len(text) > 5000 {
				t.Errorf("%s says %q", f.Rule, text)
			}
		}
	}
}

func TestAReportDoesNotMultiplyItsInput(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	list := parse(t, `[{"name":"`+long+`","inputSchema":{"properties":{"`+long+`":{"anyOf":[`+strings.Repeat(`{"type":1},`, 1000)+`{}]}}}}]`)
	if data, _ := json.Marshal(lint.Check(list, lint.Options{})); len(data) > len(list.Tools[0].Raw) {
		t.Errorf("the report has %d bytes", len(data))
	}
}

func TestCorpus(t *testing.T) {
	for _, file := range corpus.Servers(t) {
		checkReport(t, parse(t, string(file.Data)))
	}
}

func FuzzCheck(f *testing.F) {
	for _, rule := range lint.Rules() {
		f.Add(rule.Bad.Tools)
	}
	f.Add(`[{"name":"\u001b[2J\n","description":"Use \u202e a_b.","inputSchema":{"properties":{"\u0000":3},"required":["\r"],"$ref":"\u0007"}},{}]`)
	f.Fuzz(func(t *testing.T, text string) {
		if list, err := scorer.ParseList([]byte(text)); err == nil {
			checkReport(t, list)
		}
	})
}

func BenchmarkCorpus(b *testing.B) {
	var lists []*scorer.List
	tools := 0
	for _, file := range corpus.Servers(b) {
		lists = append(lists, parse(b, string(file.Data)))
		tools += len(lists[len(lists)-1].Tools)
	}
	for b.Loop() {
		for _, list := range lists {
			lint.Check(list, lint.Options{})
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*tools), "µs/tool")
}

// Tools that are all alike are the worst case for the rules that compare them.
func BenchmarkAlikeTools(b *testing.B) {
	for _, n := range []int{500, 5000} {
		tools := make([]string, n)
		for i := range tools {
			tools[i] = strings.Replace(sound, "get_note", fmt.Sprint("get_note", strings.Repeat("_", i%50)), 1)
		}
		list := parse(b, "["+strings.Join(tools, ",")+"]")
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				lint.Check(list, lint.Options{})
			}
		})
	}
}
