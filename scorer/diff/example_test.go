package diff_test

import (
	"fmt"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/diff"
)

func ExampleCompare() {
	before, _ := scorer.ParseList([]byte(`[{
		"name": "get_note", "annotations": {"readOnlyHint": true},
		"inputSchema": {"type": "object", "properties": {"format": {"enum": ["text", "html"]}}}
	}]`))
	after, _ := scorer.ParseList([]byte(`[{
		"name": "get_note", "annotations": {"readOnlyHint": false},
		"inputSchema": {"type": "object", "properties": {"format": {"enum": ["text"]}}}
	}]`))

	for tool, change := range diff.Compare(before, after).All() {
		fmt.Printf("%s: %s (breaking: %t, risky: %t)\n", tool.Name, change.Message, change.Breaking, change.Risky)
	}
	// Output:
	// get_note: The tool is no longer read-only: readOnlyHint changed from true to false. (breaking: false, risky: true)
	// get_note: Parameter "format" no longer allows "html". (breaking: true, risky: false)
}

func ExampleWords() {
	for _, span := range diff.Words("Lists all the notes.", "Lists your newest notes.") {
		fmt.Printf("%s %q\n", span.Op, span.Text)
	}
	// Output:
	// equal "Lists "
	// delete "all the"
	// insert "your newest"
	// equal " notes."
}
