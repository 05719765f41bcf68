package scorer_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/scorer"
)

func TestAnOddToolCostsNoOther(t *testing.T) {
	list, err := scorer.ParseList([]byte(`{"name":"shop","instructions":7,"tools":[
		null, {"name":"a\\"}, "text", [{"name":"inner"}],
		{"name":5,"description":{},"inputSchema":true,"annotations":"x"}, {"name":"],\""}
	]}`))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, tool := range list.Tools {
		names = append(names, tool.Name)
	}
	if got := strings.Join(names, "|"); got != `a\||],"` || list.Skipped != 3 || list.Name != "shop" {
		t.Errorf("got tools %s, %d skipped, name %q", got, list.Skipped, list.Name)
	}
}

func TestEmptyListIsAList(t *testing.T) {
	for _, text := range []string{`[]`, ` [ ] `, `{"tools":[]}`} {
		if list, err := scorer.ParseList([]byte(text)); err != nil || len(list.Tools)+list.Skipped != 0 {
			t.Errorf("ParseList(%s) = %+v, %v", text, list, err)
		}
	}
	for _, text := range []string{`{}`, `{"tools":null}`, `{"tools":{}}`, `7`, `null`} {
		if _, err := scorer.ParseList([]byte(text)); err == nil || !strings.Contains(err.Error(), "not a tool list") {
			t.Errorf("ParseList(%s): %v", text, err)
		}
	}
}

func TestInvalidJSONNamesLineAndColumn(t *testing.T) {
	_, err := scorer.ParseList([]byte("{\"tools\": [\n  {\"é\": 1,, }\n]}"))
	if fault, ok := errors.AsType[*scorer.SyntaxError](err); !ok || fault.Line != 2 || fault.Column != 11 {
		t.Errorf("got %v, want line 2, column 11", err)
	}
}

func TestLimits(t *testing.T) {
	tools := func(n int) string { return "[" + strings.Repeat("{},", n-1) + "{}]" }
	nested := func(n int) string { return `[{"a":` + strings.Repeat("[", n-2) + strings.Repeat("]", n-2) + `}]` }
	values := func(n int) string { return `[{"a":[` + strings.Repeat("0,", n-3) + `0]}]` }
	sized := func(n int) string { return `[{"a":"` + strings.Repeat("x", n-10) + `"}]` }
	for limit, c := range map[string]struct{ within, past string }{
		"5,000 tools":                {tools(scorer.MaxTools), tools(scorer.MaxTools + 1)},
		"200 levels of JSON nesting": {nested(scorer.MaxDepth), nested(scorer.MaxDepth + 1)},
		"1 million JSON values":      {values(scorer.MaxValues), values(scorer.MaxValues + 1)},
		"16 MiB":                     {sized(scorer.MaxListBytes), sized(scorer.MaxListBytes + 1)},
	} {
		if _, err := scorer.ParseList([]byte(c.within)); err != nil {
			t.Errorf("at the limit of %s: %v", limit, err)
		}
		_, err := scorer.ParseList([]byte(c.past))
		if refusal, ok := errors.AsType[*scorer.LimitError](err); !ok || refusal.Limit != limit {
			t.Errorf("past the limit of %s: %v", limit, err)
		}
	}
}

func TestNewListSkipsWhatIsNotJSON(t *testing.T) {
	list, err := scorer.NewList([]json.RawMessage{nil, []byte(`{"name":`), []byte(` {"name":"a"} `), []byte(`7`)})
	if err != nil || len(list.Tools) != 1 || list.Skipped != 3 {
		t.Errorf("got %+v, %v", list, err)
	}
}

func checkAgainstEncodingJSON(t *testing.T, tool *scorer.Tool) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(tool.Raw))
	decoder.UseNumber()
	var want map[string]any
	if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(tool.Fields, want) {
		t.Fatalf("%s decoded as %#v, want %#v (%v)", tool.Raw, tool.Fields, want, err)
	}
}

func FuzzParseList(f *testing.F) {
	f.Add(`[{"name":"a\\","inputSchema":` + requiring(`{"$ref":"#/properties/x"}`) + `},null,[1,"]"]]`)
	f.Add(`[{"description":"\ud83d\ude00","annotations":{"readOnlyHint":1e-7}}]`)
	f.Fuzz(func(t *testing.T, text string) {
		list, err := scorer.ParseList([]byte(text))
		var entries []json.RawMessage
		if err != nil || json.Unmarshal([]byte(text), &entries) != nil {
			return
		}
		if got := len(list.Tools) + list.Skipped; got != len(entries) {
			t.Fatalf("found %d entries, want %d", got, len(entries))
		}
		for _, tool := range list.Tools {
			checkAgainstEncodingJSON(t, tool)
			if !strings.Contains(strings.ToLower(text), `\ud`) { // the oracle mangles lone surrogates
				checkAgainstJCS(t, tool)
			}
		}
	})
}
