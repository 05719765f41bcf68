package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/catalog/upstream"
)

func syncCommand() *cobra.Command {
	var config app.Config
	var full bool
	cmd := &cobra.Command{
		Use:   "sync [URL]",
		Short: "List the servers of the official MCP registry",
		Long: `List the servers of the official MCP registry, or of another with the same API,
and follow their changes, deprecations and deletions.

After the first run, only what has changed is read. A run that is cut short goes
on where it stopped. The registry may be running meanwhile; "serve --sync" does
the same every hour.`,
		Example: `  toolscore sync
  toolscore sync https://registry.internal.example`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			from := config.Catalog.SyncURL
			if len(args) > 0 {
				from = args[0]
			}
			return runSync(cmd, config.Store, from, full)
		},
	}
	addSyncURLFlag(cmd.Flags(), &config.Catalog.SyncURL)
	cmd.Flags().BoolVar(&full, "full", false, "read every entry again")
	addStoreFlags(cmd, &config.Store)
	return cmd
}

func runSync(cmd *cobra.Command, store app.Store, from string, full bool) error {
	from, err := upstream.ParseURL(from)
	if err != nil {
		return usage(cmd, err)
	}
	registry, err := openRegistry(cmd, app.Config{Store: store})
	if err != nil {
		return err
	}
	defer registry.Close()

	status := newStatusLine(cmd)
	status.show("Reading " + from + "…")
	result, err := registry.Catalog.Sync(cmd.Context(), registry.Catalog.Upstream(from), catalog.SyncOptions{
		Full:     full,
		Progress: func(r catalog.SyncResult) { status.show(fmt.Sprintf("Reading %s: %d entries…", from, r.Seen())) },
	})
	status.clear()
	if err != nil {
		return unreachable(fmt.Errorf("the sync stopped after %d entries, and the next one goes on from there: %w", result.Seen(), err))
	}
	verb := "Synced"
	if result.Resumed {
		verb = "Finished the interrupted sync"
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s with %s: %d added, %d updated, %d deleted, %d unchanged, %d skipped.\n",
		verb, from, result.Added, result.Updated, result.Deleted, result.Unchanged, result.Skipped)
	return nil
}
