package chat_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/chat/chattest"
)

func newClient(t *testing.T, config chat.Config) *chat.Client {
	t.Helper()
	client, err := chat.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func hello() chat.Request { return chat.Request{Messages: []chat.Message{chat.User("Hello")}} }

type answer struct{ N int }

func askForSeven(t *testing.T, client *chat.Client) error {
	request := hello()
	request.Temperature = new(0.0)
	request.Schema = &chat.Schema{Name: "answer", JSON: chat.Object(chat.Property{Name: "n", Schema: chat.Scalar("integer")})}
	_, err := chat.Ask(t.Context(), client, request, func(a *answer) error {
		if a.N != 7 {
			return errors.New("n is not seven")
		}
		return nil
	})
	return err
}

func TestToolCallsAndUsage(t *testing.T) {
	server := chattest.New(t, chattest.Sequence(chattest.Call("find", `{"q":1}`),
		chattest.Response{Body: `{"choices":[{"message":{"content":[{"type":"text","text":"Hi"}],"tool_calls":[{"function":{"name":"find","arguments":{"q":1}}}]}}]}`}))
	client := newClient(t, server.Config())
	request := hello()
	request.Tools = []chat.Tool{{Name: "find"}}
	for range 2 {
		reply, err := client.Complete(t.Context(), request)
		if err != nil || len(reply.ToolCalls) != 1 || reply.ToolCalls[0].Name != "find" || reply.ToolCalls[0].Arguments != `{"q":1}` {
			t.Fatalf("got %+v, %v", reply, err)
		}
		request.Messages = append(request.Messages, reply.Message(), chat.ToolResult(reply.ToolCalls[0].ID, "Found."))
	}
	if sent := server.Requests()[1].Messages; sent[1].ToolCalls[0] != request.Messages[1].ToolCalls[0] || sent[2].Content != "Found." {
		t.Errorf("the second call sent %+v", sent)
	}
	if usage := client.Usage(); usage.Calls != 2 || usage.PromptTokens == 0 || usage.CompletionTokens == 0 {
		t.Errorf("usage is %+v", usage)
	}
}

func TestRetriesOnlyWhatMayPass(t *testing.T) {
	for name, c := range map[string]struct {
		response chattest.Response
		calls    int
		want     string
	}{
		"overloaded":      {chattest.Failure(503, "", "Loading model"), 4, "503 Service Unavailable: Loading model"},
		"hangup":          {chattest.Response{Hangup: true}, 4, "could not reach"},
		"error in a 200":  {chattest.ProviderFailure(502, "Provider down"), 4, "502 Bad Gateway: Provider down"},
		"web page":        {chattest.Response{Body: "<html>"}, 4, "not a chat completion"},
		"out of credit":   {chattest.OutOfCredit(), 1, "quota"},
		"bare error":      {chattest.Response{Status: 404, Body: `{"error":"no such model"}`}, 1, "no such model"},
		"redirect":        {chattest.Response{Status: 307, Header: http.Header{"Location": {"/v1/chat/completions"}}}, 1, "base URL"},
		"long wait":       {chattest.RateLimited(3600), 1, "try again in 1h0m0s"},
		"key in an error": {chattest.Failure(403, "", "No: "+chattest.APIKey), 1, "No: [key]"},
	} {
		t.Run(name, func(t *testing.T) {
			server := chattest.New(t, chattest.Sequence(c.response))
			_, err := newClient(t, server.Config()).Complete(t.Context(), hello())
			if _, ok := errors.AsType[*chat.Error](err); !ok || !strings.Contains(err.Error(), c.want) || len(server.Requests()) != c.calls {
				t.Errorf("%d calls, then %v", len(server.Requests()), err)
			}
		})
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	server := chattest.New(t, chattest.Sequence(chattest.RateLimited(1), chattest.Text("Hi"), chattest.RateLimited(600)))
	client := newClient(t, server.Config())
	start := time.Now()
	if _, err := client.Complete(t.Context(), hello()); err != nil || time.Since(start) < time.Second {
		t.Fatalf("%v after %s", err, time.Since(start))
	}
	for range 2 {
		_, err := client.Complete(t.Context(), hello())
		if failure, ok := errors.AsType[*chat.Error](err); !ok || failure.RetryAfter < 5*time.Minute {
			t.Fatalf("got %v", err)
		}
	}
	if calls := len(server.Requests()); calls != 3 {
		t.Errorf("%d calls; none may follow the long wait", calls)
	}
}

func TestUnsupportedOptionsAreDroppedOnce(t *testing.T) {
	server := chattest.New(t, func(r chattest.Request) chattest.Response {
		if r.Temperature != nil {
			return chattest.Unsupported("temperature")
		}
		if r.ResponseFormat.Type != "" {
			return chattest.Unsupported("response_format")
		}
		return chattest.Text("<think>{\"n\": 1}</think>Sure {as asked}:\n```json\n{\"n\": 7}\n```")
	})
	client := newClient(t, server.Config())
	if err := errors.Join(askForSeven(t, client), askForSeven(t, client)); err != nil {
		t.Fatal(err)
	}
	var formats []string
	for _, r := range server.Requests() {
		formats = append(formats, r.ResponseFormat.Type)
	}
	if want := []string{"json_schema", "json_schema", "json_object", "", ""}; !slices.Equal(formats, want) {
		t.Errorf("formats were %q", formats)
	}
}

func TestInvalidRepliesAreSentBack(t *testing.T) {
	cutOff := chattest.Response{Content: `{"n":`, FinishReason: "length"}
	server := chattest.New(t, chattest.Sequence(chattest.Text("No."), chattest.JSON(answer{1}), chattest.JSON(answer{7}), cutOff))
	client := newClient(t, server.Config())
	if err := askForSeven(t, client); err != nil || !strings.Contains(server.Requests()[2].Prompt(), "n is not seven") {
		t.Fatalf("got %v", err)
	}
	if err := askForSeven(t, client); err == nil || !strings.Contains(err.Error(), "after 3 tries, the reply was cut off") {
		t.Fatalf("got %v", err)
	}
}

func TestSpendPrecedesEveryCall(t *testing.T) {
	server := chattest.New(t, chattest.Sequence(chattest.Failure(500, "", "Oops")))
	spent, left := errors.New("spent"), 2
	config := server.Config()
	config.Spend = func(context.Context) error {
		if left--; left < 0 {
			return spent
		}
		return nil
	}
	if _, err := newClient(t, config).Complete(t.Context(), hello()); !errors.Is(err, spent) || len(server.Requests()) != 2 {
		t.Errorf("%d calls, then %v", len(server.Requests()), err)
	}
}

func TestConcurrencyIsBounded(t *testing.T) {
	var inFlight, over atomic.Int32
	server := chattest.New(t, func(chattest.Request) chattest.Response {
		defer inFlight.Add(-1)
		if inFlight.Add(1) > 2 {
			over.Add(1)
		}
		time.Sleep(5 * time.Millisecond) // gives other calls the chance to overlap
		return chattest.Text("Hi")
	})
	config := server.Config()
	config.Concurrency = 2
	client := newClient(t, config)
	var group sync.WaitGroup
	for range 12 {
		group.Go(func() { _, _ = client.Complete(t.Context(), hello()) })
	}
	group.Wait()
	if over.Load() > 0 || client.Usage().Calls != 12 {
		t.Errorf("%d calls over the bound, %+v", over.Load(), client.Usage())
	}
}

func TestBaseURLForms(t *testing.T) {
	server := chattest.New(t, chattest.Sequence(chattest.Text("Hi")))
	config := server.Config()
	for _, config.BaseURL = range []string{server.URL + "/", strings.TrimSuffix(server.URL, "/v1"), server.URL + "/chat/completions?api-version=1"} {
		if _, err := newClient(t, config).Complete(t.Context(), hello()); err != nil {
			t.Errorf("%s: %v", config.BaseURL, err)
		}
	}
	for _, config.BaseURL = range []string{"", "localhost:11434", "http://me:secret@localhost"} {
		if _, err := chat.New(config); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", config.BaseURL, err)
		}
	}
}
