package main

import "github.com/spf13/cobra"

func checkCommands() []*cobra.Command {
	return []*cobra.Command{scoreCommand(), lintCommand(), captureCommand(), diffCommand()}
}
