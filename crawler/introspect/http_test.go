package introspect_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/status"
)

func newClient(tb testing.TB) *http.Client {
	client := netguard.NewClient(netguard.Options{Policy: netguard.Policy{AllowPrivate: true}})
	tb.Cleanup(client.CloseIdleConnections)
	return client
}

func check(t *testing.T, handler http.Handler) (*introspect.Result, error) {
	return introspect.HTTP(t.Context(), newClient(t), introspect.Target{URL: mcptest.Serve(t, handler)})
}

func wantTools(t *testing.T, result *introspect.Result, err error, want []json.RawMessage) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(result.Tools, want, func(a, b json.RawMessage) bool { return string(a) == string(b) }) {
		t.Fatalf("tools = %s, want %s", result.Tools, want)
	}
}

func wantNotes(t *testing.T, result *introspect.Result, want ...string) {
	t.Helper()
	var got []string
	for _, note := range result.Notes {
		got = append(got, note.Code)
	}
	if !slices.Equal(got, want) {
		t.Errorf("notes = %v, want %v", result.Notes, want)
	}
}

func wantFailure(t *testing.T, err error, s status.Status, reason string) introspect.Error {
	t.Helper()
	failure, ok := errors.AsType[*introspect.Error](err)
	if !ok {
		t.Fatalf("error = %v, want %s/%s", err, s, reason)
	}
	if failure.Status != s || failure.Reason != reason {
		t.Fatalf("got %s/%s (%s; %v), want %s/%s", failure.Status, failure.Reason, failure.Message, failure.Err, s, reason)
	}
	return *failure
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func TestEveryBehavior(t *testing.T) {
	notes := map[mcptest.Behavior][]string{
		mcptest.Redirect:          {introspect.NoteRedirected},
		mcptest.SilentDiscover:    {introspect.NoteSilentDiscover},
		mcptest.StuckCursor:       {introspect.NoteCursorStuck},
		mcptest.EmptyCursorEnds:   {introspect.NoteEmptyCursor},
		mcptest.NoToolsCapability: {introspect.NoteNoToolsCapability},
	}
	reasons := map[mcptest.Behavior]string{
		mcptest.AuthRequired: introspect.ReasonSignIn, mcptest.RateLimited: introspect.ReasonRateLimit,
		mcptest.ServerError: introspect.ReasonServerError, mcptest.BotChallenge: introspect.ReasonBotChallenge,
		mcptest.Reset: introspect.ReasonConnection, mcptest.RedirectLoop: introspect.ReasonRedirects,
		mcptest.Hang: introspect.ReasonTimeout, mcptest.Drip: introspect.ReasonTimeout,
		mcptest.WebPage: introspect.ReasonWebPage, mcptest.NotFound: introspect.ReasonNotFound,
		mcptest.PlainJSON: introspect.ReasonNotJSONRPC, mcptest.BrokenJSON: introspect.ReasonBadReply,
		mcptest.ListError: introspect.ReasonRPCError, mcptest.LaterPageFails: introspect.ReasonRPCError,
		mcptest.Endless: introspect.ReasonLimit, mcptest.GzipBomb: introspect.ReasonLimit, mcptest.EndlessPages: introspect.ReasonLimit,
	}
	for behavior, want := range mcptest.Behaviors() {
		t.Run(string(behavior), func(t *testing.T) {
			t.Parallel()
			ctx, tools := t.Context(), mcptest.Tools(5)
			if reasons[behavior] == introspect.ReasonTimeout {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, time.Second)
				defer cancel()
			}
			server := mcptest.NewRaw(tools...).SetPageSize(2).SetBehavior(behavior)
			result, err := introspect.HTTP(ctx, newClient(t), introspect.Target{URL: mcptest.Serve(t, server)})
			if want != status.OK {
				if wantFailure(t, err, want, reasons[behavior]); result != nil {
					t.Errorf("a failed check gave part of a list: %s", result.Tools)
				}
				return
			}
			if behavior == mcptest.NoToolsCapability {
				tools = nil
			}
			wantTools(t, result, err, tools)
			wantNotes(t, result, notes[behavior]...)
		})
	}
}

func TestSDKServers(t *testing.T) {
	for era, want := range map[mcptest.Era]introspect.Hint{
		mcptest.Handshake: {Transport: introspect.TransportHTTP, Protocol: "2025-11-25"},
		mcptest.Stateless: {Transport: introspect.TransportHTTP, Protocol: "2026-07-28"},
		mcptest.LegacySSE: {Transport: introspect.TransportSSE, Protocol: "2025-11-25"},
	} {
		t.Run(string(era), func(t *testing.T) {
			server := mcptest.NewSDK(era, mcptest.Tools(3)...)
			target := introspect.Target{URL: mcptest.Serve(t, server)}
			// Whatever the hint, right or wrong, the check gets there.
			for _, hint := range []introspect.Hint{{}, want, {Transport: introspect.TransportSSE, Protocol: "2024-11-05"}, {Transport: introspect.TransportHTTP, Protocol: "2026-07-28"}} {
				target.Hint = hint
				result, err := introspect.HTTP(t.Context(), newClient(t), target)
				if err != nil {
					t.Fatalf("hint %v: %v", hint, err)
				}
				if len(result.Tools) != 3 || result.Hint != want || result.Pages != 1 ||
					result.ServerName != "mcptest" || result.ServerTitle != "Test server" || result.ServerVersion != "1.0.0" {
					t.Errorf("hint %v: got %+v", hint, result)
				}
				eventually(t, "the session is closed", func() bool { return server.Sessions() == 0 })
			}

			server.SetTools(mcptest.Tools(1)...)
			if result, err := introspect.HTTP(t.Context(), newClient(t), target); err != nil || len(result.Tools) != 1 {
				t.Errorf("after a change: %+v, %v", result, err)
			}
		})
	}
}

func TestServerEverything(t *testing.T) {
	for transport, start := range map[string]func(testing.TB) string{
		introspect.TransportHTTP: mcptest.EverythingHTTP,
		introspect.TransportSSE:  mcptest.EverythingSSE,
	} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			result, err := introspect.HTTP(t.Context(), newClient(t), introspect.Target{URL: start(t)})
			if err != nil {
				t.Fatal(err)
			}
			if len(result.Tools) != 13 || result.Hint != (introspect.Hint{Transport: transport, Protocol: "2025-11-25"}) || result.Instructions == "" {
				t.Errorf("got %d tools by %v, with instructions %q", len(result.Tools), result.Hint, result.Instructions)
			}
		})
	}
}
