package mcptest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Era is the protocol that an [SDK] server speaks.
type Era string

// The protocols.
const (
	Handshake Era = "handshake"  // Streamable HTTP with sessions, 2025-11-25
	Stateless Era = "stateless"  // Streamable HTTP, 2026-07-28
	LegacySSE Era = "legacy-sse" // HTTP+SSE
)

// SDK is a real server of the Go SDK, named "mcptest". It re-encodes its tools
// and lists them by name, so use [Raw] where the bytes matter. Calling a tool
// gives back the arguments as text.
type SDK struct {
	http.Handler
	// Server is there for what else a test needs, such as running on stdio.
	Server *mcp.Server

	lists atomic.Int64
	mu    sync.Mutex
	names []string
}

// NewSDK returns a server with tools. It panics on a tool that the SDK refuses.
func NewSDK(era Era, tools ...json.RawMessage) *SDK {
	s := &SDK{Server: mcp.NewServer(
		&mcp.Implementation{Name: "mcptest", Title: "Test server", Version: "1.0.0"},
		&mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}}},
	)}
	s.Server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				s.lists.Add(1)
				// No one sees a list half replaced.
				s.mu.Lock()
				defer s.mu.Unlock()
			}
			return next(ctx, method, req)
		}
	})
	server := func(*http.Request) *mcp.Server { return s.Server }
	if era == LegacySSE {
		s.Handler = mcp.NewSSEHandler(server, nil)
	} else {
		s.Handler = mcp.NewStreamableHTTPHandler(server, &mcp.StreamableHTTPOptions{Stateless: era == Stateless, PropagateRequestCancellation: true})
	}
	s.SetTools(tools...)
	return s
}

// SetTools replaces the tools, and may be called while the server runs.
func (s *SDK) SetTools(tools ...json.RawMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Server.RemoveTools(s.names...)
	s.names = nil
	for _, raw := range tools {
		tool := new(mcp.Tool)
		if err := json.Unmarshal(raw, tool); err != nil {
			panic(fmt.Sprintf("mcptest: the SDK cannot hold %s: %v", raw, err))
		}
		s.Server.AddTool(tool, echo)
		s.names = append(s.names, tool.Name)
	}
}

// Lists counts the tools/list requests so far.
func (s *SDK) Lists() int { return int(s.lists.Load()) }

// Sessions counts the sessions that are open.
func (s *SDK) Sessions() int { return len(slices.Collect(s.Server.Sessions())) }

func echo(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(req.Params.Arguments)}}}, nil
}
