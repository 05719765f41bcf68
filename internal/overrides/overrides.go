// Package overrides replaces the words of tool definitions, and nothing else.
package overrides

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/scorer"
)

// Set maps a tool's name to its override.
type Set map[string]Override

// Override is the new text of one tool. A nil field keeps the server's own.
type Override struct {
	Description *string `json:"description,omitempty"`
	Title       *string `json:"title,omitempty"`
	// Annotations are merged into the tool's, key by key. null removes a key.
	Annotations map[string]json.RawMessage `json:"annotations,omitempty"`
}

// Load reads an overrides file.
func Load(path string) (Set, error) {
	data, err := input.JSONFile(path)
	if err != nil {
		return nil, err
	}
	set, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return set, nil
}

// Parse reads valid JSON: a map from tool names to overrides, or an object
// with that map under "overrides", whose other keys are ignored.
func Parse(data []byte) (Set, error) {
	root := gjson.ParseBytes(data)
	if wrapped := root.Get("overrides"); wrapped.IsObject() {
		root = wrapped
	}
	if !root.IsObject() {
		return nil, errors.New(`expected a map from tool names to descriptions, as in {"search": "Search the notes."}`)
	}
	set := Set{}
	for name, value := range root.ForEach {
		if _, twice := set[name.Str]; twice {
			return nil, fmt.Errorf("tool %q has two overrides", name.Str)
		}
		var o Override
		if err := o.UnmarshalJSON([]byte(value.Raw)); err != nil {
			return nil, fmt.Errorf("tool %q: %w", name.Str, err)
		}
		set[name.Str] = o
	}
	return set, nil
}

// UnmarshalJSON reads a description, or an object of the three fields.
func (o *Override) UnmarshalJSON(data []byte) error {
	value := gjson.ParseBytes(data)
	if value.Type == gjson.String {
		o.Description = &value.Str
		return nil
	}
	if !value.IsObject() {
		return errors.New("an override is a description, or an object with description, title and annotations")
	}
	for key, field := range value.ForEach {
		switch {
		case key.Str == "description" && field.Type == gjson.String:
			o.Description = &field.Str
		case key.Str == "title" && field.Type == gjson.String:
			o.Title = &field.Str
		case key.Str == "annotations" && field.IsObject():
			if err := o.readAnnotations(field); err != nil {
				return err
			}
		case key.Str == "description" || key.Str == "title":
			return fmt.Errorf("%s must be text", key.Str)
		case key.Str == "annotations":
			return errors.New("annotations must be an object")
		default:
			return fmt.Errorf("%q cannot be overridden, only description, title and annotations", key.Str)
		}
	}
	return nil
}

func (o *Override) readAnnotations(annotations gjson.Result) error {
	o.Annotations = map[string]json.RawMessage{}
	for key, value := range annotations.ForEach {
		if strings.HasSuffix(key.Str, "Hint") && !value.IsBool() && value.Type != gjson.Null {
			return fmt.Errorf("%s must be true or false, or null to remove it", key.Str)
		}
		// A line break would split a stdio message in two.
		var compact bytes.Buffer
		if err := json.Compact(&compact, []byte(value.Raw)); err != nil {
			return err
		}
		o.Annotations[key.Str] = compact.Bytes()
	}
	return nil
}

// MarshalJSON writes a lone description as a string, the form that Toolmetry reads.
func (o Override) MarshalJSON() ([]byte, error) {
	if o.Description != nil && o.Title == nil && o.Annotations == nil {
		return json.Marshal(*o.Description)
	}
	type fields Override
	return json.Marshal(fields(o))
}

// With returns a copy of s in which the named tools have these descriptions.
func (s Set) With(descriptions map[string]string) Set {
	merged := Set{}
	maps.Copy(merged, s)
	for name, description := range descriptions {
		o := merged[name]
		o.Description = &description
		merged[name] = o
	}
	return merged
}

// Apply returns tool, a valid JSON value, with its override if it has one.
// Every other byte stays as it was.
func (s Set) Apply(tool string) string {
	name := gjson.Get(tool, "name")
	o, ok := s[name.Str]
	if !ok || name.Type != gjson.String {
		return tool
	}
	// sjson fails only on a malformed path, or on an array in place of an object.
	if o.Description != nil {
		tool, _ = sjson.Set(tool, "description", *o.Description)
	}
	if o.Title != nil {
		tool, _ = sjson.Set(tool, "title", *o.Title)
	}
	if len(o.Annotations) > 0 {
		tool, _ = sjson.SetRaw(tool, "annotations", merge(gjson.Get(tool, "annotations"), o.Annotations))
	}
	return tool
}

func merge(own gjson.Result, changes map[string]json.RawMessage) string {
	var members []string
	if own.IsObject() {
		for key, value := range own.ForEach {
			if _, changed := changes[key.Str]; !changed {
				members = append(members, key.Raw+":"+value.Raw)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		if value := string(changes[key]); value != "null" {
			members = append(members, string(gjson.AppendJSONString(nil, key))+":"+value)
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

// ApplyList returns list with the overrides in place.
func (s Set) ApplyList(list *scorer.List) (*scorer.List, error) {
	tools := make([]json.RawMessage, len(list.Tools))
	for i, tool := range list.Tools {
		tools[i] = json.RawMessage(s.Apply(string(tool.Raw)))
	}
	applied, err := scorer.NewList(tools)
	if err != nil {
		return nil, err
	}
	applied.Name, applied.Instructions = list.Name, list.Instructions
	return applied, nil
}

// Unmatched returns, sorted, the names in s for which has is false.
func (s Set) Unmatched(has func(name string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), has)
}
