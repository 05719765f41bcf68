// Package lintconfig reads the file in which a project keeps its lint settings.
package lintconfig

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/toolscore/toolscore/scorer/lint"
)

// Config is what the file says. A field that it leaves out is zero.
type Config struct {
	Profile lint.Profile
	FailOn  string
	Ignore  []lint.Ignore
}

// FailLevels lists the values of fail-on, the default first.
func FailLevels() []string { return []string{"error", "warning", "never"} }

// Load reads the YAML or JSON file at path. With no path it looks in the
// working directory, where finding none is no error.
func Load(path string) (Config, error) {
	for _, name := range [...]string{".toolscore.yaml", ".toolscore.yml", ".toolscore.json"} {
		if _, err := os.Stat(name); path == "" && err == nil {
			path = name
		}
	}
	if path == "" {
		return Config{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Config{}, err
	}
	config, err := parse(data)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

type settings struct {
	Profile string   `yaml:"profile"`
	FailOn  string   `yaml:"fail-on"`
	Ignore  []string `yaml:"ignore"`
}

func parse(data []byte) (Config, error) {
	var file settings
	dec := yaml.NewDecoder(bytes.NewReader(data))
	dec.KnownFields(true)
	err := dec.Decode(&file)
	if mistyped, ok := errors.AsType[*yaml.TypeError](err); ok {
		line, _, _ := strings.Cut(mistyped.Errors[0], ":")
		return Config{}, fmt.Errorf("%s: the settings are profile, fail-on, and ignore with a list of RULE or RULE:TOOL (no space after the colon)", line)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return Config{}, err
	}

	config := Config{FailOn: file.FailOn}
	if file.FailOn != "" && !slices.Contains(FailLevels(), file.FailOn) {
		return Config{}, fmt.Errorf("fail-on takes %s, not %q", strings.Join(FailLevels(), ", "), file.FailOn)
	}
	if config.Profile, err = lint.ParseProfile(file.Profile); err != nil {
		return Config{}, err
	}
	config.Ignore, err = ParseIgnores(file.Ignore)
	return config, err
}

// ParseIgnores reads entries of the form RULE or RULE:TOOL. An entry without a
// tool may name several rules, with commas between them.
func ParseIgnores(entries []string) ([]lint.Ignore, error) {
	var all []lint.Ignore
	for _, entry := range entries {
		parts := []string{entry}
		if !strings.Contains(entry, ":") {
			parts = strings.Split(entry, ",")
		}
		for _, part := range parts {
			ignore, err := lint.ParseIgnore(part)
			if err != nil {
				return nil, fmt.Errorf("%w (toolscore lint --rules lists them)", err)
			}
			all = append(all, ignore)
		}
	}
	return all, nil
}
