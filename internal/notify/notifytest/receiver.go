// Package notifytest has the other end of a notice, for tests: a webhook
// receiver and a mail server, both on loopback.
package notifytest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/wait"
)

// Post is one request that a [Receiver] got.
type Post struct {
	notice.Notice
	Path, ID string
	Header   http.Header
	Body     []byte
	// Code is what the receiver answered.
	Code int
}

// Receiver takes webhooks on any path.
type Receiver struct {
	URL string

	tb     testing.TB
	mu     sync.Mutex
	posts  []Post
	answer func(*http.Request, Post) int
}

// NewReceiver runs a receiver that answers 204, until the test ends.
func NewReceiver(tb testing.TB) *Receiver {
	r := &Receiver{tb: tb}
	server := httptest.NewServer(http.HandlerFunc(r.serve))
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.URL = server.URL
	return r
}

// Answer has answer choose each status from now on. It may block. A status of 0
// takes the message and hangs up.
func (r *Receiver) Answer(answer func(*http.Request, Post) int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = answer
}

func (r *Receiver) serve(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // the sender was killed
	}
	post := Post{Path: request.URL.Path, ID: request.Header.Get("webhook-id"), Header: request.Header, Body: body, Code: http.StatusNoContent}
	if err := json.Unmarshal(body, &post.Notice); err != nil {
		r.tb.Errorf("a webhook is not JSON: %v", err)
	}
	r.mu.Lock()
	answer := r.answer
	r.mu.Unlock()
	if answer != nil {
		post.Code = answer(request, post)
	}
	r.mu.Lock()
	r.posts = append(r.posts, post)
	r.mu.Unlock()
	if post.Code == 0 {
		panic(http.ErrAbortHandler)
	}
	w.WriteHeader(post.Code)
}

// Posts returns what has come to path so far, or with "" to any path.
func (r *Receiver) Posts(path string) []Post {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.posts), func(p Post) bool { return path != "" && p.Path != path })
}

// Wait returns the nth post to path, counting from 1, once it has come.
func (r *Receiver) Wait(path string, n int) Post {
	r.tb.Helper()
	wait.For(r.tb, "a webhook at "+path, func() bool { return len(r.Posts(path)) >= n })
	return r.Posts(path)[n-1]
}

// Subscription is the answer to a request to subscribe.
type Subscription struct{ ID, Secret, Token, ManageURL string }

// Request asks the registry at baseURL for a subscription.
func Request(tb testing.TB, baseURL string, fields map[string]any) (sub Subscription) {
	tb.Helper()
	code, body := Do(tb, http.MethodPost, baseURL+"/api/v1/subscriptions", fields)
	if err := json.Unmarshal([]byte(body), &sub); err != nil || code != http.StatusCreated {
		tb.Fatalf("subscribe: %d %s", code, body)
	}
	return sub
}

// Subscribe has path subscribe with those fields, and confirms. The confirmation
// is the first post to path.
func (r *Receiver) Subscribe(baseURL, path string, fields map[string]any) Subscription {
	r.tb.Helper()
	fields["webhookUrl"] = r.URL + path
	sub := Request(r.tb, baseURL, fields)
	if code, body := Do(r.tb, http.MethodPost, r.Wait(path, 1).Data.ConfirmURL, nil); code != http.StatusOK {
		r.tb.Fatalf("confirm: %d %s", code, body)
	}
	return sub
}

// Do makes a request, with body as JSON unless it is nil.
func Do(tb testing.TB, method, url string, body any) (code int, reply string) {
	tb.Helper()
	var sent bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&sent).Encode(body); err != nil {
			tb.Fatal(err)
		}
	}
	request, err := http.NewRequestWithContext(tb.Context(), method, url, &sent)
	if err != nil {
		tb.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		tb.Fatal(err)
	}
	text, err := io.ReadAll(response.Body)
	if err := cmp.Or(err, response.Body.Close()); err != nil {
		tb.Fatal(err)
	}
	return response.StatusCode, string(text)
}
