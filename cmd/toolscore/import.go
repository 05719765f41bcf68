package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/importer"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/record"
)

func importCommand() *cobra.Command {
	var store app.Store
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Load saved tool lists into the registry",
		Long: `Load saved tool lists into the registry, under imported/ by file name. Folders are
searched for .json, .jsonl and .yaml files.

Files named for a date, such as github/2026-08-20.json, become the history of the
server that their folder names. Importing the same files again changes nothing.
The registry may be running meanwhile.`,
		Example: `  toolscore import my-server.json
  toolscore import captures/`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error { return runImport(cmd, store, paths) },
	}
	addStoreFlags(cmd, &store)
	return cmd
}

func runImport(cmd *cobra.Command, store app.Store, paths []string) error {
	all, err := importer.Find(paths)
	if err != nil {
		return err
	}
	registry, err := openRegistry(cmd, app.Config{Store: store})
	if err != nil {
		return err
	}
	defer registry.Close()

	files := 0
	for _, series := range all {
		files += len(series.Files)
	}
	bar := progressbar.NewOptions(files,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription("Importing"), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	say := func(path, message string) {
		_ = bar.Clear()
		fmt.Fprintln(cmd.ErrOrStderr(), plain.Line(path+": "+message))
	}

	outcomes, failed := map[record.Outcome]int{}, 0
	err = importer.Load(cmd.Context(), registry.Catalog, all, func(result importer.Result) {
		for _, warning := range result.Warnings {
			say(result.Path, "warning: "+warning)
		}
		if result.Err != nil {
			say(result.Path, result.Err.Error())
			failed++
		} else {
			outcomes[result.Outcome]++
		}
		_ = bar.Add(1)
	})
	_ = bar.Finish()
	if err != nil {
		return unreachable(fmt.Errorf("import stopped, and can be run again: %w", err))
	}

	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Read %s of %s: %d scored, %d unchanged", plain.Count(files, "file"), plain.Count(len(all), "server"),
		outcomes[record.Published], outcomes[record.Unchanged])
	if n := outcomes[record.Queued]; n > 0 {
		fmt.Fprintf(out, ", %d left for the registry's judge to score", n)
	}
	fmt.Fprintln(out, ".")
	if failed > 0 {
		return fmt.Errorf("%s could not be imported", plain.Count(failed, "file"))
	}
	return nil
}
