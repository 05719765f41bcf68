package main

import "github.com/spf13/cobra"

func workbenchCommands() []*cobra.Command {
	return []*cobra.Command{specCommand(), trialCommand(), improveCommand(), proxyCommand()}
}
