package scorer_test

import (
	"context"
	"fmt"
	"log"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/local"
)

func ExampleEvaluate() {
	list, err := scorer.ParseList([]byte(`{"tools": [{"name": "ping", "inputSchema": {"type": "object"}}]}`))
	if err != nil {
		log.Fatal(err)
	}
	report, err := scorer.Evaluate(context.Background(), local.New(), list, scorer.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, tool := range report.Tools {
		fmt.Println(tool.Name, tool.TDQS, tool.Tier, tool.Flags)
	}
	// Output: ping 1.0 D [No Description]
}
