package source

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// variables fills in the ${...} of one entry in a client's settings.
type variables struct {
	workspace string
	// read names the environment variables that were used.
	read []string
	// err is the first thing that could not be filled in.
	err error
}

func (v *variables) expand(text string) string {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return out.String() + text
		}
		out.WriteString(before + v.lookup(name))
		text = after
	}
}

func (v *variables) lookup(name string) string {
	switch name {
	case "workspaceFolder":
		return v.workspace
	case "workspaceFolderBasename":
		return filepath.Base(v.workspace)
	case "userHome":
		return expandHome("~")
	case "pathSeparator", "/":
		return string(filepath.Separator)
	}
	name, fallback, hasFallback := strings.Cut(strings.TrimPrefix(name, "env:"), ":-")
	// VS Code asks its user for an input. Here it comes from the environment.
	if id, isInput := strings.CutPrefix(name, "input:"); isInput {
		name = strings.ToUpper(strings.NewReplacer("-", "_", ".", "_").Replace(id))
	}
	value, isSet := os.LookupEnv(name)
	if isSet {
		v.read = append(v.read, name)
	} else if !hasFallback {
		v.err = cmp.Or(v.err, fmt.Errorf("the environment variable %s is not set", name))
	}
	return cmp.Or(value, fallback)
}

// readEnvFile returns the NAME=value lines of a .env file.
func (v *variables) readEnvFile(path string) []string {
	if path = v.expand(path); !filepath.IsAbs(path) {
		path = filepath.Join(v.workspace, path)
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		v.err = cmp.Or(v.err, fmt.Errorf("the envFile %s is not there, or not a file", path))
		return nil
	}
	data, err := os.ReadFile(path)
	v.err = cmp.Or(v.err, err)
	var env []string
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		name, value, found := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if !found || strings.HasPrefix(name, "#") {
			continue
		}
		if value = strings.TrimSpace(value); strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
			value, _, _ = strings.Cut(value[1:], value[:1])
		} else {
			value, _, _ = strings.Cut(value, " #")
		}
		env = append(env, strings.TrimSpace(name)+"="+value)
	}
	return env
}
