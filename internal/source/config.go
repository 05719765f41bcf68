package source

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/input"
)

// Configured is one server in the settings of an MCP client.
type Configured struct {
	Name   string
	Source Source
	// Shown is the command or address as written, with the names of the
	// variables and headers that go with it, but not their values.
	Shown string
	// NeedsConsent is true if loading it runs a program, or sends out
	// something from the environment.
	NeedsConsent bool
	Disabled     bool
	// Err says why the entry cannot be used.
	Err error
}

type clientSettings struct {
	MCPServers map[string]json.RawMessage `json:"mcpServers"`
	Servers    map[string]json.RawMessage `json:"servers"`
	// MCP is the section of VS Code's settings.json.
	MCP *clientSettings `json:"mcp"`
	// Projects is Claude Code's settings for each folder.
	Projects map[string]clientSettings `json:"projects"`
}

type clientEntry struct {
	Command   string            `json:"command"`
	Args      []scalar          `json:"args"`
	Env       map[string]scalar `json:"env"`
	EnvFile   string            `json:"envFile"`
	Cwd       string            `json:"cwd"`
	URL       string            `json:"url"`
	ServerURL string            `json:"serverUrl"`
	Headers   map[string]scalar `json:"headers"`
	Disabled  bool              `json:"disabled"`
}

// scalar is text, for which people also write numbers and booleans.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if strings.ContainsRune(`"n{[`, rune(data[0])) {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

// ReadClientConfig returns the servers, by name, in a settings file of Claude,
// Cursor or VS Code. It starts none of them.
func ReadClientConfig(path string) ([]Configured, error) {
	entries, err := readEntries(path)
	if err != nil {
		return nil, err
	}
	workspace, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	if base := filepath.Base(workspace); base == ".vscode" || base == ".cursor" {
		workspace = filepath.Dir(workspace)
	}
	var servers []Configured
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		var entry clientEntry
		server := Configured{Err: errors.New("the entry must be an object with a command and a list of args, or with a url")}
		if json.Unmarshal(entries[name], &entry) == nil && cmp.Or(entry.Command, entry.URL, entry.ServerURL) != "" {
			server = entry.resolve(&variables{workspace: workspace})
		}
		server.Name, server.Disabled = name, entry.Disabled
		servers = append(servers, server)
	}
	return servers, nil
}

func readEntries(path string) (map[string]json.RawMessage, error) {
	data, err := input.JSONFile(path)
	if err != nil {
		return nil, err
	}
	var settings clientSettings
	// Other settings may have any type; what did decode is enough.
	_ = json.Unmarshal(data, &settings)
	here, _ := os.Getwd()
	entries := map[string]json.RawMessage{}
	for _, section := range []*clientSettings{&settings, settings.MCP, new(settings.Projects[here])} {
		if section != nil {
			maps.Copy(entries, section.Servers)
			maps.Copy(entries, section.MCPServers)
		}
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf(`%s names no servers under "mcpServers" or "servers"`, path)
	}
	return entries, nil
}

func (e clientEntry) resolve(vars *variables) Configured {
	if e.Command == "" {
		return e.resolveRemote(vars)
	}
	command := introspect.Command{Args: []string{expandHome(vars.expand(e.Command))}, Dir: expandHome(vars.expand(e.Cwd))}
	words := []string{quoteWord(e.Command)}
	// Cursor takes a whole line here.
	if _, err := os.Stat(command.Args[0]); err != nil && len(e.Args) == 0 && strings.Contains(e.Command, " ") {
		if split, err := ParseCommand(command.Args[0]); err == nil {
			command.Args, command.Env, words = split.Args, split.Env, []string{e.Command}
		}
	}
	for _, arg := range e.Args {
		command.Args, words = append(command.Args, vars.expand(string(arg))), append(words, quoteWord(string(arg)))
	}
	if e.EnvFile != "" {
		command.Env = append(command.Env, vars.readEnvFile(e.EnvFile)...)
	}
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		command.Env = append(command.Env, name+"="+vars.expand(string(e.Env[name])))
		settings = append(settings, quoteWord(name)+"=…")
	}
	shown := strings.Join(append(settings, words...), " ")
	if e.Cwd != "" {
		shown += " (in " + e.Cwd + ")"
	}
	if e.EnvFile != "" {
		shown += " (with the variables in " + e.EnvFile + ")"
	}
	return Configured{Source: Source{Command: command}, Shown: shown, NeedsConsent: true, Err: vars.err}
}

func (e clientEntry) resolveRemote(vars *variables) Configured {
	address := vars.expand(cmp.Or(e.URL, e.ServerURL))
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(e.Headers)) {
		lines = append(lines, name+": "+vars.expand(string(e.Headers[name])))
	}
	header, err := ParseHeaders(lines)
	shown := input.PublicURL(address)
	if len(vars.read) > 0 {
		shown += " (is sent $" + strings.Join(vars.read, ", $") + ")"
	}
	return Configured{Source: Source{URL: address, Header: header}, Shown: shown, NeedsConsent: len(vars.read) > 0, Err: cmp.Or(vars.err, err)}
}

func quoteWord(word string) string {
	if word == "" || strings.ContainsAny(word, " \t\r\n\"'") {
		return strconv.Quote(word)
	}
	return word
}
