package local_test

import (
	"context"
	"fmt"
	"log"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/local"
)

func Example() {
	tool, err := scorer.ParseTool([]byte(`{
		"name": "delete_guest",
		"description": "Deletes a guest.",
		"annotations": {"readOnlyHint": true}
	}`))
	if err != nil {
		log.Fatal(err)
	}
	report, err := scorer.ScoreTool(context.Background(), local.New(), tool, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Flags)
	fmt.Println(report.Justifications.Behavior.Justification)
	// Output:
	// [Annotation Contradiction]
	// The description says “Deletes a guest”, but readOnlyHint is true.
}
