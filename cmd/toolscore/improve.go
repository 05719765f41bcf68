package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/improve"
	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/render"
	"github.com/toolscore/toolscore/internal/trial"
	"github.com/toolscore/toolscore/scorer/local"
)

type improveFlags struct {
	suiteFlags
	input               inputFlags
	improve             improve.Options
	suite, writer, save string
}

func improveCommand() *cobra.Command {
	var f improveFlags
	cmd := &cobra.Command{
		Use:   "improve [SUITE | FILE | URL]",
		Short: "Have a model rewrite descriptions, and keep what is better",
		Long: `Have a model rewrite tool descriptions, and keep only what is better.

With a suite, a rewrite is kept if fresh trials show a gain that is more than
noise. Trials really call tools: see "toolscore trial --help". With only a tool
list, a rewrite is kept if it scores better, and is labeled unmeasured.

The result is a folder with overrides.json, for "toolscore proxy", and a report.
The server itself is not changed.`,
		Example: `  toolscore improve suite.yaml --allow-writes --base-url http://localhost:11434/v1 --model qwen3
  toolscore improve suite.yaml --model small-model --writer-model large-model --save better
  toolscore improve tools.json --tool search --tool fetch`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.suite, "suite", "", "measure rewrites with the suite in this `file`, which also names the server")
	f.input.register(cmd)
	flags.StringArrayVar(&f.improve.Only, "tool", nil, "rewrite only the tool of this `name` (repeatable)")
	flags.IntVar(&f.improve.Rounds, "rounds", 2, "how many rounds of rewriting to try")
	flags.IntVar(&f.improve.Candidates, "candidates", 3, "how many candidates to write in each round")
	flags.IntVar(&f.improve.MaxTokens, "max-description-tokens", 200, "reject a rewrite that is longer than both this and the description that it replaces")
	flags.StringVar(&f.writer, "writer-model", "", "the `name` of the model that rewrites, at the same endpoint (default: --model)")
	f.register(cmd)
	flags.StringVar(&f.save, "save", "", "write the overrides and the report to this new `folder` (default improve-DATE-TIME)")
	return cmd
}

func (f *improveFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && f.suite == "" && trial.IsSuite(args[0]) {
		f.suite, args = args[0], nil
	}
	if err := f.check(cmd, args); err != nil {
		return err
	}
	options := f.improve
	status := newStatusLine(cmd)
	options.Progress = func(step string) { f.step = step; status.show(step + "…") }
	if f.suite == "" {
		loaded, err := f.input.load(cmd, args)
		if err != nil {
			return err
		}
		options.List = loaded.List
	} else {
		runner, err := f.open(cmd, f.suite)
		if err != nil {
			return err
		}
		defer runner.Close()
		options.List, options.Measure = runner.Tools(), runner.Measure
		options.List.Name = cmp.Or(f.input.serverName, options.List.Name)
	}
	warnOfUnmatched(cmd, options.Seed, options.List)

	report, stopped := improve.Run(cmd.Context(), options)
	status.clear()
	if report == nil || stopped != nil && report.Usage.Calls == 0 {
		return workbenchError(stopped)
	}
	folder := cmp.Or(f.save, unusedName("improve", ""))
	saveErr := saveImprovement(folder, report)
	printErr := f.output.print(cmd, render.Improvement{Report: report}, report)
	if saveErr == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Saved %s, and the report beside it.\n", filepath.Join(folder, "overrides.json"))
	}
	return cmp.Or(saveErr, printErr, workbenchError(stopped))
}

// check finds what is wrong with the flags before anything is spent, and fills
// in the options that follow from them.
func (f *improveFlags) check(cmd *cobra.Command, args []string) (err error) {
	switch o := f.improve; {
	case o.Rounds < 1 || o.Candidates < 1 || o.MaxTokens < 1:
		return errors.New("--rounds, --candidates and --max-description-tokens must each be at least 1")
	case f.suite != "" && (len(args)+len(f.input.headers) > 0 || cmp.Or(f.input.file, f.input.url, f.input.command) != ""):
		return usage(cmd, errors.New("the suite names the server, so give no other input"))
	}
	if f.save != "" {
		if entries, err := os.ReadDir(f.save); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("--save needs a new or empty folder, and %s is not one", f.save)
		}
	}
	if f.improve.Seed, err = f.prepare(cmd, append(args, f.suite, f.input.file)...); err != nil {
		return err
	}
	config, err := f.model.config()
	if err != nil {
		return err
	}
	config.Model = cmp.Or(f.writer, config.Model)
	f.improve.Judge, f.improve.Budget = local.New(), &f.budget
	f.improve.Writer, err = chat.New(config)
	return err
}

func saveImprovement(folder string, report *improve.Report) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	file := struct {
		Measured  bool          `json:"measured"`
		Model     string        `json:"model,omitempty"`
		Overrides overrides.Set `json:"overrides"`
	}{report.Measured, report.Model, report.Overrides}
	err := errors.Join(
		saveJSON(filepath.Join(folder, "overrides.json"), file),
		saveJSON(filepath.Join(folder, "report.json"), report),
		outfile.Write(filepath.Join(folder, "report.md"), []byte(render.Improvement{Report: report}.Markdown())),
	)
	for name, result := range map[string]*trial.Result{"before.json": report.BeforeTrial, "after.json": report.AfterTrial} {
		if result != nil {
			err = errors.Join(err, saveJSON(filepath.Join(folder, name), result))
		}
	}
	return err
}
