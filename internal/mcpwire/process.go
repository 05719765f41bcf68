package mcpwire

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// Command starts a stdio server.
type Command struct {
	// Args is the program and its arguments.
	Args []string
	// Env holds KEY=value pairs that are added to this process's environment.
	Env []string
	// Dir is the working directory. Empty means this process's own.
	Dir string
}

// Process is a running stdio server. Reads and writes go to its stdout and stdin.
type Process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	stderr tail
	exited chan struct{}
	stop   sync.Once
}

// stopGrace is how long a server gets at each step of being stopped.
const stopGrace = time.Second

// Start runs c in a process group of its own, so that what it starts ends with
// it. Its stderr is copied to stderr, if that is not nil.
func Start(c Command, stderr io.Writer) (*Process, error) {
	if len(c.Args) == 0 {
		return nil, errors.New("the command is empty")
	}
	p := &Process{exited: make(chan struct{})}
	p.cmd = exec.Command(c.Args[0], c.Args[1:]...) //nolint:noctx // Close ends it, more gently than a context would
	p.cmd.Dir = c.Dir
	p.cmd.Env = append(p.cmd.Environ(), c.Env...)
	p.cmd.Stderr = io.MultiWriter(&p.stderr, cmp.Or(stderr, io.Discard))
	p.cmd.WaitDelay = stopGrace
	ownGroup(p.cmd)

	// Wait would close the pipe of StdoutPipe before the last lines were read.
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdout.Close()
	p.stdout, p.cmd.Stdout = stdout, childStdout
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		_ = stdout.Close()
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // State has the outcome
		killGroup(p.cmd.Process)
		close(p.exited)
	}()
	return p, nil
}

func (p *Process) Read(b []byte) (int, error) { return p.stdout.Read(b) }

func (p *Process) Write(b []byte) (int, error) { return p.stdin.Write(b) }

// CloseInput tells the server that no more messages will come.
func (p *Process) CloseInput() { _ = p.stdin.Close() }

// Close stops the server and its children, and waits for that: first by
// closing its input, then by asking, then by force.
func (p *Process) Close() error {
	p.stop.Do(func() {
		p.CloseInput()
		if p.State(stopGrace) == nil {
			terminateGroup(p.cmd.Process)
			if p.State(stopGrace) == nil {
				killGroup(p.cmd.Process)
			}
		}
		<-p.exited
		_ = p.stdout.Close()
	})
	return nil
}

// State returns how the server ended, or nil if it still runs after wait.
func (p *Process) State(wait time.Duration) *os.ProcessState {
	select {
	case <-p.exited:
		return p.cmd.ProcessState
	case <-time.After(wait):
		return nil
	}
}

// Stderr returns the last lines that the server wrote to its stderr.
func (p *Process) Stderr() string { return p.stderr.String() }

const (
	tailBytes = 4 << 10
	tailLines = 20
)

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, b...)
	if extra := len(t.data) - tailBytes; extra > 0 {
		t.data = t.data[:copy(t.data, t.data[extra:])]
	}
	return len(b), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(strings.ToValidUTF8(string(t.data), "")), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
