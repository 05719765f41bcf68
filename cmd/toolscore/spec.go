package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/spec"
	"github.com/toolscore/toolscore/scorer"
)

func specCommand() *cobra.Command {
	var in inputFlags
	var name, path string
	transport, users := choice{allowed: []string{"stdio", "streamable-http", "sse"}}, choice{allowed: []string{"one", "many"}}
	cmd := &cobra.Command{
		Use:   "spec [FILE | URL]",
		Short: "Write a design sheet for one tool",
		Long: `Write a design sheet for one tool, in Markdown: identity, signature, description
and trigger, data sources and scopes, logic, output and errors, guardrails, and
deployment. It fills in what the definition settles, and asks about the rest.

The eight-part outline is Bespoke Prompting's.`,
		Example: `  toolscore spec tools.json --tool delete_note
  toolscore spec --command "node dist/server.js" --tool search --users many --output search.md
  echo '{"name": "refund_order"}' | toolscore spec --file -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := outfile.Check(path); err != nil {
				return err
			}
			loaded, err := in.load(cmd, args)
			if err != nil {
				return err
			}
			index, err := sheetSubject(cmd, loaded.Tools, name)
			if err != nil {
				return err
			}
			sheet := spec.Sheet(loaded.List, index, spec.Deployment{
				Transport: cmp.Or(transport.value, loaded.Transport), Protocol: loaded.Protocol,
				URL: input.PublicURL(loaded.URL), Users: users.value,
			})
			return writeResult(cmd, path, []byte(sheet))
		},
	}
	in.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&name, "tool", "", "write the sheet of the tool with this `name` (needed if there are several)")
	flags.Var(&transport, "transport", "how the server is reached, if the input does not say")
	flags.Var(&users, "users", "how many people share one running server")
	flags.StringVarP(&path, "output", "o", "", "write the sheet to this `file`")
	completeWith(cmd, "transport", transport.allowed...)
	completeWith(cmd, "users", users.allowed...)
	return cmd
}

// sheetSubject returns the index of the tool that --tool names, or of the only one.
func sheetSubject(cmd *cobra.Command, tools []*scorer.Tool, name string) (int, error) {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	known := plain.Cut(plain.Line(strings.Join(names, ", ")), 1000)
	switch index := slices.Index(names, name); {
	case len(tools) == 0:
		return 0, errors.New("the list has no tools")
	case name == "" && len(tools) == 1:
		return 0, nil
	case name == "":
		return 0, fmt.Errorf("a sheet is for one tool: choose with --tool from %s", known)
	case index < 0:
		return 0, fmt.Errorf("there is no tool %q: choose from %s", name, known)
	default:
		if slices.Contains(names[index+1:], name) {
			fmt.Fprintf(cmd.ErrOrStderr(), "Several tools are named %q. This is the sheet of the first.\n", name)
		}
		return index, nil
	}
}
