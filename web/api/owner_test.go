package api_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/mcptest"
)

// ownerReply has the fields of all the owner's routes that the test reads.
type ownerReply struct {
	Claim, Line, Token, Title, State, Outcome, Detail string
	Answers                                           []struct{ Answer string }
}

func TestOwnerRoutes(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	var file atomic.Value
	file.Store("")
	routes := http.NewServeMux()
	routes.Handle("/mcp", mcptest.NewRaw().SetBehavior(mcptest.AuthRequired))
	routes.HandleFunc("/.well-known/toolscore.txt", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, file.Load()) })
	name := registry.Register(mcptest.Serve(t, routes))

	call := func(want int, method, path, token, body string) (reply ownerReply) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, registry.URL+"/api/v1/servers/"+name+path, strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		_ = json.Unmarshal(text, &reply) // some replies are empty
		if response.StatusCode != want || reply.Token+reply.Claim != "" && response.Header.Get("Cache-Control") != "no-store" {
			t.Fatalf("%s %s: got %d %v %s, want %d", method, path, response.StatusCode, response.Header, text, want)
		}
		return reply
	}

	claim := call(200, "POST", "/claim", "", "")
	verify := fmt.Sprintf(`{"claim": %q}`, claim.Claim)
	if miss := call(400, "POST", "/claim/verify", "", verify); !strings.Contains(miss.Detail, "does not hold") {
		t.Errorf("got %q", miss.Detail)
	}
	file.Store(claim.Line)
	old := call(200, "POST", "/claim/verify", "", verify).Token
	token := call(200, "POST", "/token", old, "").Token

	const list, answer = `[{"name": "wipe"}]`, `{"tool": "wipe", "flag": "No Description", "answer": "It is internal."}`
	for _, wrong := range []string{"", old} {
		call(401, "POST", "/captures", wrong, list)
		call(401, "POST", "/answers", wrong, answer)
		call(401, "PATCH", "/owner", wrong, `{"listed": false}`)
		call(401, "GET", "/owner", wrong, "")
		call(401, "POST", "/token", wrong, "")
	}
	if bad := call(400, "POST", "/captures", token, "[\n{]"); !strings.Contains(bad.Detail, "line 2") {
		t.Errorf("got %q", bad.Detail)
	}
	call(201, "POST", "/captures", token, list)
	call(200, "POST", "/captures", token, list)
	call(204, "POST", "/answers", token, answer)
	if got := call(200, "GET", "/answers", "", "").Answers; len(got) != 1 || got[0].Answer != "It is internal." {
		t.Errorf("got %+v", got)
	}
	if got := call(200, "PATCH", "/owner", token, `{"title": "Notes", "listed": false}`); got.Title != "Notes" || got.State != "delisted" {
		t.Errorf("got %+v", got)
	}
	call(410, "GET", "/answers", "", "")
	call(409, "POST", "/captures", token, list)
	call(200, "PATCH", "/owner", token, `{"listed": true}`)
}
