package proxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
)

// Stdio starts command and relays until the client, the server or ctx ends. It
// leaves no process behind.
func Stdio(ctx context.Context, config Config, command mcpwire.Command) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server, err := mcpwire.Start(command, config.Log)
	if err != nil {
		return fmt.Errorf("start the server: %w", err)
	}
	defer server.Close()

	r := newRelay(config)
	clientEnded := r.readClient(ctx, func(line []byte, _ []mcpwire.Message) {
		_, _ = server.Write(append(line, '\n')) // if the server has gone, its output ends too
	})
	serverEnded := make(chan error, 1)
	go func() {
		for lines := mcpwire.NewLines(server, maxMessageBytes); ; {
			line, err := lines.Next()
			if err != nil {
				serverEnded <- err
				return
			}
			r.toClient(line)
		}
	}()

	select {
	case <-ctx.Done():
		return nil
	case err := <-serverEnded:
		if errors.Is(err, mcpwire.ErrTooLarge) {
			return fmt.Errorf("the server sent a message of over %d MiB", maxMessageBytes>>20)
		}
		return exitOf(server)
	case err := <-clientEnded:
		server.CloseInput()
		select {
		case <-serverEnded:
			err = cmp.Or(err, exitOf(server))
		case <-ctx.Done():
		case <-time.After(farewell):
		}
		return err
	}
}

func exitOf(server *mcpwire.Process) error {
	if state := server.State(2 * time.Second); state != nil && !state.Success() {
		return fmt.Errorf("the server ended (%s)", state)
	}
	return nil
}
