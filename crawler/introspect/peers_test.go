package introspect_test

import (
	"testing"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/mcptest"
)

func TestStdioPeers(t *testing.T) {
	for name, peer := range map[string]struct {
		command func(testing.TB) introspect.Command
		tools   int
	}{
		"memory":     {mcptest.Memory, 9},
		"everything": {mcptest.Everything, 13},
		"playwright": {mcptest.Playwright, 25},
		"filesystem": {func(tb testing.TB) introspect.Command { return mcptest.Filesystem(tb, tb.TempDir()) }, 14},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := introspect.Stdio(t.Context(), peer.command(t))
			if err != nil {
				t.Fatal(err)
			}
			if len(result.Tools) != peer.tools || result.ServerName == "" || result.Hint.Transport != introspect.TransportStdio {
				t.Errorf("got %d tools from %q by %v, want %d", len(result.Tools), result.ServerName, result.Hint, peer.tools)
			}
			wantNotes(t, result)
		})
	}
}
