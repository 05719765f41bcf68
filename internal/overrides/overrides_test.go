package overrides

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func load(t *testing.T, text string) (Set, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "overrides")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestEveryFormReadsTheSame(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"find": "Café."}`)
	for _, text := range []string{
		`{"find": "Café."}`,
		`{"find": {"description": "Caf\u00e9."}}`,
		`{"round": 1, "diagnosis": "x", "rationales": {"find": "y"}, "overrides": {"find": "Café."}}`,
		"\ufeff{\r\n // why\r\n \"find\": \"Café.\",\r\n}\r\n",
		"# why\nfind: Café.\n",
		utf16,
	} {
		set, err := load(t, text)
		if got, _ := json.Marshal(set); err != nil || string(got) != `{"find":"Café."}` {
			t.Errorf("%q gave %s, %v", text, got, err)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "empty",
		`["find"]`:                   "expected a map",
		"{\n\"find\": 'x'}":          "line 2",
		`{"find": 3}`:                `tool "find": an override is`,
		`{"find": {"name": ""}}`:     `"name" cannot be overridden`,
		`{"find": {"title": 1}}`:     "title must be text",
		`{"find": "a", "find": "b"}`: "two overrides",
		"a: b\n---\nc: d\n":          "more than one",
		`{"find": {"annotations": {"readOnlyHint": "true"}}}`: "readOnlyHint must be true or false",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestApplyKeepsEverythingElse(t *testing.T) {
	set, err := Parse([]byte(`{"a.b": "New \"words\".", "c": {"title": "C", "annotations": {"readOnlyHint": true, "openWorldHint": null, "x.y": [1,
		2]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	for tool, want := range map[string]string{
		`{"z":1e999, "description":"Old.","name":"a.b","inputSchema":{"description":"Kept."}}`: `{"z":1e999, "description":"New \"words\".","name":"a.b","inputSchema":{"description":"Kept."}}`,
		`{"name":"c","annotations":{"title":"T","readOnlyHint":false,"openWorldHint":true}}`:   `{"name":"c","annotations":{"title":"T","readOnlyHint":true,"x.y":[1,2]},"title":"C"}`,
		`{"name":"c","annotations":[1]}`: `{"name":"c","annotations":{"readOnlyHint":true,"x.y":[1,2]},"title":"C"}`,
		`{"name":"other"}`:               `{"name":"other"}`,
		`null`:                           `null`,
	} {
		if got := set.Apply(tool); got != want {
			t.Errorf("Apply(%s)\n got %s\nwant %s", tool, got, want)
		}
	}
}

func FuzzApply(f *testing.F) {
	f.Add(`{"a":{"description":"x\n","title":"y","annotations":{"k":null,"j":{}}}}`, `{"name":"a","annotations":{"k":1}}`)
	f.Fuzz(func(t *testing.T, file, tool string) {
		if !json.Valid([]byte(file)) || !json.Valid([]byte(tool)) {
			return
		}
		if set, err := Parse([]byte(file)); err == nil {
			if got := set.Apply(tool); !json.Valid([]byte(got)) {
				t.Errorf("Apply gave %s", got)
			}
		}
	})
}
