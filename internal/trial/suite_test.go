package trial

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func loadSuite(t *testing.T, text string) (*Suite, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "suite.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadSuite(path)
}

const smallSuite = `# A comment.
suite: notes
description: >
  Folded text.
server:
  command: node
  args: ["server.js", 8080, "${TOOLSCORE_SANDBOX}/db", "${TRIAL_TEST_UNSET}"]
  env:
    DEBUG: true
scenarios:
  - id: one
    prompt: >
      Find the
      note.
    expected_tool: find
    expected_args: {since: 2026-01-02, limit: 3, tags: [no]}
  - id: two
    prompt: List them.
    expected_tool: list
    max_calls: 2
`

func TestLoadSuite(t *testing.T) {
	want := []Scenario{
		{"one", "Find the note.", "find", []byte(`{"since":"2026-01-02","limit":3,"tags":["no"]}`), 1},
		{"two", "List them.", "list", nil, 2},
	}
	for _, text := range []string{smallSuite, "\ufeff" + strings.ReplaceAll(smallSuite, "\n", "\r\n"), "---\n" + smallSuite} {
		suite, err := loadSuite(t, text)
		if err != nil || !reflect.DeepEqual(suite.Scenarios, want) || suite.Setup != "" {
			t.Fatalf("got %+v, %v", suite, err)
		}
		from, err := suite.Server.source("/box")
		if err != nil || !slices.Equal(from.Command.Args, []string{"node", "server.js", "8080", "/box/db", "${TRIAL_TEST_UNSET}"}) || !slices.Contains(from.Command.Env, "DEBUG=true") {
			t.Errorf("got %+v, %v", from.Command, err)
		}
	}
}

func TestBadSuitesNameTheCause(t *testing.T) {
	for _, tc := range []struct{ old, new, want string }{
		{"suite: notes", "", `"suite" is missing`},
		{"  command: node", "  url: http://example.test", "args and env go with a command"},
		{"  command: node", "", "either a command or a url"},
		{"expected_args", "expected_arg", `scenario 1, one: unknown key "expected_arg"`},
		{"id: two", "id: one", "scenario 2, one: an earlier scenario has the same id"},
		{"    expected_tool: list\n", "", "scenario 2, two: it needs"},
		{"max_calls: 2", "max_calls: 0", "at least 1"},
		{"max_calls: 2", "max_calls: two", "max_calls must be a whole number"},
		{"max_calls: 2", "expected_args: [a]", "expected_args must be a map"},
		{"  env:", "\tenv:", "line 8"},
		{smallSuite, "- a list", "expected a map"},
	} {
		if _, err := loadSuite(t, strings.Replace(smallSuite, tc.old, tc.new, 1)); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("with %q: got %v, want %q", tc.new, err, tc.want)
		}
	}
}
