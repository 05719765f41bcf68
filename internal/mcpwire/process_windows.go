package mcpwire

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

func ownGroup(*exec.Cmd) {}

// terminateGroup ends the process tree, as Windows has no signal for a group.
func terminateGroup(leader *os.Process) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*stopGrace)
	defer cancel()
	_ = exec.CommandContext(ctx, "taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
}

func killGroup(leader *os.Process) { _ = leader.Kill() }
