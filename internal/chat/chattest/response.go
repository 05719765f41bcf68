package chattest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/scorer"
)

// Response is what the endpoint does with one call.
type Response struct {
	Content   string
	ToolCalls []chat.ToolCall
	// FinishReason is by default "stop", or "tool_calls" if there are any.
	FinishReason string

	// Status is by default 200.
	Status int
	Header http.Header
	// Body, if set, is sent in place of a completion.
	Body string
	// Hangup drops the connection without an answer.
	Hangup bool
}

// Text is a plain message from the model.
func Text(content string) Response { return Response{Content: content} }

// JSON is a message that holds v.
func JSON(v any) Response { return Text(encode(v)) }

// Call is the model choosing a tool, with arguments written as JSON.
func Call(name, arguments string) Response {
	return Response{ToolCalls: []chat.ToolCall{{Name: name, Arguments: arguments}}}
}

// Failure is an error in OpenAI's form.
func Failure(status int, code, message string) Response {
	kind := "invalid_request_error"
	if status >= http.StatusInternalServerError {
		kind = "server_error"
	}
	return Response{Status: status, Body: encode(object{"error": object{"message": message, "type": kind, "param": nil, "code": code}})}
}

// RateLimited is a 429 with a Retry-After header.
func RateLimited(seconds int) Response {
	r := Failure(http.StatusTooManyRequests, "rate_limit_exceeded", "Rate limit reached.")
	r.Header = http.Header{"Retry-After": {strconv.Itoa(seconds)}}
	return r
}

// OutOfCredit is the 429 that no retry mends.
func OutOfCredit() Response {
	return Failure(http.StatusTooManyRequests, "insufficient_quota", "You exceeded your current quota.")
}

// ProviderFailure is an error within a 200, as OpenRouter sends once a call has begun.
func ProviderFailure(code int, message string) Response {
	return Response{Body: encode(object{"error": object{"code": code, "message": message}})}
}

// Unsupported is the refusal of a request field, such as "temperature" or
// "response_format", that the model does not take.
func Unsupported(field string) Response {
	return Failure(http.StatusBadRequest, "unsupported_value", fmt.Sprintf("Unsupported value: '%s' is not supported with this model.", field))
}

type object = map[string]any

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func (r Response) body(request Request) string {
	if r.Body != "" || r.Status > http.StatusOK {
		return r.Body
	}
	message, finish := object{"role": "assistant", "content": r.Content, "refusal": nil}, "stop"
	if len(r.ToolCalls) > 0 {
		var calls []object
		for i, call := range r.ToolCalls {
			calls = append(calls, object{
				"id": cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", len(request.Messages), i)), "type": "function",
				"function": object{"name": call.Name, "arguments": call.Arguments},
			})
		}
		message["content"], message["tool_calls"], finish = nil, calls, "tool_calls"
	}
	in, out := scorer.EstimateTokens(request.Prompt()+encode(request.Tools)), scorer.EstimateTokens(encode(message))
	return encode(object{
		"id": "chatcmpl-test", "object": "chat.completion", "created": 1, "model": request.Model,
		"choices": []object{{"index": 0, "message": message, "finish_reason": cmp.Or(r.FinishReason, finish)}},
		"usage":   object{"prompt_tokens": in, "completion_tokens": out, "total_tokens": in + out},
	})
}
