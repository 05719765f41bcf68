package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/render"
	"github.com/toolscore/toolscore/internal/trial"
)

type trialFlags struct {
	suiteFlags
	save string
}

func trialCommand() *cobra.Command {
	f := trialFlags{suiteFlags: suiteFlags{step: "Measuring"}}
	cmd := &cobra.Command{
		Use:   "trial SUITE",
		Short: "Measure whether a model picks the right tools",
		Long: `Measure whether a model picks the right tools, with the right arguments.

Each scenario of the suite, a YAML file, is run several times in a tool-calling
loop against the live server. The tools are really called, so one that the server
does not mark read-only is refused unless you give --allow-writes. The suite's
command, and a setup-sandbox.sh beside it, run on this machine.`,
		Example: `  toolscore trial suite.yaml --base-url http://localhost:11434/v1 --model qwen3 --save before.json
  toolscore trial suite.yaml --overrides overrides.json --allow-writes --save after.json
  toolscore trial compare before.json after.json`,
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().StringVar(&f.save, "save", "", "save every call to this JSON `file` (default trial-DATE-TIME.json)")
	cmd.AddCommand(compareCommand())
	cmd.Args = cobra.ArbitraryArgs
	return cmd
}

func (f *trialFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return usage(cmd, errors.New("name one suite file"))
	}
	if f.save == "-" || f.save != "" && f.save == f.output.path {
		return errors.New("--save needs a file of its own; --format json prints the same data")
	}
	set, err := f.prepare(cmd, args[0])
	if err := cmp.Or(err, outfile.Check(f.save, args[0], f.overrides)); err != nil {
		return err
	}
	runner, err := f.open(cmd, args[0])
	if err != nil {
		return err
	}
	defer runner.Close()
	warnOfUnmatched(cmd, set, runner.Tools())

	result, stopped := runner.Measure(cmd.Context(), set)
	newStatusLine(cmd).clear()
	if result.Usage.Calls == 0 {
		return workbenchError(stopped)
	}
	// Each is tried even if the other fails: the runs have been paid for.
	path := cmp.Or(f.save, unusedName("trial", ".json"))
	saveErr := saveJSON(path, result)
	printErr := f.output.print(cmd, render.Trial{Result: result}, result)
	if saveErr == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Saved every call to %s.\n", path)
	}
	return cmp.Or(saveErr, printErr, workbenchError(stopped))
}

func compareCommand() *cobra.Command {
	var out outputFlags
	var failOn choice
	cmd := &cobra.Command{
		Use:     "compare BEFORE AFTER",
		Short:   "Say whether two saved trials differ by more than noise",
		Example: `  toolscore trial compare before.json after.json --fail-on worse`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 {
				return usage(cmd, errors.New("name two files that trial saved"))
			}
			before, beforeErr := trial.LoadResult(args[0])
			after, afterErr := trial.LoadResult(args[1])
			if err := cmp.Or(beforeErr, afterErr, outfile.Check(out.path, args...)); err != nil {
				return err
			}
			comparison, err := trial.Compare(before, after)
			if err != nil {
				return err
			}
			if err := out.print(cmd, render.Comparison{Comparison: comparison}, comparison); err != nil {
				return err
			}
			if failOn.value == "worse" && comparison.Verdict == trial.Worse {
				return thresholdMissed(errors.New("strict success fell by more than noise"))
			}
			return nil
		},
	}
	out.register(cmd)
	failOn.register(cmd, "fail-on", "exit 1 on this verdict", "never", "worse")
	return cmd
}
