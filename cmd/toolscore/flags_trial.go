package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/source"
	"github.com/toolscore/toolscore/internal/terminal"
	"github.com/toolscore/toolscore/internal/trial"
	"github.com/toolscore/toolscore/scorer"
)

// suiteFlags are the flags that trial and improve share.
type suiteFlags struct {
	model       modelFlags
	output      outputFlags
	options     trial.Options
	budget      trial.Budget
	temperature float64
	scenarios   []string
	overrides   string
	// step says in the progress line what the runs are for.
	step string
}

func (f *suiteFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.options.AllowWrites, "allow-writes", false, "let the model call tools that the server does not mark read-only")
	flags.IntVarP(&f.options.Runs, "runs", "n", 5, "how many times to run each scenario")
	flags.StringArrayVar(&f.scenarios, "scenario", nil, "run only the scenario of this `id` (repeatable)")
	flags.BoolVar(&f.options.Restart, "restart", false, "restart the server for each run, if it keeps state in memory")
	flags.StringVar(&f.overrides, "overrides", "", "start from the descriptions in this `file`")
	f.model.register(cmd)
	// Runs share the server's state, so they go one at a time.
	flags.Lookup("concurrency").Hidden = true
	flags.Float64Var(&f.temperature, "temperature", 0, "the model's temperature in trials (default: the endpoint's own)")
	flags.IntVar(&f.budget.MaxTokens, "token-budget", 2_000_000, "stop after this many tokens, keeping what was measured (0 for no limit)")
	flags.IntVar(&f.budget.MaxCalls, "call-budget", 2000, "stop after this many model calls (0 for no limit)")
	f.output.register(cmd)
}

// prepare checks the flags, and returns the overrides that they name.
func (f *suiteFlags) prepare(cmd *cobra.Command, inputs ...string) (overrides.Set, error) {
	switch {
	case f.options.Runs < 1 || f.options.Runs > 1000:
		return nil, errors.New("--runs must be from 1 to 1000")
	case f.budget.MaxTokens < 0 || f.budget.MaxCalls < 0:
		return nil, errors.New("a budget cannot be negative")
	case !(f.temperature >= 0 && f.temperature <= 2):
		return nil, errors.New("--temperature must be from 0 to 2")
	case cmd.Flags().Changed("temperature"):
		f.options.Temperature = &f.temperature
	}
	config, err := f.model.config()
	if err != nil {
		return nil, err
	}
	f.options.Budget = &f.budget
	if f.options.Model, err = chat.New(config); err != nil {
		return nil, err
	}
	if err := outfile.Check(f.output.path, append(inputs, f.overrides)...); err != nil || f.overrides == "" {
		return nil, err
	}
	return overrides.Load(f.overrides)
}

// open says what a trial is about to do, and readies the suite at path.
func (f *suiteFlags) open(cmd *cobra.Command, path string) (*trial.Runner, error) {
	suite, err := trial.LoadSuite(path)
	if err == nil {
		err = suite.Only(f.scenarios)
	}
	if err != nil {
		return nil, err
	}
	status := newStatusLine(cmd)
	f.options.Progress = func(done, total int, scenario string) {
		status.show(fmt.Sprintf("%s: run %d of %d, %s…", f.step, done+1, total, scenario))
	}
	status.show("Starting the server…")
	runner, err := trial.Open(cmd.Context(), suite, f.options)
	status.clear()
	if err != nil {
		return nil, workbenchError(err)
	}

	which := "Only those marked read-only will be carried out."
	if f.options.AllowWrites {
		which = "With --allow-writes, that includes those that change or delete data."
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "A trial really calls the server's tools, and sends their results to the model.", which)
	if suite.Setup != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), plain.Line(suite.Setup), "runs before each run.")
	}
	return runner, nil
}

func warnOfUnmatched(cmd *cobra.Command, set overrides.Set, list *scorer.List) {
	for _, name := range set.Unmatched(func(name string) bool {
		return slices.ContainsFunc(list.Tools, func(t *scorer.Tool) bool { return t.Name == name })
	}) {
		fmt.Fprintf(cmd.ErrOrStderr(), "toolscore: warning: the override for %q matches no tool of this server\n", name)
	}
}

// workbenchError gives the reason that a trial stopped its exit code. A spent
// budget is a limit that the user set, and no failure.
func workbenchError(err error) error {
	switch {
	case errors.Is(err, trial.ErrBudget):
		return nil
	case errors.As(err, new(*chat.Error)), errors.As(err, new(*source.UnreachableError)):
		return unreachable(err)
	default:
		return err
	}
}

// unusedName returns a name in the current folder, from the time, that is not taken.
func unusedName(prefix, suffix string) string {
	stem := prefix + time.Now().Format("-20060102-150405")
	for n, name := 2, stem+suffix; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, suffix)
	}
}

func saveJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return outfile.Write(path, append(terminal.SafeJSON(data), '\n'))
}
