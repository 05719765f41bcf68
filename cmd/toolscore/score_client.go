package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/render"
	"github.com/toolscore/toolscore/internal/source"
	"github.com/toolscore/toolscore/scorer"
)

// scoreClient scores every server in a client's settings, in one table.
func (f *scoreFlags) scoreClient(cmd *cobra.Command, judge scorer.Judge, path string) error {
	for _, name := range [...]string{"badge", "tool", "details", "server-name", "header"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is for one server, and %s is a client's list of them", name, path)
		}
	}
	servers, err := source.ReadClientConfig(path)
	if err := cmp.Or(err, outfile.Check(f.output.path, path)); err != nil {
		return err
	}
	if err := f.consent(cmd, servers); err != nil {
		return err
	}

	lists, failures := loadAll(cmd, servers)
	var result render.Servers
	var missed []error
	failed := 0
	for i, server := range servers {
		row, err := render.Server{Name: server.Name, Disabled: server.Disabled}, failures[i]
		if lists[i] != nil {
			lists[i].Name = server.Name
			row.Report, err = f.evaluate(cmd, judge, lists[i].List)
			if miss := f.floors.Check(row.Report); miss != nil {
				missed = append(missed, fmt.Errorf("%s: %w", server.Name, miss))
			}
		}
		if err != nil {
			row.Error = err.Error()
			failed++
		}
		result.Servers = append(result.Servers, row)
	}
	printModelUsage(cmd, judge)
	if err := cmp.Or(cmd.Context().Err(), f.output.print(cmd, result, result)); err != nil {
		return err
	}
	if failed > 0 {
		return unreachable(errors.Join(append(missed, fmt.Errorf("%d of %s could not be scored", failed, plain.Count(len(servers), "server")))...))
	}
	if missed != nil {
		return thresholdMissed(errors.Join(missed...))
	}
	return nil
}

// loadAll gives each server a list or an error, and a disabled one neither.
func loadAll(cmd *cobra.Command, servers []source.Configured) ([]*source.Loaded, []error) {
	status := newStatusLine(cmd)
	status.show("Listing the tools of " + plain.Count(len(servers), "server") + "…")
	defer status.clear()

	lists, failures := make([]*source.Loaded, len(servers)), make([]error, len(servers))
	var group errgroup.Group
	group.SetLimit(4)
	for i, server := range servers {
		if server.Disabled {
			continue
		}
		group.Go(func() error {
			if failures[i] = cmp.Or(server.Err, cmd.Context().Err()); failures[i] == nil {
				lists[i], failures[i] = server.Source.Load(cmd.Context(), nil)
			}
			return nil
		})
	}
	_ = group.Wait() // each server keeps its own error
	return lists, failures
}

// consent shows what is about to run, and returns nil only on a yes.
func (f *scoreFlags) consent(cmd *cobra.Command, servers []source.Configured) error {
	var lines []string
	needed := false
	for _, server := range servers {
		if !server.Disabled && server.Err == nil {
			lines = append(lines, "  "+plain.Line(server.Name+": "+server.Shown))
			needed = needed || server.NeedsConsent
		}
	}
	if !needed {
		return nil
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "These servers will be started or contacted:\n%s\n", strings.Join(lines, "\n"))
	if f.yes || confirm(cmd, "Go ahead?") {
		return nil
	}
	return errors.New("nothing was started; answer yes, or add --yes")
}
