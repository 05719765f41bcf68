package chattest

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/chat"
)

var validName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// validate applies the rules of OpenAI's API that a client can break.
func validate(r Request) error {
	switch {
	case len(r.Messages) == 0:
		return errors.New("invalid 'messages': empty array")
	case len(r.Tools) > 128:
		return errors.New("invalid 'tools': array too long, expected at most 128")
	case r.ToolChoice != "" && len(r.Tools) == 0:
		return errors.New("'tool_choice' is only allowed when 'tools' are specified")
	case r.ResponseFormat.Type == "json_object" && !strings.Contains(strings.ToLower(r.Prompt()), "json"):
		return errors.New("'messages' must contain the word 'json' to use 'response_format' of type 'json_object'")
	}
	for i, tool := range r.Tools {
		if tool.Type != "function" || !validName.MatchString(tool.Function.Name) {
			return fmt.Errorf("invalid 'tools[%d].function.name': it must match %s", i, validName)
		}
	}
	if format := r.ResponseFormat.JSONSchema; r.ResponseFormat.Type == "json_schema" {
		var root schema
		if json.Unmarshal(format.Schema, &root) != nil || !validName.MatchString(format.Name) || (format.Strict && !root.strict()) {
			return fmt.Errorf("invalid schema for response_format %q", format.Name)
		}
	}
	return validateResults(r.Messages)
}

// validateResults requires one result for each call, straight after it.
func validateResults(messages []chat.Message) error {
	open := map[string]bool{}
	for _, message := range append(slices.Clip(messages), chat.User("")) {
		switch {
		case message.Role == "tool" && !open[message.ToolCallID]:
			return errors.New("messages with role 'tool' must answer a preceding message with 'tool_calls'")
		case message.Role != "tool" && len(open) > 0:
			return errors.New("an assistant message with 'tool_calls' must be followed by a tool message for each 'tool_call_id'")
		}
		delete(open, message.ToolCallID)
		for _, call := range message.ToolCalls {
			open[call.ID] = true
		}
	}
	return nil
}

type schema struct {
	Properties           map[string]schema
	Required             []string
	AdditionalProperties *bool
	Items                *schema
}

func (s schema) strict() bool {
	if s.Properties != nil && (len(s.Required) != len(s.Properties) || s.AdditionalProperties == nil || *s.AdditionalProperties) {
		return false
	}
	for _, property := range s.Properties {
		if !property.strict() {
			return false
		}
	}
	return s.Items == nil || s.Items.strict()
}
