package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// register adds the flag to cmd, with completion. The first word is the default.
func (c *choice) register(cmd *cobra.Command, name, usage string, allowed ...string) {
	c.value, c.allowed = allowed[0], allowed
	cmd.Flags().Var(c, name, usage)
	completeWith(cmd, name, allowed...)
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if c.value = strings.ToLower(value); !slices.Contains(c.allowed, c.value) {
		return errors.New("use one of " + strings.Join(c.allowed, ", "))
	}
	return nil
}

func completeWith(cmd *cobra.Command, flag string, words ...string) {
	// This fails only for a flag that was never defined.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// outputFlags say where a result goes, and in what form.
type outputFlags struct {
	format choice
	path   string
}

// view is a result as people read it.
type view interface {
	Text(terminal.Screen) string
	Markdown() string
}

// register adds --output, and --format with text, json, markdown and any others.
func (f *outputFlags) register(cmd *cobra.Command, others ...string) {
	f.format.register(cmd, "format", "the form of the result", append([]string{"text", "json", "markdown"}, others...)...)
	cmd.Flags().StringVarP(&f.path, "output", "o", "", "write the result to this `file`")
}

// print writes result as text or Markdown, or else data as JSON.
func (f *outputFlags) print(cmd *cobra.Command, result view, data any) error {
	switch f.format.value {
	case "text":
		screen := terminal.Detect(cmd.OutOrStdout())
		if !isStdout(f.path) {
			screen = terminal.Detect(io.Discard)
			screen.Color = false
		}
		return writeResult(cmd, f.path, []byte(result.Text(screen)))
	case "markdown":
		return writeResult(cmd, f.path, []byte(result.Markdown()))
	}
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(data); err != nil {
		return err
	}
	return writeResult(cmd, f.path, terminal.SafeJSON(out.Bytes()))
}

func isStdout(path string) bool { return path == "" || path == "-" }

// writeResult writes data to path, or to stdout if there is none.
func writeResult(cmd *cobra.Command, path string, data []byte) error {
	if isStdout(path) {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	return outfile.Write(path, data)
}

// statusLine shows progress on stderr, if a person is watching it.
type statusLine struct {
	out   io.Writer
	width int
}

func newStatusLine(cmd *cobra.Command) statusLine {
	if out := cmd.ErrOrStderr(); terminal.Is(out) {
		return statusLine{out, max(terminal.Detect(out).Width-1, 10)}
	}
	return statusLine{io.Discard, 10}
}

func (s statusLine) show(text string) {
	fmt.Fprintf(s.out, "\r%-*s\r", s.width, plain.Cut(plain.Line(text), s.width))
}

func (s statusLine) clear() { s.show("") }
