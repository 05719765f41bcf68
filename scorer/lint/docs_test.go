package lint_test

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"
	"text/template"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer/lint"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

// precision is how many of an inferred rule's findings on real tools were
// read, and how many of those were right.
type precision struct{ Read, Right int }

func TestTheReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	var figures map[string]*precision
	data, err := os.ReadFile("testdata/precision.json")
	if err != nil || json.Unmarshal(data, &figures) != nil {
		t.Fatal("testdata/precision.json is unreadable:", err)
	}
	for _, rule := range lint.Rules() {
		if p := figures[rule.ID]; rule.Inferred != (p != nil) || p != nil && 10*p.Right < 9*p.Read {
			t.Fatalf("%s: each inferred rule, and no other, needs a precision of 9 in 10 on record", rule.ID)
		}
	}

	var page strings.Builder
	tmpl := template.Must(template.New("rules.md.tmpl").Funcs(template.FuncMap{
		"labels": labels, "example": exampleText, "text": strings.NewReplacer("$", `\$`, "<", "&lt;").Replace,
	}).ParseFiles("testdata/rules.md.tmpl"))
	if err := tmpl.Execute(&page, map[string]any{"Rules": lint.Rules(), "Precision": figures}); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != page.String() {
		t.Error("docs/rules.md is stale: run go test ./scorer/lint -run Reference -update")
	}
}

func labels(profiles []lint.Profile) string {
	var names []string
	for _, p := range profiles {
		names = append(names, p.Label())
	}
	return strings.Join(names, ", ")
}

func exampleText(e lint.Example) string {
	if e.Tools == "" {
		data, _ := json.Marshal(map[string]any{"endpoint": e.Endpoint})
		return string(data)
	}
	lines := strings.Split(e.Tools, "\n")
	for i := range lines {
		lines[i] = plain.Cut(lines[i], 200)
	}
	return strings.Join(lines, "\n")
}
