package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/gate"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/judging"
	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/render"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/llm"
	"github.com/toolscore/toolscore/scorer/local"
	"github.com/toolscore/toolscore/web/badge"
)

type scoreFlags struct {
	input        inputFlags
	output       outputFlags
	model        modelFlags
	judge        choice
	floors       gate.Floors
	view         render.Score
	badge        string
	clientConfig string
	yes          bool
}

func scoreCommand() *cobra.Command {
	var f scoreFlags
	cmd := &cobra.Command{
		Use:   "score [FILE | URL]",
		Short: "Grade a server's tool definitions, and say what to write next",
		Long: `Grade a server's tool definitions with the TDQS rubric, and say what to write next.

The default judge runs offline, needs no key and gives the same score every time.
A server is only asked for its list: no tool is called.`,
		Example: `  toolscore score tools.json
  toolscore score https://example.com/mcp --header "Authorization: Bearer $TOKEN"
  toolscore score --command "npx -y @playwright/mcp" --tool browser_click
  toolscore score tools.json --fail-under B --format markdown --output score.md
  toolscore score tools.json --judge llm --base-url http://localhost:11434/v1 --model qwen3
  toolscore score --client-config .vscode/mcp.json`,
		RunE: f.run,
	}
	f.input.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.clientConfig, "client-config", "", "score every server in this settings `file` of Claude, Cursor or VS Code")
	flags.BoolVarP(&f.yes, "yes", "y", false, "start the commands in the client's settings without asking")
	f.output.register(cmd)
	flags.StringArrayVar(&f.view.Tools, "tool", nil, "show only the tool of this `name`, with the reasons for its score (repeatable)")
	flags.BoolVar(&f.view.Details, "details", false, "show the reasons for every score")
	flags.StringVar(&f.badge, "badge", "", "also write an SVG badge to this `file`")
	floorFlag(cmd, &f.floors.Overall, "fail-under", "exit 1 if the overall score is under this `grade`: a tier such as B, or a score such as 3.8")
	floorFlag(cmd, &f.floors.Tool, "fail-tool-under", "exit 1 if any tool is under this `grade`")
	f.judge.register(cmd, "judge", "who judges: the built-in rules, or a language model", "local", "llm")
	f.model.register(cmd)
	return cmd
}

func floorFlag(cmd *cobra.Command, floor **scorer.Score, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		score, err := scorer.ParseThreshold(text)
		*floor = &score
		return err
	})
	completeWith(cmd, name, "A", "B", "C", "D")
}

func (f *scoreFlags) run(cmd *cobra.Command, args []string) error {
	judge, err := f.newJudge(cmd)
	if err != nil {
		return err
	}
	if f.clientConfig != "" {
		if len(args) > 0 || cmp.Or(f.input.file, f.input.url, f.input.command) != "" {
			return errors.New("--client-config names the servers, so give no other input")
		}
		return f.scoreClient(cmd, judge, f.clientConfig)
	}
	from, err := f.input.source(cmd, args)
	if err := cmp.Or(err, outfile.Check(f.output.path, from.File), outfile.Check(f.badge, from.File)); err != nil {
		return err
	}
	loaded, err := f.input.loadFrom(cmd, from)
	if errors.Is(err, input.ErrClientConfig) && from.File != "" && from.File != "-" {
		return f.scoreClient(cmd, judge, from.File)
	}
	if err != nil {
		return err
	}
	for _, name := range f.view.Tools {
		if !slices.ContainsFunc(loaded.Tools, func(t *scorer.Tool) bool { return t.Name == name }) {
			return fmt.Errorf("the server has no tool named %q", name)
		}
	}

	report, failure := f.evaluate(cmd, judge, loaded.List)
	printModelUsage(cmd, judge)
	if failure != nil && len(report.Tools) == 0 {
		return failure
	}
	f.view.Report = report
	if err := f.output.print(cmd, f.view, report); err != nil || failure != nil {
		return cmp.Or(err, failure)
	}
	if err := f.writeBadge(cmd, report); err != nil {
		return err
	}
	if err := f.floors.Check(report); err != nil {
		return thresholdMissed(err)
	}
	return nil
}

func (f *scoreFlags) writeBadge(cmd *cobra.Command, report *scorer.Report) error {
	if f.badge == "" {
		return nil
	}
	var overall *scorer.Score
	if report.ServerScore != nil {
		overall = &report.ServerScore.OverallScore
	}
	return writeResult(cmd, f.badge, badge.For(overall, false).SVG(badge.Flat))
}

// newJudge takes a model's flag as a wish for that model, as scripts written
// for the reference CLI have no --judge. The environment alone spends nothing.
func (f *scoreFlags) newJudge(cmd *cobra.Command) (scorer.Judge, error) {
	given := cmd.Flags().Changed
	if f.judge.value == "llm" || (!given("judge") && (given("model") || given("base-url"))) {
		return f.model.judge()
	}
	return local.New(), nil
}

// evaluate returns what could be scored, even with an error.
func (f *scoreFlags) evaluate(cmd *cobra.Command, judge scorer.Judge, list *scorer.List) (*scorer.Report, error) {
	if judge.Info().Model == "" {
		return scoreLocally(cmd, judge, list)
	}
	status := newStatusLine(cmd)
	defer status.clear()
	progress := func(done int) {
		status.show(fmt.Sprintf("Judged %d of %d tools with %s…", done, len(list.Tools), judge.Info().Model))
	}
	progress(0)
	report, err := judging.Evaluate(cmd.Context(), judge, list, f.model.concurrency, progress)
	if err != nil {
		err = unreachable(err)
	}
	return report, err
}

func scoreLocally(cmd *cobra.Command, judge scorer.Judge, list *scorer.List) (*scorer.Report, error) {
	return scorer.Evaluate(cmd.Context(), judge, list, scorer.Options{Concurrency: runtime.GOMAXPROCS(0)})
}

func printModelUsage(cmd *cobra.Command, judge scorer.Judge) {
	if model, ok := judge.(*llm.Judge); ok {
		if calls, in, out := model.Usage(); calls > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "The model answered %s: %d tokens in, %d out.\n", plain.Count(calls, "call"), in, out)
		}
	}
}
