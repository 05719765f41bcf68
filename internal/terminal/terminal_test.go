package terminal_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/terminal"
)

func TestWrapsByColumns(t *testing.T) {
	p := terminal.NewPage(terminal.Screen{Width: 40})
	p.Item(2, terminal.Bold.Of("Fix"), 4, terminal.Plain.Of("Say what\ncomes back, and how a call can fail."), terminal.Red.Of(strings.Repeat("漢", 20)))
	want := "  Fix  Say what comes back, and how a\n       call can fail.\n       " + strings.Repeat("漢", 16) + "\n       漢漢漢漢\n"
	if p.String() != want {
		t.Errorf("got\n%s", p)
	}
}

func TestOnlyOurEscapesReachTheScreen(t *testing.T) {
	p := terminal.NewPage(terminal.Screen{Width: 80, Color: true})
	hostile := terminal.Plain.Of("a\x1b[2J\rb")
	p.Text(0, terminal.Red.Of("red"), hostile)
	p.Item(0, hostile, 20, hostile)
	p.Block(0, terminal.Plain, hostile.Text)
	p.Table([]terminal.Column{{}, {}}, [][]terminal.Span{{hostile, hostile}})
	if rest, ok := strings.CutPrefix(p.String(), "\x1b[31mred\x1b[0m"); !ok || strings.ContainsAny(rest, "\x1b\r") {
		t.Errorf("got %q", p)
	}
}

func TestTableGivesWayInSteps(t *testing.T) {
	columns := []terminal.Column{{Title: "Tool"}, {Title: "Completeness", Short: "Com"}, {Title: "Estimated tokens", Optional: true}}
	row := []terminal.Span{{Text: strings.Repeat("n", 38)}, {Text: "4"}, {Text: "120"}}
	for width, want := range map[int]string{
		80: "Tool Completeness Estimated tokens " + row[0].Text + " 4 120",
		62: "Tool Com Estimated tokens " + row[0].Text + " 4 120 (Completeness)",
		40: "Tool Com " + row[0].Text[:34] + "… 4 (Completeness)",
	} {
		p := terminal.NewPage(terminal.Screen{Width: width})
		p.Table(columns, [][]terminal.Span{row})
		if got := strings.Join(strings.Fields(p.String()), " "); got != want {
			t.Errorf("at %d columns:\n%s", width, p)
		}
	}
}

func TestSafeJSONKeepsTheValue(t *testing.T) {
	const text = "é\u009b\u202e\U000e0041\x7f"
	safe := terminal.SafeJSON([]byte(`"` + text + `"`))
	var back string
	if err := json.Unmarshal(safe, &back); err != nil || back != text || string(safe) != `"é\u009b\u202e\udb40\udc41\u007f"` {
		t.Errorf("got %s (%v)", safe, err)
	}
}
