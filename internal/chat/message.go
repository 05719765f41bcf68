package chat

import (
	"cmp"
	"encoding/json"
)

// Message is one entry of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	// ToolCalls are those that the model made in this message.
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
	// ToolCallID names the call that this message is the result of.
	ToolCallID string `json:"tool_call_id,omitempty"`
}

// System returns the instructions that open a conversation.
func System(content string) Message { return Message{Role: "system", Content: content} }

// User returns a message to the model.
func User(content string) Message { return Message{Role: "user", Content: content} }

// Assistant returns an earlier message from the model.
func Assistant(content string) Message { return Message{Role: "assistant", Content: content} }

// ToolResult answers one call. Each call of a message needs one, before any other message.
func ToolResult(callID, content string) Message {
	return Message{Role: "tool", Content: content, ToolCallID: callID}
}

// Message returns the reply as an entry of the conversation.
func (r Reply) Message() Message {
	return Message{Role: "assistant", Content: r.Content, ToolCalls: r.ToolCalls}
}

// ToolCall is the model's choice of a function.
type ToolCall struct {
	ID   string
	Name string
	// Arguments is what the model wrote. It is meant to be a JSON object, but
	// may not be valid.
	Arguments string
}

type wireCall[Arguments any] struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string    `json:"name"`
		Arguments Arguments `json:"arguments"`
	} `json:"function"`
}

// MarshalJSON writes the call as the API does.
func (c ToolCall) MarshalJSON() ([]byte, error) {
	wire := wireCall[string]{ID: c.ID, Type: "function"}
	wire.Function.Name, wire.Function.Arguments = c.Name, c.Arguments
	return json.Marshal(wire)
}

// UnmarshalJSON reads the arguments as JSON in a string, which is the rule, or
// bare, as llama.cpp has sent them.
func (c *ToolCall) UnmarshalJSON(data []byte) error {
	var wire wireCall[json.RawMessage]
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	arguments := ""
	if json.Unmarshal(wire.Function.Arguments, &arguments) != nil {
		arguments = string(wire.Function.Arguments)
	}
	*c = ToolCall{wire.ID, wire.Function.Name, cmp.Or(arguments, "{}")}
	return nil
}
