package trial

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/source"
)

// spareCalls is how far past max_calls a model may go before it is cut off. By
// then the run has failed, and only the hit is still open.
const spareCalls = 5

// briefing says nothing of how to choose a tool: that is the descriptions' job.
const briefing = "You are an assistant with tools. Carry out the user's request, then answer briefly. The user cannot reply to questions."

// converse is one run. With an error, the run is as far as it got.
func (r *Runner) converse(ctx context.Context, box toolbox, scenario Scenario) (Run, error) {
	run := Run{Calls: []Call{}}
	request := chat.Request{
		Tools: box.functions, Temperature: r.Temperature,
		Messages: []chat.Message{chat.System(strings.TrimSpace(briefing + "\n\n" + r.server.Instructions)), chat.User(scenario.Prompt)},
	}
	for {
		reply, used, err := r.Budget.complete(ctx, r.Model, request)
		if run.Usage.add(used); err != nil {
			return run, err
		}
		if len(reply.ToolCalls) == 0 {
			run.Answer = cmp.Or(reply.Content, reply.Refusal)
			return run, unfinished(reply, run)
		}
		for i := range reply.ToolCalls {
			// Some local servers leave ids out, and then want them back.
			reply.ToolCalls[i].ID = cmp.Or(reply.ToolCalls[i].ID, fmt.Sprintf("call%05d", len(run.Calls)+i))
		}
		request.Messages = append(request.Messages, reply.Message())
		for _, chosen := range reply.ToolCalls {
			if run.CutOff = len(run.Calls)-spareCalls == scenario.MaxCalls; run.CutOff {
				return run, nil
			}
			call, err := r.call(ctx, box, chosen)
			if run.Calls = append(run.Calls, call); err != nil {
				r.disconnect()
				return run, &source.UnreachableError{Err: err}
			}
			request.Messages = append(request.Messages, chat.ToolResult(chosen.ID, call.Result))
		}
	}
}

// unfinished tells a model that was stopped before it could choose from one
// that chose to call nothing.
func unfinished(reply chat.Reply, run Run) error {
	if len(run.Calls) == 0 && (reply.FinishReason == "length" || reply.FinishReason == "content_filter") {
		return &chat.Error{Status: http.StatusOK, Message: "it was cut short (" + reply.FinishReason + ") before any tool call"}
	}
	return nil
}

// call carries out the model's choice, if that is allowed and well formed.
func (r *Runner) call(ctx context.Context, box toolbox, chosen chat.ToolCall) (call Call, err error) {
	call = Call{Tool: cmp.Or(box.tools[chosen.Name], chosen.Name), Arguments: json.RawMessage(chosen.Arguments), IsError: true}
	wellFormed := json.Valid(call.Arguments) && strings.HasPrefix(strings.TrimSpace(chosen.Arguments), "{")
	if !wellFormed {
		call.Arguments = json.RawMessage(mcpwire.Quote(chosen.Arguments))
	}
	switch readOnly, exists := r.readOnly[call.Tool]; {
	case !exists:
		call.Result = "Error: there is no tool of that name."
	case !readOnly && !r.AllowWrites:
		call.Result, call.Refused = "Error: the user did not permit this call, because the tool may change data.", true
	case !wellFormed:
		call.Result = "Error: the arguments are not a JSON object."
	default:
		call.Result, call.IsError, err = r.session.call(ctx, call.Tool, call.Arguments)
	}
	return call, err
}
