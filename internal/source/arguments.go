package source

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-shellwords"
	"golang.org/x/net/http/httpguts"

	"github.com/toolscore/toolscore/crawler/introspect"
)

// ParseCommand splits a line as a shell would, with quotes and leading
// NAME=value settings. No shell runs it.
func ParseCommand(line string) (introspect.Command, error) {
	if filepath.Separator == '\\' {
		line = strings.ReplaceAll(line, `\`, `\\`) // part of a path there, not an escape
	}
	parser := shellwords.NewParser()
	env, args, err := parser.ParseWithEnvs(line)
	switch {
	case err != nil:
		return introspect.Command{}, errors.New("the command has a quote that is not closed, or a bracket outside quotes")
	case parser.Position >= 0:
		return introspect.Command{}, errors.New(`no shell runs the command, so ; & | < and > do not work in it: put them in quotes, or use sh -c '...'`)
	case len(args) == 0:
		return introspect.Command{}, errors.New("the command is empty")
	}
	for i, arg := range args {
		args[i] = expandHome(arg)
	}
	return introspect.Command{Args: args, Env: env}, nil
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

// withoutOurSecrets keeps the keys meant for toolscore from the server under test.
func withoutOurSecrets(command introspect.Command) introspect.Command {
	var cleared []string
	for _, name := range [...]string{"TDQS_API_KEY", "TOOLSCORE_LLM_API_KEY", "TOOLSCORE_TOKEN"} {
		if os.Getenv(name) != "" {
			cleared = append(cleared, name+"=")
		}
	}
	command.Env = append(cleared, command.Env...)
	return command
}

// ParseHeaders reads lines of the form "Name: value". Its errors repeat no value.
func ParseHeaders(lines []string) (http.Header, error) {
	header := http.Header{}
	for i, line := range lines {
		name, value, found := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, fmt.Errorf(`header %d is not of the form "Name: value"`, i+1)
		}
		header.Add(name, value)
	}
	return header, nil
}
