package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/gate"
	"github.com/toolscore/toolscore/internal/lintconfig"
	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/render"
	"github.com/toolscore/toolscore/internal/sarif"
	"github.com/toolscore/toolscore/scorer/lint"
)

type lintFlags struct {
	input                       inputFlags
	output                      outputFlags
	failOn                      choice
	profile, config, explain    string
	ignore                      []string
	rules, details, probeOrigin bool
}

func lintCommand() *cobra.Command {
	var f lintFlags
	cmd := &cobra.Command{
		Use:   "lint [FILE | URL]",
		Short: "Find faults in tool definitions, and check them against the directories' rules",
		Long: `Find faults in tool definitions: against the protocol, against the rules of the
Anthropic and OpenAI directories, and in what the prose tells a model.

Findings never move the score. Settings can be kept in .toolscore.yaml.`,
		Example: `  toolscore lint tools.json
  toolscore lint --command "node dist/server.js" --profile anthropic
  toolscore lint tools.json --fail-on warning --ignore no-output-schema --ignore missing-annotations:ping
  toolscore lint tools.json --format sarif --output toolscore.sarif
  toolscore lint --explain undocumented-parameters`,
		RunE: f.run,
	}
	f.input.register(cmd)
	f.output.register(cmd, "sarif")
	flags := cmd.Flags()
	flags.BoolVar(&f.details, "details", false, "shorten nothing, and suggest annotations for every tool that lacks some")
	f.failOn.register(cmd, "fail-on", "exit 1 on a finding that is at least this grave", lintconfig.FailLevels()...)
	flags.StringVar(&f.profile, "profile", "", "make what this `directory` requires an error: anthropic or openai")
	flags.StringArrayVar(&f.ignore, "ignore", nil, "drop the findings of a rule, as `RULE[:TOOL]` (repeatable)")
	flags.StringVar(&f.config, "config", "", "read settings from this `file` in place of .toolscore.yaml")
	flags.BoolVar(&f.probeOrigin, "probe-origin", false, "also check that the server at the URL refuses a foreign Origin header")
	flags.BoolVar(&f.rules, "rules", false, "list the rules")
	flags.StringVar(&f.explain, "explain", "", "explain one `rule`, with a bad and a good example")
	completeWith(cmd, "profile", string(lint.Anthropic), string(lint.OpenAI))
	for _, flag := range [...]string{"ignore", "explain"} {
		_ = cmd.RegisterFlagCompletionFunc(flag, completeRules) // the flags are defined above
	}
	return cmd
}

func completeRules(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var words []cobra.Completion
	for _, rule := range lint.Rules() {
		words = append(words, cobra.CompletionWithDesc(rule.ID, rule.Summary))
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}

func (f *lintFlags) run(cmd *cobra.Command, args []string) error {
	if f.rules || f.explain != "" {
		return f.describeRules(cmd)
	}
	options, err := f.options(cmd)
	if err != nil {
		return err
	}
	from, err := f.input.source(cmd, args)
	if err := cmp.Or(err, outfile.Check(f.output.path, from.File)); err != nil {
		return err
	}
	loaded, err := f.input.loadFrom(cmd, from)
	if err != nil {
		return err
	}
	if options.Endpoint, err = loaded.Endpoint(cmd.Context(), f.probeOrigin); err != nil {
		return sourceError(err)
	}

	report, lines := lint.Check(loaded.List, options), loaded.Lines()
	var data any = report
	if f.output.format.value == "sarif" {
		data = sarif.Findings(report, sarif.File{Path: from.File, Line: lines})
	}
	if err := f.output.print(cmd, render.Lint{Report: report, Line: lines, Details: f.details}, data); err != nil {
		return err
	}
	if err := gate.Findings(report, f.failOn.value); err != nil {
		return thresholdMissed(err)
	}
	return nil
}

// options lays the flags over the settings file.
func (f *lintFlags) options(cmd *cobra.Command) (lint.Options, error) {
	config, err := lintconfig.Load(f.config)
	if err != nil {
		return lint.Options{}, err
	}
	if !cmd.Flags().Changed("fail-on") {
		f.failOn.value = cmp.Or(config.FailOn, f.failOn.value)
	}
	if cmd.Flags().Changed("profile") {
		if config.Profile, err = lint.ParseProfile(f.profile); err != nil {
			return lint.Options{}, err
		}
	}
	ignore, err := lintconfig.ParseIgnores(f.ignore)
	return lint.Options{Profile: config.Profile, Ignore: append(config.Ignore, ignore...)}, err
}

func (f *lintFlags) describeRules(cmd *cobra.Command) error {
	if f.output.format.value == "sarif" {
		return errors.New("rules are described as text, json or markdown")
	}
	if f.explain == "" {
		rules := lint.Rules()
		return f.output.print(cmd, render.Rules(rules), rules)
	}
	rule, ok := lint.LookupRule(f.explain)
	if !ok {
		return fmt.Errorf("there is no lint rule %q (toolscore lint --rules lists them)", f.explain)
	}
	return f.output.print(cmd, render.Rule(rule), rule)
}
