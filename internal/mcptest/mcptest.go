// Package mcptest provides MCP servers for tests and benchmarks: [Raw], which
// sends exact JSON and can misbehave; [SDK], a real server of the Go SDK; and
// the reference servers from npm. All of them listen on loopback only.
package mcptest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/toolscore/toolscore/internal/mcpwire"
)

// Tool returns the definition of a tool that takes no parameters.
func Tool(name, description string) json.RawMessage {
	return fmt.Appendf(nil, `{"name":%s,"description":%s,"inputSchema":{"type":"object"}}`, mcpwire.Quote(name), mcpwire.Quote(description))
}

// Tools returns n distinct definitions.
func Tools(n int) []json.RawMessage {
	tools := make([]json.RawMessage, n)
	for i := range tools {
		tools[i] = Tool(fmt.Sprintf("get_item_%04d", i), fmt.Sprintf("Get item number %d from the catalog.", i))
	}
	return tools
}

// Serve runs handler on a port of its own until the test ends, and returns the
// endpoint's URL.
func Serve(tb testing.TB, handler http.Handler) string {
	tb.Helper()
	server := httptest.NewServer(handler)
	tb.Cleanup(func() {
		// Close alone would wait for handlers that hang on purpose.
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/mcp"
}
