package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
)

func captureCommand() *cobra.Command {
	var in inputFlags
	var path string
	cmd := &cobra.Command{
		Use:   "capture [FILE | URL]",
		Short: "Save a server's tool list",
		Long: `Save a server's whole tool list as JSON, exactly as it was sent.

A capture can be scored, compared, imported or published later. It never holds
the headers, the command, or the user and query of the URL.`,
		Example: `  toolscore capture --command "node dist/server.js" --output tools.json
  toolscore capture https://example.com/mcp --header "Authorization: Bearer $TOKEN" > tools.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := outfile.Check(path); err != nil {
				return err
			}
			loaded, err := in.load(cmd, args)
			if err != nil {
				return err
			}
			var file bytes.Buffer
			if err := loaded.WriteCapture(&file); err != nil {
				return err
			}
			if err := writeResult(cmd, path, terminal.SafeJSON(file.Bytes())); err != nil || isStdout(path) {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Saved %s to %s.\n", plain.Count(len(loaded.Tools), "tool"), path)
			return nil
		},
	}
	in.register(cmd)
	cmd.Flags().StringVarP(&path, "output", "o", "", "write the capture to this `file`")
	return cmd
}
