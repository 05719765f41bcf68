package chattest

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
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
