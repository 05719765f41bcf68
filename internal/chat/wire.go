package chat

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
)

// format is a way to ask for JSON, from the strictest to none.
type format int

const (
	formatSchema format = iota
	formatObject
	formatPromptOnly
)

// dialect is what an endpoint is known not to support.
type dialect struct {
	format           format
	fixedTemperature bool
}

// simplify returns d without the option that failure most likely objects to.
func (d dialect) simplify(request Request, failure *Error) (dialect, bool) {
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(failure.Message), word) })
	}
	invalid := failure.Status == http.StatusBadRequest || failure.Status == http.StatusUnprocessableEntity
	if invalid && request.Temperature != nil && !d.fixedTemperature && mentions("temperature") {
		d.fixedTemperature = true
		return d, true
	}
	// Not every server says which field it dislikes, or says it with a 400.
	named := failure.Status != http.StatusOK && mentions("response_format", "json_schema", "json_object", "structured output", "grammar")
	if request.Schema != nil && d.format < formatPromptOnly && (named || (invalid && !mentions("context", "too long", "key"))) {
		d.format++
		return d, true
	}
	return d, false
}

type wireRequest struct {
	Model          string      `json:"model"`
	Messages       []Message   `json:"messages"`
	Tools          []wireTool  `json:"tools,omitempty"`
	ToolChoice     string      `json:"tool_choice,omitempty"`
	Temperature    *float64    `json:"temperature,omitempty"`
	ResponseFormat *wireFormat `json:"response_format,omitempty"`
}

type wireTool struct {
	Type     string `json:"type"`
	Function Tool   `json:"function"`
}

type wireFormat struct {
	Type   string      `json:"type"`
	Schema *wireSchema `json:"json_schema,omitempty"`
}

type wireSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

func encode(model string, request Request, spoken dialect) ([]byte, error) {
	wire := wireRequest{Model: model, Messages: request.Messages, ToolChoice: request.ToolChoice}
	for _, tool := range request.Tools {
		wire.Tools = append(wire.Tools, wireTool{"function", tool})
	}
	if !spoken.fixedTemperature {
		wire.Temperature = request.Temperature
	}
	if schema := request.Schema; schema != nil {
		// Even a server that enforces the schema may not show it to the model,
		// and some ignore response_format without a word.
		wire.Messages = withInstruction(request.Messages, "Reply with one JSON object and nothing else. It must fit this JSON Schema:\n"+string(schema.JSON))
		switch spoken.format {
		case formatSchema:
			wire.ResponseFormat = &wireFormat{"json_schema", &wireSchema{schema.Name, true, schema.JSON}}
		case formatObject:
			wire.ResponseFormat = &wireFormat{Type: "json_object"}
		}
	}
	return json.Marshal(wire)
}

// withInstruction adds to the system message: many chat templates allow only one.
func withInstruction(messages []Message, instruction string) []Message {
	if len(messages) > 0 && messages[0].Role == "system" {
		instruction, messages = messages[0].Content+"\n\n"+instruction, messages[1:]
	}
	return append([]Message{System(instruction)}, messages...)
}

type wireReply struct {
	Choices []struct {
		Message struct {
			Content   content    `json:"content"`
			Refusal   string     `json:"refusal"`
			ToolCalls []ToolCall `json:"tool_calls"`
		} `json:"message"`
		FinishReason string     `json:"finish_reason"`
		Error        *wireError `json:"error"`
	} `json:"choices"`
	Usage struct {
		PromptTokens     int `json:"prompt_tokens"`
		CompletionTokens int `json:"completion_tokens"`
	} `json:"usage"`
	Error *wireError `json:"error"`
	// Message is where older vLLM puts an error's text.
	Message string `json:"message"`
}

// content is a string, or a list of parts of which the text counts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(c))
	}
	var parts []struct{ Type, Text string }
	err := json.Unmarshal(data, &parts)
	var text strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			text.WriteString(part.Text)
		}
	}
	*c = content(text.String())
	return err
}

// wireError is an object, or from some servers a bare string.
type wireError struct {
	Message string `json:"message"`
	Type    string `json:"type"`
	// Code is a word at OpenAI, and an HTTP status at OpenRouter and llama.cpp.
	Code json.RawMessage `json:"code"`
}

func (e *wireError) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &e.Message)
	}
	type object wireError
	return json.Unmarshal(data, (*object)(e))
}

func decode(status int, body []byte) (Reply, *Error) {
	var wire wireReply
	err := json.Unmarshal(body, &wire)
	if wire.Error == nil && len(wire.Choices) > 0 {
		wire.Error = wire.Choices[0].Error
	}
	switch {
	case wire.Error != nil:
		return Reply{}, wire.Error.failure(status)
	case status != http.StatusOK:
		if wire.Message == "" && !strings.HasPrefix(strings.TrimSpace(string(body)), "<") {
			wire.Message = string(body)
		}
		return Reply{}, (&wireError{Message: wire.Message}).failure(status)
	case err != nil || len(wire.Choices) == 0:
		return Reply{}, &Error{Status: status, Message: "it is not a chat completion (check the base URL)", Temporary: true}
	}

	choice := wire.Choices[0]
	reply := Reply{
		Content: string(choice.Message.Content), FinishReason: choice.FinishReason, Refusal: choice.Message.Refusal,
		Usage: Usage{1, wire.Usage.PromptTokens, wire.Usage.CompletionTokens},
	}
	for i, call := range choice.Message.ToolCalls {
		call.ID = cmp.Or(call.ID, "call_"+strconv.Itoa(i)) // a result has to name its call
		reply.ToolCalls = append(reply.ToolCalls, call)
	}
	return reply, nil
}

func (e *wireError) failure(status int) *Error {
	// OpenRouter has sent its 200 by the time that a provider fails.
	if code := 0; status == http.StatusOK && json.Unmarshal(e.Code, &code) == nil && code >= 400 && code < 600 {
		status = code
	}
	temporary := status == http.StatusOK || status == http.StatusRequestTimeout || status == http.StatusTooManyRequests ||
		(status >= 500 && status != http.StatusNotImplemented)
	outOfCredit := e.Type == "insufficient_quota" || string(e.Code) == `"insufficient_quota"`
	return &Error{Status: status, Message: plain.Cut(plain.Line(e.Message), 400), Temporary: temporary && !outOfCredit}
}
