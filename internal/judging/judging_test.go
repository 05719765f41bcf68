package judging_test

import (
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/chat/chattest"
	"github.com/toolscore/toolscore/internal/judging"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/llm"
)

func TestGivesUpOnAModelThatWillNotAnswer(t *testing.T) {
	list, err := scorer.NewList(mcptest.Tools(50))
	if err != nil {
		t.Fatal(err)
	}
	for want, c := range map[string]struct {
		response chattest.Response
		calls    int
	}{
		"quota":   {chattest.OutOfCredit(), 1},
		"flagged": {chattest.Failure(403, "moderation", "The input was flagged."), 5},
	} {
		server := chattest.New(t, chattest.Sequence(c.response))
		judge, err := llm.New(llm.Config{BaseURL: server.URL, APIKey: chattest.APIKey, Model: chattest.Model})
		if err != nil {
			t.Fatal(err)
		}
		_, err = judging.Evaluate(t.Context(), judge, list, 1, func(int) {})
		if err == nil || !strings.Contains(err.Error(), want) || len(server.Requests()) != c.calls {
			t.Errorf("%d calls, then %v", len(server.Requests()), err)
		}
	}
}
