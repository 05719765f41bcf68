package main

import "github.com/spf13/cobra"

func operatorCommands() []*cobra.Command {
	return []*cobra.Command{
		publishCommand(), syncCommand(), tokenCommand(), hideCommand(), unhideCommand(), eraseCommand(), backupCommand(), restoreCommand(),
	}
}
