package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/source"
)

// inputFlags are the flags of every command that reads one tool list.
type inputFlags struct {
	file, url, command string
	headers            []string
	serverName         string
	// registry is where "registry:NAMESPACE/NAME" is looked up.
	registry string
}

// register adds the flags to cmd. A command with a --registry of its own
// defines that first, and it then serves both purposes.
func (f *inputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.file, "file", "", "read the tool list from this `file` (- is standard input)")
	flags.StringVar(&f.url, "url", "", "list the tools of the MCP server at this `URL`")
	flags.StringArrayVar(&f.headers, "header", nil, "send this `header` to the URL, as \"Name: value\" (repeatable)")
	flags.StringVar(&f.command, "command", "", "start this `command` as a stdio server, and list its tools")
	flags.StringVar(&f.serverName, "server-name", "", "call the server by this `name`")
	if flags.Lookup("registry") == nil {
		flags.StringVar(&f.registry, "registry", "", "the `URL` of the registry for a registry:NAMESPACE/NAME argument ($TOOLSCORE_REGISTRY)")
	}
}

// given returns the sources that the flags name.
func (f *inputFlags) given() ([]source.Source, error) {
	var sources []source.Source
	if f.file != "" {
		sources = append(sources, source.Source{File: f.file})
	}
	if f.url != "" {
		sources = append(sources, source.Source{URL: f.url})
	}
	if f.command != "" {
		command, err := source.ParseCommand(f.command)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source.Source{Command: command})
	}
	return sources, nil
}

// sources returns what the arguments name, and then what the flags do.
func (f *inputFlags) sources(cmd *cobra.Command, args []string) ([]source.Source, error) {
	var sources []source.Source
	for _, arg := range args {
		parsed, err := source.Parse(arg)
		if err != nil {
			return nil, err
		}
		sources = append(sources, parsed)
	}
	flagged, err := f.given()
	sources = append(sources, flagged...)
	for i := range sources {
		sources[i].Registry = cmp.Or(cmd.Flag("registry").Value.String(), os.Getenv("TOOLSCORE_REGISTRY"))
	}
	return sources, err
}

// source returns the one place that the flags and args name.
func (f *inputFlags) source(cmd *cobra.Command, args []string) (source.Source, error) {
	sources, err := f.sources(cmd, args)
	switch {
	case err != nil:
		return source.Source{}, err
	case len(sources) == 0:
		return source.Source{}, usage(cmd, errors.New("name a tool list: a file (- for standard input), a URL, or --command"))
	case len(sources) > 1:
		return source.Source{}, usage(cmd, errors.New("name only one tool list: an argument, --file, --url or --command (in quotes, if it has spaces)"))
	case len(f.headers) > 0 && sources[0].URL == "":
		return source.Source{}, errors.New("--header needs a URL to go to")
	}
	sources[0].Header, err = source.ParseHeaders(f.headers)
	return sources[0], err
}

// load gets the tool list that the flags, or the one argument, name. Its
// errors carry their exit code, and its warnings go to stderr.
func (f *inputFlags) load(cmd *cobra.Command, args []string) (*source.Loaded, error) {
	from, err := f.source(cmd, args)
	if err != nil {
		return nil, err
	}
	return f.loadFrom(cmd, from)
}

func (f *inputFlags) loadFrom(cmd *cobra.Command, from source.Source) (*source.Loaded, error) {
	status := newStatusLine(cmd)
	if from.File == "" {
		status.show("Listing the tools of " + from.String() + "…")
	}
	loaded, err := from.Load(cmd.Context(), cmd.InOrStdin())
	status.clear()
	if err != nil {
		return nil, sourceError(err)
	}
	loaded.Name = cmp.Or(f.serverName, loaded.Name, from.Label())
	for _, warning := range loaded.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), plain.Line(fmt.Sprintf("toolscore: warning: %s: %s", from, warning)))
	}
	return loaded, nil
}

// sourceError gives an error from package source its exit code.
func sourceError(err error) error {
	if _, ok := errors.AsType[*source.UnreachableError](err); ok {
		return unreachable(err)
	}
	return err
}
