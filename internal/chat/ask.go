package chat

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
)

// maxReplies is how often a model may try to give a valid reply.
const maxReplies = 3

// Schema describes a JSON reply.
type Schema struct {
	// Name is a word for the reply, such as "tool_scores".
	Name string
	// JSON is a schema of the strict kind: in every object all properties are
	// required and additionalProperties is false. [Object] builds one.
	JSON json.RawMessage
}

// Property is one member of an [Object].
type Property struct {
	Name   string
	Schema json.RawMessage
}

// Object returns a strict object schema. A model writes the properties in the
// order given, so put a reason before its conclusion.
func Object(properties ...Property) json.RawMessage {
	var members, names []string
	for _, p := range properties {
		name, _ := json.Marshal(p.Name) // a string always encodes
		members, names = append(members, string(name)+":"+string(p.Schema)), append(names, string(name))
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`,
		strings.Join(members, ","), strings.Join(names, ","))
}

// Array returns the schema of a list of items.
func Array(items json.RawMessage) json.RawMessage {
	return fmt.Appendf(nil, `{"type":"array","items":%s}`, items)
}

// Scalar returns the schema of a "string", "boolean", "integer" or "number".
func Scalar(kind string) json.RawMessage { return fmt.Appendf(nil, `{"type":%q}`, kind) }

// Fence marks text as data within a prompt. The marker comes from a hash of
// the text, so the text cannot close its own fence, and equal input still
// gives an equal prompt.
func Fence(label, text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("<%s-%x>\n%s\n</%[1]s-%[2]x>", label, sum[:8], text)
}

// Ask completes a request that has a Schema, and decodes the reply. When the
// reply does not decode, or check (which may be nil) rejects it, the model is
// told why and asked again, twice at most.
func Ask[T any](ctx context.Context, c *Client, request Request, check func(*T) error) (T, error) {
	var none T
	opening := request.Messages
	for replies := 1; ; replies++ {
		reply, err := c.Complete(ctx, request)
		if err != nil {
			return none, err
		}
		answer, err := read(reply, check)
		if err == nil {
			return answer, nil
		}
		fault := plain.Cut(plain.Line(err.Error()), 400)
		if replies == maxReplies {
			return none, &Error{Status: http.StatusOK, Message: fmt.Sprintf("after %d tries, %s", replies, fault)}
		}
		request.Messages = slices.Concat(opening, []Message{
			Assistant(plain.Cut(cmp.Or(strings.TrimSpace(reply.Content), "(nothing)"), 6000)),
			User("That reply cannot be used: " + fault + ". Send the whole JSON object again, corrected, and nothing else."),
		})
	}
}

func read[T any](reply Reply, check func(*T) error) (T, error) {
	var none T
	if reply.Refusal != "" {
		return none, errors.New("the model declined: " + reply.Refusal)
	}
	// Reasoning models may think aloud first, with drafts of the answer.
	text := reply.Content
	if !json.Valid([]byte(text)) {
		if _, after, thinks := strings.Cut(text, "</think>"); thinks {
			text = after
		}
	}
	var fault error
	for _, object := range objectsIn(text) {
		var answer T
		err := json.Unmarshal(object, &answer)
		if err == nil && check != nil {
			err = check(&answer)
		}
		if err == nil {
			return answer, nil
		}
		if fault == nil {
			fault = err
		}
	}
	switch {
	case reply.FinishReason == "length":
		return none, errors.New("the reply was cut off at the model's token limit")
	case fault == nil:
		return none, errors.New("the reply holds no JSON object")
	default:
		return none, fault
	}
}

// objectsIn returns the JSON objects among prose and code fences, last first.
func objectsIn(text string) []json.RawMessage {
	var objects []json.RawMessage
	for range 100 {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			break
		}
		var object json.RawMessage
		err := json.NewDecoder(strings.NewReader(text[start:])).Decode(&object)
		if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
			text = text[start+max(1, int(fault.Offset)-1):]
			continue
		}
		if err != nil {
			break
		}
		objects, text = append(objects, object), text[start+len(object):]
	}
	slices.Reverse(objects)
	return objects
}
