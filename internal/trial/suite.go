// Package trial measures whether a model picks the right tool: it runs the
// scenarios of a suite in a real tool-calling loop against a live server.
//
// The suite format and the four metrics are Toolmetry's.
package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/source"
)

// setupScript, if it lies beside a suite, resets the server's state.
const setupScript = "setup-sandbox.sh"

// Suite is a server and the tasks to try on it.
type Suite struct {
	Name      string
	Server    Server
	Scenarios []Scenario
	// Setup is the path of the script to run before each run, or empty.
	Setup string
}

// Server says how to reach the server under trial: by Command or by URL.
type Server struct {
	Command string          `json:"command"`
	Args    []word          `json:"args"`
	Env     map[string]word `json:"env"`
	URL     string          `json:"url"`
	Headers map[string]word `json:"headers"`
}

// Scenario is one task, and the call that should come of it.
type Scenario struct {
	ID           string `json:"id"`
	Prompt       string `json:"prompt"`
	ExpectedTool string `json:"expectedTool"`
	// ExpectedArgs is a JSON object, or empty if any arguments will do.
	ExpectedArgs json.RawMessage `json:"expectedArgs,omitempty"`
	MaxCalls     int             `json:"maxCalls"`
}

// word is text that YAML may have read as a number or a boolean.
type word string

func (w *word) UnmarshalJSON(data []byte) error {
	if bytes.ContainsAny(data[:1], `"n{[`) {
		return json.Unmarshal(data, (*string)(w))
	}
	*w = word(data)
	return nil
}

// LoadSuite reads the suite at path, in YAML or JSON.
func LoadSuite(path string) (*Suite, error) {
	data, err := input.JSONFile(path)
	if err != nil {
		return nil, err
	}
	suite, err := parseSuite(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	script, err := filepath.Abs(filepath.Join(filepath.Dir(path), setupScript))
	if _, missing := os.Stat(script); missing == nil {
		suite.Setup = script
	}
	return suite, err
}

// IsSuite reports whether the file at path sets out to be a suite, as opposed
// to a tool list.
func IsSuite(path string) bool {
	// A pipe can be read only once.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := input.JSONFile(path)
	return err == nil && (gjson.GetBytes(data, "scenarios").Exists() || gjson.GetBytes(data, "suite").Exists())
}

func parseSuite(data []byte) (*Suite, error) {
	var file struct {
		Suite       word              `json:"suite"`
		Description word              `json:"description"`
		Server      Server            `json:"server"`
		Scenarios   []json.RawMessage `json:"scenarios"`
	}
	if err := decodeStrictly(data, &file); err != nil {
		return nil, err
	}
	switch server := file.Server; {
	case file.Suite == "":
		return nil, errors.New(`"suite" is missing: give the suite a name`)
	case (server.Command == "") == (server.URL == ""):
		return nil, errors.New(`"server" needs either a command or a url`)
	case server.URL != "" && len(server.Args)+len(server.Env) > 0, server.URL == "" && len(server.Headers) > 0:
		return nil, errors.New(`in "server", args and env go with a command, and headers with a url`)
	case len(file.Scenarios) == 0:
		return nil, errors.New(`"scenarios" is missing or empty`)
	}

	suite := &Suite{Name: string(file.Suite), Server: file.Server}
	taken := map[string]bool{}
	for i, raw := range file.Scenarios {
		scenario, err := parseScenario(raw)
		if err == nil && taken[scenario.ID] {
			err = errors.New("an earlier scenario has the same id")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", strings.TrimSuffix(fmt.Sprintf("scenario %d, %s", i+1, scenario.ID), ", "), err)
		}
		taken[scenario.ID], suite.Scenarios = true, append(suite.Scenarios, scenario)
	}
	return suite, nil
}

func parseScenario(raw []byte) (Scenario, error) {
	entry := struct {
		ID           word            `json:"id"`
		Prompt       word            `json:"prompt"`
		ExpectedTool word            `json:"expected_tool"`
		ExpectedArgs json.RawMessage `json:"expected_args"`
		MaxCalls     int             `json:"max_calls"`
	}{MaxCalls: 1}
	err := decodeStrictly(raw, &entry)
	s := Scenario{ID: string(entry.ID), Prompt: strings.TrimSpace(string(entry.Prompt)), ExpectedTool: string(entry.ExpectedTool), MaxCalls: entry.MaxCalls}
	switch {
	case err != nil:
		return s, err
	case s.ID == "" || s.Prompt == "" || s.ExpectedTool == "":
		return s, errors.New("it needs an id, a prompt and an expected_tool")
	case s.MaxCalls < 1:
		return s, errors.New("max_calls must be at least 1")
	case len(entry.ExpectedArgs) == 0 || string(entry.ExpectedArgs) == "null":
		return s, nil
	case entry.ExpectedArgs[0] != '{':
		return s, errors.New("expected_args must be a map from argument names to values")
	}
	var compact bytes.Buffer
	err = json.Compact(&compact, entry.ExpectedArgs)
	s.ExpectedArgs = compact.Bytes()
	return s, err
}

// decodeStrictly refuses unknown keys: a misspelled expected_args would
// otherwise pass every call.
func decodeStrictly(data []byte, v any) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	err := dec.Decode(v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return errors.New("expected a map of keys and values")
		}
		want := map[reflect.Kind]string{reflect.Slice: "a list", reflect.Int: "a whole number", reflect.String: "text"}[wrong.Type.Kind()]
		return fmt.Errorf("%s must be %s", wrong.Field, cmp.Or(want, "a map of keys and values"))
	}
	if err != nil {
		return errors.New(strings.Replace(err.Error(), "json: unknown field", "unknown key", 1))
	}
	return nil
}

// Only keeps the scenarios that have these ids, or all if there are none.
func (s *Suite) Only(ids []string) error {
	for _, id := range ids {
		if !slices.ContainsFunc(s.Scenarios, func(sc Scenario) bool { return sc.ID == id }) {
			return fmt.Errorf("the suite has no scenario %q", id)
		}
	}
	s.Scenarios = slices.DeleteFunc(s.Scenarios, func(sc Scenario) bool { return len(ids) > 0 && !slices.Contains(ids, sc.ID) })
	return nil
}

var variable = regexp.MustCompile(`\$\{\w+\}`)

// source fills in each ${NAME} that sandbox or the environment has. Others stay
// as they are, since they may be meant for a shell.
func (s Server) source(sandbox string) (source.Source, error) {
	expand := func(text word) string {
		return variable.ReplaceAllStringFunc(string(text), func(reference string) string {
			name := reference[2 : len(reference)-1]
			if name == sandboxVariable {
				return sandbox
			}
			if value, ok := os.LookupEnv(name); ok {
				return value
			}
			return reference
		})
	}
	if s.URL != "" {
		var lines []string
		for name, value := range s.Headers {
			lines = append(lines, name+": "+expand(value))
		}
		header, err := source.ParseHeaders(lines)
		return source.Source{URL: expand(word(s.URL)), Header: header}, err
	}
	var from source.Source
	for _, arg := range append([]word{word(s.Command)}, s.Args...) {
		from.Command.Args = append(from.Command.Args, expand(arg))
	}
	from.Command.Env = []string{sandboxVariable + "=" + sandbox}
	for name, value := range s.Env {
		from.Command.Env = append(from.Command.Env, name+"="+expand(value))
	}
	return from, nil
}
