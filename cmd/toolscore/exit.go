package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// The exit codes are part of the public contract.
const (
	exitOK          = 0
	exitThreshold   = 1
	exitUsage       = 2
	exitUnreachable = 3
	// exitInterrupted is what a shell reports after Ctrl-C.
	exitInterrupted = 130
)

// exitError is an error that chooses its exit code. Any other error means bad
// usage or input.
type exitError struct {
	error
	code int
}

func (e exitError) Unwrap() error { return e.error }

// thresholdMissed marks err as a gate that the tool list did not pass.
func thresholdMissed(err error) error { return exitError{err, exitThreshold} }

// unreachable marks err as a server, model or database that gave no usable answer.
func unreachable(err error) error { return exitError{err, exitUnreachable} }

// usage points from a mistake in the arguments to the command's help.
func usage(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nRun '%s --help' for the flags and examples", err, cmd.CommandPath())
}

func exitCode(err error) int {
	if err == nil {
		return exitOK
	}
	if chosen, ok := errors.AsType[exitError](err); ok {
		return chosen.code
	}
	return exitUsage
}
