package trial

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/proxy"
	"github.com/toolscore/toolscore/internal/source"
	"github.com/toolscore/toolscore/internal/version"
	"github.com/toolscore/toolscore/scorer"
)

const (
	toolTimeout = time.Minute
	// maxResultChars keeps one large result from filling the model's context.
	maxResultChars = 20_000
)

// session is the SDK's client on a live server. The proxy stands between them,
// which gives every transport one shape and keeps headers to their origin.
type session struct {
	client *mcp.ClientSession
	// stop ends the proxy, and with it the server's process or session. It is
	// also what frees a write to a server that has stopped reading.
	stop  context.CancelFunc
	ended chan struct{}
}

func connect(ctx context.Context, server source.Source, hint introspect.Hint) (*session, error) {
	proxyIn, clientOut := io.Pipe()
	clientIn, proxyOut := io.Pipe()
	running, cancel := context.WithCancel(context.WithoutCancel(ctx))
	s := &session{stop: cancel, ended: make(chan struct{})}
	go func() {
		defer close(s.ended)
		err := relay(running, server, proxy.Config{In: proxyIn, Out: messagesOnly{proxyOut}, Log: io.Discard})
		proxyOut.CloseWithError(err)
		proxyIn.CloseWithError(err)
	}()

	ctx, cancelOpening := context.WithTimeout(ctx, introspect.Timeout)
	defer cancelOpening()
	defer context.AfterFunc(ctx, s.stop)()
	client := mcp.NewClient(&mcp.Implementation{Name: "toolscore", Version: version.String()}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	var err error
	s.client, err = client.Connect(ctx, &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, &mcp.ClientSessionOptions{ProtocolVersion: hint.Protocol})
	if err != nil {
		s.close()
		return nil, &source.UnreachableError{Err: fmt.Errorf("connect to %s: %w", server, err)}
	}
	if hint.Protocol >= mcpwire.StatelessVersion {
		// The proxy learns from the list which arguments belong in headers.
		listed := 0
		for _, err := range s.client.Tools(ctx, nil) {
			if listed++; err != nil || listed > scorer.MaxTools {
				break
			}
		}
	}
	return s, nil
}

func relay(ctx context.Context, server source.Source, config proxy.Config) error {
	if server.URL == "" {
		return proxy.Stdio(ctx, config, server.Process())
	}
	endpoint, err := mcpwire.NewEndpoint(source.Client(), server.URL, server.Header)
	if err != nil {
		return err
	}
	return proxy.HTTP(ctx, config, endpoint)
}

// messagesOnly drops what a server logs to its stdout, on which the SDK's
// client would give up. The proxy writes a line at a time.
type messagesOnly struct{ io.Writer }

func (w messagesOnly) Write(line []byte) (int, error) {
	if len(mcpwire.Parse(line)) == 0 {
		return len(line), nil
	}
	return w.Writer.Write(line)
}

func (s *session) close() {
	s.stop()
	<-s.ended
	if s.client != nil {
		_ = s.client.Close()
	}
}

// call returns what the model should be told. An error means that the server
// is gone or stuck, which is no fault of the model's.
func (s *session) call(ctx context.Context, tool string, arguments json.RawMessage) (text string, isError bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, toolTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, s.stop)()
	result, err := s.client.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if answer, ok := errors.AsType[*jsonrpc.Error](err); ok && !errors.Is(err, mcp.ErrConnectionClosed) && !strings.HasPrefix(answer.Message, proxy.ErrorPrefix) {
		return plain.Cut(answer.Message, maxResultChars), true, nil
	}
	if err != nil {
		return "", true, fmt.Errorf("the server failed on %s: %w", tool, err)
	}
	return plain.Cut(textOf(result), maxResultChars), result.IsError, nil
}

func textOf(result *mcp.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			parts = append(parts, content.Text)
		case *mcp.ResourceLink:
			parts = append(parts, content.URI)
		case *mcp.EmbeddedResource:
			if content.Resource != nil {
				parts = append(parts, cmp.Or(content.Resource.Text, content.Resource.URI))
			}
		default:
			parts = append(parts, "(an image or other content that is not text)")
		}
	}
	if len(parts) == 0 && result.StructuredContent != nil {
		structured, _ := json.Marshal(result.StructuredContent) // it was decoded from JSON
		return string(structured)
	}
	return cmp.Or(strings.Join(parts, "\n"), "(no output)")
}
