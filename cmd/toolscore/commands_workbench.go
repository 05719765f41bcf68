package main

import "github.com/spf13/cobra"

func workbenchCommands() []*cobra.Command {
	return []*cobra.Command{trialCommand(), improveCommand(), proxyCommand()}
}
