package scorer_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/scorer"
)

func TestTokenEstimateIsNearARealTokenizer(t *testing.T) {
	files := corpus.Servers(t)
	o200k := codec.NewO200kBase()
	var errors, bias, servers float64
	for i := 0; i < len(files); i += 4 {
		list, err := scorer.ParseList(files[i].Data)
		if err != nil {
			t.Fatal(err)
		}
		estimate, counted := 0, 0
		for _, tool := range list.Tools {
			text, err := json.Marshal(tool)
			if err != nil {
				t.Fatal(err)
			}
			n, err := o200k.Count(string(text))
			if err != nil {
				t.Fatal(err)
			}
			estimate, counted = estimate+tool.Signals.DefinitionTokens, counted+n
		}
		off := float64(estimate-counted) / float64(counted)
		errors, bias, servers = errors+math.Abs(off), bias+off, servers+1
	}
	t.Logf("%.0f servers: mean error %.1f%%, bias %+.1f%%", servers, 100*errors/servers, 100*bias/servers)
	if errors/servers > 0.05 {
		t.Error("the estimate is off by more than 5% on average")
	}
}
