package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/chat/chattest"
)

// labeled writes a corpus of six servers, labeled 4 throughout, and a reserved
// one that has labels but no capture.
func labeled(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{"reserved.txt": "s6\n"}
	for i := range 7 {
		if i < 6 {
			files[fmt.Sprintf("servers/s%d.json", i)] = `{"tools":[{"name":"list_pets","description":"Lists the pets of a shelter."}]}`
		}
		files["tool-labels.jsonl"] += fmt.Sprintf(`{"server":"s%d","tool":"list_pets","scores":{"purpose_clarity":4,"usage_guidelines":4,`+
			`"behavioral_transparency":4,"parameter_semantics":4,"conciseness_structure":4,"contextual_completeness":4}}`+"\n", i)
		files["server-labels.jsonl"] += fmt.Sprintf(`{"server":"s%d","scores":{"disambiguation":4,"naming_consistency":4,`+
			`"tool_count_appropriateness":4,"completeness":4}}`+"\n", i)
	}
	if err := os.Mkdir(filepath.Join(dir, "servers"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestCommand(t *testing.T) {
	dir, model := labeled(t), chattest.New(t, chattest.Grader(3))
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"--alone"}, "TDQS 6 0.000 +0.000 100.0% same tier"},
		{[]string{"--judge", "local", "--worst", "1"}, "labeled {4 4 4 4 4 4} Lists the pets"},
		{
			[]string{"--judge", "llm", "--servers", "2", "--base-url", model.URL, "--model", chattest.Model, "--api-key", chattest.APIKey},
			"TDQS 2 1.000 -1.000 0.0% same tier",
		},
		{[]string{"--judge", "oracle"}, `not "oracle"`},
		{[]string{"--write", "--servers", "5"}, "leave out"},
		{[]string{"--corpus", t.TempDir()}, "tool-labels.jsonl"},
	} {
		var out strings.Builder
		cmd := command()
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		cmd.SetArgs(append([]string{"--corpus", dir}, c.args...))
		_ = cmd.ExecuteContext(t.Context()) // the error is printed
		if got := strings.Join(strings.Fields(out.String()), " "); !strings.Contains(got, c.want) {
			t.Errorf("%v printed\n%s\nwant %q", c.args, out.String(), c.want)
		}
	}
}
