// Command toolscore scores how well MCP servers describe their tools, and runs
// the registry that publishes those scores.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/version"
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	err := rootCommand().ExecuteContext(ctx)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = exitError{errors.New("interrupted"), exitInterrupted}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "toolscore:", plain.Text(err.Error()))
	}
	return exitCode(err)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "toolscore",
		Short: "Score how well MCP servers describe their tools",
		Example: `  toolscore score --command "npx -y @playwright/mcp"
  toolscore lint tools.json --profile anthropic
  toolscore diff approved.json https://example.com/mcp --fail-on risky
  toolscore serve`,
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	cobra.EnableCommandSorting = false // each group lists its main command first
	root.SetFlagErrorFunc(usage)
	addGroup(root, "Check and publish a server:", scoreCommand(), lintCommand(), captureCommand(), diffCommand(), publishCommand())
	addGroup(root, "Improve a server:", specCommand(), trialCommand(), improveCommand(), proxyCommand())
	addGroup(root, "Run a registry:", serveCommand(), importCommand(), syncCommand())
	addGroup(root, "Look after a registry:", tokenCommand(), hideCommand(), unhideCommand(), eraseCommand(), backupCommand(), restoreCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
