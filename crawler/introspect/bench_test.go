package introspect_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/mcptest"
)

// BenchmarkHintedCheck sets a check beside the SDK client's Connect and
// ListTools. Both include the test server's own work.
func BenchmarkHintedCheck(b *testing.B) {
	tools := make([]json.RawMessage, 10)
	for i := range tools {
		tools[i] = fmt.Appendf(nil, `{"name":"search_%d","description":"Search the catalog by keyword, newest first. Use get_item when the id is known.",
			"inputSchema":{"type":"object","required":["query"],"properties":{"query":{"type":"string","description":"Words to look for."},
			"limit":{"type":"integer","description":"The most items to return.","default":20}}},"annotations":{"readOnlyHint":true}}`, i)
	}
	url, client := mcptest.Serve(b, mcptest.NewRaw(tools...)), newClient(b)

	b.Run("introspect", func(b *testing.B) {
		b.ReportAllocs()
		target := introspect.Target{URL: url, Hint: introspect.Hint{Transport: introspect.TransportHTTP, Protocol: "2025-11-25"}}
		for b.Loop() {
			if _, err := introspect.HTTP(b.Context(), client, target); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("sdk", func(b *testing.B) {
		b.ReportAllocs()
		sdk := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil)
		for b.Loop() {
			transport := &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: client, DisableStandaloneSSE: true}
			session, err := sdk.Connect(b.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: "2025-11-25"})
			if err != nil {
				b.Fatal(err)
			}
			if _, err := session.ListTools(b.Context(), nil); err != nil {
				b.Fatal(err)
			}
			_ = session.Close()
		}
	})
}
