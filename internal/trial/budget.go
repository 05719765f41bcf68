package trial

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/scorer"
)

// ErrBudget is what stops work that has spent its [Budget].
var ErrBudget = errors.New("the budget is spent")

// Budget bounds the use of a model, over any number of trials. It is checked
// before each call, so the last call may take the tokens past their limit.
type Budget struct {
	// MaxTokens and MaxCalls are the limits. Zero means none.
	MaxTokens, MaxCalls int
	Spent               Usage
}

// Check returns an [ErrBudget] if no more calls may be made.
func (b *Budget) Check() error {
	switch {
	case b.MaxTokens > 0 && b.Spent.Tokens() >= b.MaxTokens:
		return fmt.Errorf("%w: %d tokens (--token-budget)", ErrBudget, b.MaxTokens)
	case b.MaxCalls > 0 && b.Spent.Calls >= b.MaxCalls:
		return fmt.Errorf("%w: %d model calls (--call-budget)", ErrBudget, b.MaxCalls)
	default:
		return nil
	}
}

// Charge records what request cost, and returns that. Where the endpoint
// counted no tokens they are estimated, or the budget would never run out.
func (b *Budget) Charge(request chat.Request, reported chat.Usage, reply string) Usage {
	used := Usage{Calls: reported.Calls, PromptTokens: reported.PromptTokens, CompletionTokens: reported.CompletionTokens}
	if used.Calls > 0 && used.Tokens() == 0 {
		used.Estimated, used.CompletionTokens = true, scorer.EstimateTokens(reply)
		for _, message := range request.Messages {
			used.PromptTokens += used.Calls * scorer.EstimateTokens(message.Content)
		}
		for _, tool := range request.Tools {
			used.PromptTokens += used.Calls * scorer.EstimateTokens(tool.Name+" "+tool.Description+string(tool.Parameters))
		}
	}
	b.Spent.add(used)
	return used
}

// complete asks the model within the budget.
func (b *Budget) complete(ctx context.Context, model *chat.Client, request chat.Request) (chat.Reply, Usage, error) {
	if err := b.Check(); err != nil {
		return chat.Reply{}, Usage{}, err
	}
	reply, err := model.Complete(ctx, request)
	written := []string{reply.Content}
	for _, call := range reply.ToolCalls {
		written = append(written, call.Name, call.Arguments)
	}
	return reply, b.Charge(request, reply.Usage, strings.Join(written, " ")), err
}
