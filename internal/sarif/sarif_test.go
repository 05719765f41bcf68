package sarif

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/scorer/diff"
	"github.com/toolscore/toolscore/scorer/lint"
)

const (
	before = `[
{"name": "gone", "description": "Go."},
{"name": "kept", "description": "Keep."}]`
	after = `[{"name": "twin"}, {"name": "twin"},
{"name": "kept",
 "description": "Keep {0} [this](link).",
 "annotations": {
  "readOnlyHint": "yes"}}]`
)

func read(t *testing.T, path, text string) (*input.Document, File) {
	t.Helper()
	doc, err := input.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc, File{path, doc.Locator().Line}
}

func logs(t *testing.T) map[string]*Log {
	oldDoc, oldFile := read(t, "old.json", before)
	newDoc, newFile := read(t, "./my tools.json", after)
	report := lint.Check(newDoc.List, lint.Options{Endpoint: lint.Endpoint{Transport: "sse"}})
	changes := diff.Compare(oldDoc.List, newDoc.List)
	return map[string]*Log{
		"findings":      Findings(report, newFile),
		"live findings": Findings(report, File{}),
		"changes":       Changes(changes, oldFile, newFile),
		"live changes":  Changes(changes, oldFile, File{}),
		"no changes":    Changes(diff.Compare(nil, nil), File{}, File{}),
	}
}

func TestResultsPointAtTheirLines(t *testing.T) {
	all := logs(t)
	for _, c := range []struct {
		log, rule, level, uri string
		line                  int
	}{
		{"findings", "non-boolean-hint", "error", "my%20tools.json", 5},
		{"findings", "legacy-sse", "warning", "my%20tools.json", 1},
		{"live findings", "non-boolean-hint", "error", "", 0},
		{"changes", "tool-removed", "error", "old.json", 2},
		{"changes", "text-changed", "warning", "my%20tools.json", 3},
		{"live changes", "tool-added", "warning", "old.json", 1},
	} {
		run := all[c.log].Runs[0]
		r := run.Results[slices.IndexFunc(run.Results, func(r result) bool { return r.RuleID == c.rule })]
		at := r.Locations[0].Physical
		if r.Level != c.level || at.Artifact.URI != c.uri || at.Region.StartLine != c.line || run.Tool.Driver.Rules[r.RuleIndex].ID != c.rule {
			t.Errorf("%s: %+v", c.log, r)
		}
	}
	seen := map[string]bool{}
	for _, r := range all["findings"].Runs[0].Results {
		if seen[r.Fingerprints["toolscore/v1"]] {
			t.Errorf("%+v shares its fingerprint", r)
		}
		seen[r.Fingerprints["toolscore/v1"]] = true
	}
}

func TestLogsFitTheOASISSchema(t *testing.T) {
	path := os.Getenv("TOOLSCORE_SARIF_SCHEMA")
	if path == "" {
		t.Skip("set TOOLSCORE_SARIF_SCHEMA to a copy of " + schemaURL)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	for name, log := range logs(t) {
		data, err := json.Marshal(log)
		if err != nil {
			t.Fatal(err)
		}
		instance, _ := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err := schema.Validate(instance); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
