package scorecard_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

func captureOf(t *testing.T, tools []json.RawMessage) *scorecard.Capture {
	t.Helper()
	list, err := scorer.NewList(tools)
	if err != nil {
		t.Fatal(err)
	}
	return scorecard.NewCapture(list, time.Now(), "")
}

func TestEveryToolHasItsOwnAddressInAnyOrder(t *testing.T) {
	long := strings.Repeat("é", 300)
	var tools []json.RawMessage
	for i, name := range []string{"a/b c", "查询", "twin", "twin", "twin~2", "", "", ".", "..", "nul\x00", " padded", long, long, long + "x"} {
		tools = append(tools, mcptest.Tool(name, strings.Repeat("x", i)))
	}
	forward := captureOf(t, tools)
	slices.Reverse(tools)
	backward := captureOf(t, tools)
	slices.Reverse(backward.Addresses)

	got := forward.Addresses
	if !slices.Equal(got, backward.Addresses) || !slices.Equal(forward.Digest, backward.Digest) {
		t.Errorf("order changed the capture:\n%q\n%q", got, backward.Addresses)
	}
	if got[0] != "a/b c" || got[1] != "查询" || got[4] != "twin~2" || !slices.Contains(got[2:4], "twin") {
		t.Errorf("ordinary names changed: %q", got[:5])
	}
	if len(slices.Compact(slices.Sorted(slices.Values(got)))) != len(got) {
		t.Errorf("addresses repeat: %q", got)
	}
	for _, address := range got {
		if scorecard.Address(address) != address || plain.Line(address) != address {
			t.Errorf("%q cannot be looked up", address)
		}
	}
}

func TestACaptureIsAMultiset(t *testing.T) {
	tool := mcptest.Tool("twin", "The same.")
	if slices.Equal(captureOf(t, []json.RawMessage{tool}).Digest, captureOf(t, []json.RawMessage{tool, tool}).Digest) {
		t.Error("a second copy of a tool is no change")
	}
}
