package scorer

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"unicode/utf8"
)

// ErrNotATool is returned by [ParseTool] for JSON that is not an object.
var ErrNotATool = errors.New("a tool must be a JSON object")

// Tool is one definition, decoded once. Make it with [ParseTool] or
// [ParseList] and treat it as read-only.
//
// A field that is absent or of the wrong JSON type is empty here; Fields has
// what was really sent. Numbers in the decoded JSON are [json.Number].
type Tool struct {
	Name         string
	Title        string
	Description  string
	InputSchema  map[string]any
	OutputSchema map[string]any
	Annotations  map[string]any

	// Fields is the whole tool, unknown keys included.
	Fields map[string]any
	// Raw is the JSON that the tool was parsed from.
	Raw json.RawMessage
	// Hash covers the six fields that the rubric reads. Two tools with the
	// same Hash have the same score.
	Hash Hash
	// Signals are the rubric's facts about the definition.
	Signals Signals
}

// Hash is a SHA-256 digest of canonical JSON.
type Hash [sha256.Size]byte

// Short returns the first 16 hex digits, the form of inputHash in reports.
func (h Hash) Short() string { return hex.EncodeToString(h[:8]) }

// ParseTool decodes one entry of a tools/list result. Any JSON object is a
// tool, however odd its fields.
func ParseTool(raw []byte) (*Tool, error) {
	if err := new(shape).check(raw); err != nil {
		return nil, err
	}
	if !json.Valid(raw) {
		return nil, syntaxError(raw)
	}
	return parseValidTool(raw)
}

func parseValidTool(raw []byte) (*Tool, error) {
	if !utf8.Valid(raw) {
		raw = bytes.ToValidUTF8(raw, []byte(string(utf8.RuneError)))
	}
	fields, ok := decodeValid(raw).(map[string]any)
	if !ok {
		return nil, ErrNotATool
	}

	t := &Tool{Fields: fields, Raw: raw}
	t.Name, _ = fields["name"].(string)
	t.Title, _ = fields["title"].(string)
	t.Description, _ = fields["description"].(string)
	t.InputSchema, _ = fields["inputSchema"].(map[string]any)
	t.OutputSchema, _ = fields["outputSchema"].(map[string]any)
	t.Annotations, _ = fields["annotations"].(map[string]any)

	input, tokens := canonicalInput(fields, len(raw))
	t.Hash = sha256.Sum256(input)
	t.Signals = signalsOf(t, len(input), tokens)
	return t, nil
}

// canonicalInput serializes the six hashed fields, an absent one as null, and
// estimates the tokens of those that are present.
func canonicalInput(fields map[string]any, sizeHint int) (input []byte, tokens int) {
	input = append(make([]byte, 0, sizeHint+96), '{')
	for _, key := range [...]string{"annotations", "description", "inputSchema", "name", "outputSchema", "title"} {
		start := len(input)
		input = append(appendString(input, key), ':')
		input = appendCanonical(input, fields[key])
		if fields[key] != nil {
			tokens += estimateTokens(input[start:])
		}
		input = append(input, ',')
	}
	input[len(input)-1] = '}'
	return input, tokens
}

// Digest identifies the whole tool, unlike Hash: it also changes with icons,
// _meta and unknown fields. Key order, white space and top-level nulls do not
// count.
func (t *Tool) Digest() Hash {
	fields := maps.Clone(t.Fields)
	maps.DeleteFunc(fields, func(_ string, v any) bool { return v == nil })
	return sha256.Sum256(appendCanonical(make([]byte, 0, len(t.Raw)), fields))
}

// MarshalJSON returns the tool as it was received.
func (t *Tool) MarshalJSON() ([]byte, error) { return t.Raw, nil }
