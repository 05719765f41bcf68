package mcpwire

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

func readEvents(r io.Reader, limit int) (got []string, err error) {
	events := NewEvents(r, limit)
	for {
		event, err := events.Next()
		if err != nil {
			return got, err
		}
		got = append(got, event.Name+"="+string(event.Data))
	}
}

func TestEvents(t *testing.T) {
	for stream, want := range map[string][]string{
		"data: a\n\ndata:b\n\n":                  {"message=a", "message=b"},
		"event: endpoint\r\ndata: /x\r\n\r\n":    {"endpoint=/x"},
		"data: a\rdata:  b\r\r":                  {"message=a\n b"},
		byteOrderMark + "data: a\n\n":            {"message=a"},
		": ping\n\nevent: x\ndata:\n\ndata: a\n": {"message=a"},
		"data: cut short":                        {"message=cut short"},
		"":                                       nil,
	} {
		if got, err := readEvents(strings.NewReader(stream), 100); !slices.Equal(got, want) || !errors.Is(err, io.EOF) {
			t.Errorf("%q gave %q, %v; want %q", stream, got, err, want)
		}
	}
}

func TestEventsRememberHowToResume(t *testing.T) {
	events := NewEvents(strings.NewReader("id: 7\nretry: 250\ndata:\n\n"), 100)
	if _, err := events.Next(); !errors.Is(err, io.EOF) || events.LastID != "7" || events.Retry != 250*time.Millisecond {
		t.Errorf("got id %q, retry %v, error %v", events.LastID, events.Retry, err)
	}
}

func TestLimits(t *testing.T) {
	for _, stream := range []string{"data: " + strings.Repeat("x", 10_000), strings.Repeat("data: x\n", 1000)} {
		if _, err := readEvents(strings.NewReader(stream), 5000); !errors.Is(err, ErrTooLarge) {
			t.Errorf("a long event gave %v", err)
		}
	}
	lines := NewLines(strings.NewReader("short\r\n"+strings.Repeat("x", 10_000)), 5000)
	if line, err := lines.Next(); string(line) != "short" || err != nil {
		t.Errorf("got %q, %v", line, err)
	}
	if _, err := lines.Next(); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a long line gave %v", err)
	}
}

func TestParse(t *testing.T) {
	for data, want := range map[string]string{
		`{"jsonrpc":"2.0","id":0,"method":"ping"}`:                "request",
		`{"jsonrpc":"2.0","method":"notifications/x"}`:            "notification",
		` {"result":{},"id":"a"}`:                                 "response",
		`{"jsonrpc":"2.0","id":null,"error":{"code":1}}`:          "response",
		`[{"jsonrpc":"2.0","method":"x"},{"id":1,"result":null}]`: "notification response",
		`{"level":"info","method":"GET"}`:                         "",
		`{"error":"not found"}`:                                   "",
		`{"jsonrpc":"2.0","id":1,"result":`:                       "",
		`Server running on stdio`:                                 "",
	} {
		var kinds []string
		for _, m := range Parse([]byte(data)) {
			switch {
			case m.IsRequest():
				kinds = append(kinds, "request")
			case m.IsResponse():
				kinds = append(kinds, "response")
			default:
				kinds = append(kinds, "notification")
			}
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("%s is %q, want %q", data, got, want)
		}
	}
}

// How a stream is cut into packets must not change its events.
func FuzzEvents(f *testing.F) {
	f.Add([]byte("event: a\r\ndata: b\rdata\n\n: c\nid: 1\nretry: 5\r\n\r\n"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		whole, wholeErr := readEvents(bytes.NewReader(stream), 64)
		dripped, drippedErr := readEvents(iotest.OneByteReader(bytes.NewReader(stream)), 64)
		if !slices.Equal(whole, dripped) || !errors.Is(wholeErr, drippedErr) {
			t.Errorf("whole: %q, %v; dripped: %q, %v", whole, wholeErr, dripped, drippedErr)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`[{"jsonrpc":"2.0","id":1,"result":{"a":"\\\""}},{"jsonrpc":"2.0","id":"x","method":"m","params":[1e9]}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, m := range Parse(data) {
			for _, raw := range []string{m.Raw, m.ID.Raw, m.Params.Raw, m.Result.Raw, m.Error.Raw} {
				if raw != "" && !json.Valid([]byte(raw)) {
					t.Errorf("%q is not a whole JSON value", raw)
				}
			}
		}
	})
}
