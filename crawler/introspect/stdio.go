package introspect

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/status"
)

// Stdio starts a server, lists its tools and stops it, with any process that
// it started. Listing takes at most [Timeout].
func Stdio(ctx context.Context, command Command) (*Result, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	process, err := mcpwire.Start(command, nil)
	if err != nil {
		return nil, startFailure(command, err)
	}
	// Closing the process is what interrupts a read or a write.
	context.AfterFunc(ctx, func() { _ = process.Close() })

	c := &stdio{process: process, lines: mcpwire.NewLines(process, maxReplyBytes)}
	result, failure := c.list(ctx)
	_ = process.Close()
	if failure != nil {
		if c.noise != "" {
			failure.Message += " Its stdout, which is for MCP messages only, had " + c.noise + "."
		}
		if stderr := process.Stderr(); stderr != "" {
			failure.Message += "\nThe end of its stderr:\n" + plain.Text(stderr)
		}
		return nil, failure
	}
	if c.noise != "" {
		result.note(NoteStdoutNoise, "The server wrote "+c.noise+" to stdout, where anything but MCP messages breaks some clients. Log to stderr instead.")
	}
	return result, nil
}

func startFailure(command Command, err error) *Error {
	failure := fail(status.Unreachable, ReasonStart, "The command could not be started: %s.", plain.Line(err.Error()))
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) && command.Dir == "" {
		failure.Message = "The command " + quote(command.Args[0]) + " was not found. Check its spelling, and that it is installed and on the PATH."
	}
	failure.Err = err
	return failure
}

// stdio is the transport to a child process.
type stdio struct {
	process *mcpwire.Process
	lines   *mcpwire.Lines
	// noise quotes the first line of stdout that was not a message.
	noise string
}

// list tries the handshake first. Over HTTP a wrong guess costs one request,
// but here server/discover can crash an old server, and silence cannot be told
// from a slow start.
func (c *stdio) list(ctx context.Context) (*Result, *Error) {
	s := &session{conn: c, result: Result{Hint: Hint{Transport: TransportStdio}}}
	failure := s.handshake(ctx)
	if failure != nil && failure.Reason == ReasonRPCError && s.discover(ctx) == nil {
		failure = nil
	}
	if failure != nil {
		return nil, failure
	}
	return s.list(ctx)
}

func (c *stdio) send(ctx context.Context, out outgoing) error {
	// If the write fails, the read below finds out why.
	_, _ = c.process.Write(append(out.data, '\n'))
	if out.receive == nil {
		return nil
	}
	for {
		line, err := c.lines.Next()
		if err != nil || ctx.Err() != nil {
			return c.broken(ctx, err, out.method)
		}
		messages := c.parse(line)
		if out.deliver(messages) {
			return nil
		}
		if len(messages) == 0 {
			if failure := malformed(line); failure != nil {
				return failure
			}
		}
	}
}

func (c *stdio) parse(line []byte) []mcpwire.Message {
	messages := mcpwire.Parse(line)
	if len(messages) > 0 || len(bytes.TrimSpace(line)) == 0 {
		return messages
	}
	// A prompt with no line ending runs into the message after it.
	if start := bytes.Index(line, []byte(`{"`)); start > 0 {
		if messages = mcpwire.Parse(line[start:]); len(messages) > 0 {
			line = line[:start]
		}
	}
	if c.noise == "" {
		c.noise = quote(string(line))
	}
	return messages
}

func (c *stdio) broken(ctx context.Context, err error, method string) error {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		failure := fail(status.Unreachable, ReasonTimeout, "The command timed out without answering %s. Check that it starts an MCP server on stdio, and waits for no input or download.", method)
		failure.Err = ctx.Err()
		return failure
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, mcpwire.ErrTooLarge):
		return err
	}
	if state := c.process.State(2 * time.Second); state != nil {
		return fail(status.Unreachable, ReasonExited, "The command ended (%s) before it answered %s.", state, method)
	}
	return fail(status.Unreachable, ReasonExited, "The command closed its stdout before it answered %s.", method)
}
