package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/gate"
	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/render"
	"github.com/toolscore/toolscore/internal/sarif"
	"github.com/toolscore/toolscore/internal/source"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/diff"
	"github.com/toolscore/toolscore/scorer/local"
)

type diffFlags struct {
	input      inputFlags
	output     outputFlags
	oldHeaders []string
	failOn     []string
}

func changeKinds() []string { return []string{gate.Any, gate.Risky, gate.Breaking, gate.Lower} }

func diffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Show what changed between two tool lists, and what it did to the scores",
		Long: `Show what changed between two tool lists, and what it did to the scores.

Each side is a file, a server's URL, the URL of a listing at a registry,
registry:NAMESPACE/NAME or command:CMD. --file, --url or --command may stand for NEW.`,
		Example: `  toolscore diff old.json new.json
  toolscore diff approved.json --url https://example.com/mcp --fail-on risky,breaking
  toolscore diff "command:npx -y my-server@1" --command "node dist/server.js" --fail-on lower
  toolscore diff http://localhost:8080/servers/imported/notes tools.json --format markdown`,
		RunE: f.run,
	}
	f.input.register(cmd)
	cmd.Flags().StringArrayVar(&f.oldHeaders, "old-header", nil, "send this `header` to OLD, when both sides are URLs (repeatable)")
	f.output.register(cmd, "sarif")
	cmd.Flags().StringSliceVar(&f.failOn, "fail-on", nil, "exit 1 on these `kinds` of change: "+strings.Join(changeKinds(), ", "))
	completeWith(cmd, "fail-on", changeKinds()...)
	return cmd
}

func (f *diffFlags) run(cmd *cobra.Command, args []string) error {
	for _, kind := range f.failOn {
		if !slices.Contains(changeKinds(), kind) {
			return fmt.Errorf("--fail-on takes %s, not %q", strings.Join(changeKinds(), ", "), kind)
		}
	}
	sides, err := f.sides(cmd, args)
	if err != nil {
		return err
	}
	if err := outfile.Check(f.output.path, sides[0].File, sides[1].File); err != nil {
		return err
	}

	judge := local.New()
	result := render.Diff{Old: sides[0].String(), New: sides[1].String(), Judge: judge.Info().ID()}
	var lists [2]*scorer.List
	var reports [2]*scorer.Report
	var files [2]sarif.File
	for i, side := range sides {
		loaded, err := f.input.loadFrom(cmd, side)
		if err != nil {
			return err
		}
		lists[i], files[i] = loaded.List, sarif.File{Path: side.File, Line: loaded.Lines()}
		if reports[i], err = scoreLocally(cmd, judge, loaded.List); err != nil {
			return err
		}
		if score := reports[i].ServerScore; score != nil && score.LowConfidenceToolCount > 0 {
			result.LowConfidence = true
		}
	}
	changes := diff.Compare(lists[0], lists[1])
	changes.SetScores(reports[0], reports[1])
	result.Diff, result.Breaking, result.Risky = changes, changes.Breaking(), changes.Risky()

	var data any = result
	if f.output.format.value == "sarif" {
		data = sarif.Changes(changes, files[0], files[1])
	}
	if err := f.output.print(cmd, result, data); err != nil {
		return err
	}
	if err := gate.Changes(changes, f.failOn); err != nil {
		return thresholdMissed(err)
	}
	return nil
}

// sides returns OLD and NEW.
func (f *diffFlags) sides(cmd *cobra.Command, args []string) ([]source.Source, error) {
	sides, err := f.input.sources(cmd, args)
	switch {
	case err != nil:
		return nil, err
	case len(args) == 0 || len(sides) != 2:
		return nil, usage(cmd, errors.New("name two tool lists: OLD, and then NEW or one of --file, --url and --command"))
	case sides[0].File == "-" && sides[1].File == "-":
		return nil, errors.New("only one side can be standard input")
	case len(f.input.headers)+len(f.oldHeaders) > 0 && sides[0].URL+sides[1].URL == "":
		return nil, errors.New("a header needs a URL to go to")
	}
	// A token meant for NEW must not reach another host.
	if f.oldHeaders == nil && (sides[1].URL == "" || originOf(sides[0].URL) == originOf(sides[1].URL)) {
		f.oldHeaders = f.input.headers
	}
	var oldErr error
	sides[0].Header, oldErr = source.ParseHeaders(f.oldHeaders)
	sides[1].Header, err = source.ParseHeaders(f.input.headers)
	return sides, cmp.Or(err, oldErr)
}

func originOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Scheme + "://" + u.Host
	}
	return address
}
