package scorer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// List is a server's tools, with the server's own words about them.
type List struct {
	// Name is what the server calls itself. It may be empty.
	Name string
	// Instructions is the text that the server gives the model beside its
	// tools. It is not scored.
	Instructions string
	// Tools keeps the order given. Two tools may share a name.
	Tools []*Tool
	// Skipped counts the entries that were not JSON objects.
	Skipped int
}

// ParseList reads a tools/list result, {"tools": [...]}, or a bare array of
// tools. It returns a [*SyntaxError] for invalid JSON and a [*LimitError] for
// input past a limit.
func ParseList(data []byte) (*List, error) {
	if len(data) > MaxListBytes {
		return nil, errTooManyBytes()
	}
	if err := new(shape).check(data); err != nil {
		return nil, err
	}
	var doc struct {
		Name         json.RawMessage `json:"name"`
		Instructions json.RawMessage `json:"instructions"`
		Tools        entries         `json:"tools"`
	}
	var err error
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		err = json.Unmarshal(data, &doc.Tools)
	} else {
		err = json.Unmarshal(data, &doc)
	}
	if limit, ok := errors.AsType[*LimitError](err); ok {
		return nil, limit
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, syntaxError(data)
	}
	if err != nil || doc.Tools == nil {
		return nil, errors.New(`not a tool list: expected {"tools": [...]} or an array of tools`)
	}

	list := listOf(doc.Tools)
	list.Name, list.Instructions = stringOrEmpty(doc.Name), stringOrEmpty(doc.Instructions)
	return list, nil
}

// NewList parses entries one at a time, so that an odd one never costs the
// others. The limits of [ParseList] apply.
func NewList(entries []json.RawMessage) (*List, error) {
	if len(entries) > MaxTools {
		return nil, errTooManyTools()
	}
	var all shape
	size, valid := 0, make([]json.RawMessage, 0, len(entries))
	for _, raw := range entries {
		if size += len(raw); size > MaxListBytes {
			return nil, errTooManyBytes()
		}
		if err := all.check(raw); err != nil {
			return nil, err
		}
		if json.Valid(raw) {
			valid = append(valid, raw)
		}
	}
	list := listOf(valid)
	list.Skipped += len(entries) - len(valid)
	return list, nil
}

// listOf takes entries that are valid JSON.
func listOf(entries []json.RawMessage) *List {
	list := &List{Tools: make([]*Tool, 0, len(entries))}
	for _, raw := range entries {
		if tool, err := parseValidTool(raw); err == nil {
			list.Tools = append(list.Tools, tool)
		} else {
			list.Skipped++
		}
	}
	return list
}

// entries is a JSON array that refuses to grow past MaxTools, so that
// millions of tiny entries cost no memory.
type entries []json.RawMessage

func (e *entries) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return errors.New("not an array")
	}
	*e = entries{}
	data = bytes.Clone(data)
	for raw := range elements(data) {
		if len(*e) == MaxTools {
			return errTooManyTools()
		}
		*e = append(*e, raw)
	}
	return nil
}

func stringOrEmpty(raw json.RawMessage) string {
	var s string
	if json.Unmarshal(raw, &s) != nil {
		return ""
	}
	return s
}

// SyntaxError says where JSON stops being valid. Lines and columns count from
// 1, and columns count characters.
type SyntaxError struct {
	Line, Column int
	Reason       string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("invalid JSON at line %d, column %d: %s", e.Line, e.Column, e.Reason)
}

// syntaxError locates the fault in data, which is known to be invalid.
func syntaxError(data []byte) error {
	err := json.Unmarshal(data, new(json.RawMessage))
	fault, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	before := data[:max(0, int(fault.Offset)-1)]
	lastLine := before[bytes.LastIndexByte(before, '\n')+1:]
	return &SyntaxError{
		Line:   bytes.Count(before, []byte("\n")) + 1,
		Column: len(bytes.Runes(lastLine)) + 1,
		Reason: fault.Error(),
	}
}
