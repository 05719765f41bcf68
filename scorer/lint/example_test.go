package lint_test

import (
	"fmt"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

func ExampleCheck() {
	list, _ := scorer.ParseList([]byte(`[{
		"name": "count_notes",
		"description": "Counts the user's notes.",
		"inputSchema": {"type": "object"},
		"annotations": {"readOnlyHint": true, "destructiveHint": false, "openWorldHint": false}
	}]`))
	report := lint.Check(list, lint.Options{Profile: lint.Anthropic})

	for _, f := range report.Findings {
		if f.Severity == lint.Error {
			fmt.Println(f.Rule, f.Tool, f.Pointer, f.Message)
		}
	}
	for _, r := range report.Readiness {
		fmt.Println(r.Profile.Label(), "ready:", r.Ready)
	}
	// Output:
	// missing-title count_notes /title The tool has no title.
	// Anthropic ready: false
	// OpenAI ready: true
}
