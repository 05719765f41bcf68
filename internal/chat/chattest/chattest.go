// Package chattest runs a scripted chat completions endpoint on loopback. It
// keeps to OpenAI's wire format and refuses what OpenAI refuses; there is no
// model behind it.
package chattest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/chat"
)

// The key and the model that a Server accepts.
const (
	APIKey = "sk-chattest-0123456789"
	Model  = "test-model"
)

// Request is a call as the endpoint received it.
type Request struct {
	Model    string         `json:"model"`
	Messages []chat.Message `json:"messages"`
	Tools    []struct {
		Type     string    `json:"type"`
		Function chat.Tool `json:"function"`
	} `json:"tools"`
	ToolChoice     string   `json:"tool_choice"`
	Temperature    *float64 `json:"temperature"`
	ResponseFormat struct {
		Type       string `json:"type"`
		JSONSchema struct {
			Name   string          `json:"name"`
			Strict bool            `json:"strict"`
			Schema json.RawMessage `json:"schema"`
		} `json:"json_schema"`
	} `json:"response_format"`
}

// Prompt returns the text of all the messages.
func (r Request) Prompt() string {
	var texts []string
	for _, message := range r.Messages {
		texts = append(texts, message.Content)
	}
	return strings.Join(texts, "\n")
}

// A Script answers each valid call. Calls may come at the same time.
type Script func(Request) Response

// Sequence answers with each response in turn, and then repeats the last.
func Sequence(responses ...Response) Script {
	var mu sync.Mutex
	return func(Request) Response {
		mu.Lock()
		defer mu.Unlock()
		next := responses[0]
		if len(responses) > 1 {
			responses = responses[1:]
		}
		return next
	}
}

// Server is a running endpoint.
type Server struct {
	// URL is the base URL, ending in /v1.
	URL string

	script   Script
	mu       sync.Mutex
	requests []Request
}

// New starts an endpoint that stops when the test ends.
func New(tb testing.TB, script Script) *Server {
	tb.Helper()
	s := &Server{script: script}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", s.serve)
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Config returns the settings of a client of s, with quick retries.
func (s *Server) Config() chat.Config {
	return chat.Config{BaseURL: s.URL, APIKey: APIKey, Model: Model, Backoff: time.Millisecond}
}

// Requests returns every call so far, refused ones included.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	var request Request
	err := json.NewDecoder(r.Body).Decode(&request)
	s.mu.Lock()
	s.requests = append(s.requests, request)
	s.mu.Unlock()

	var response Response
	switch key, err := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), cmp.Or(err, validate(request)); {
	case key != APIKey:
		response = Failure(http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: "+key)
	case request.Model != Model:
		response = Failure(http.StatusNotFound, "model_not_found", fmt.Sprintf("The model `%s` does not exist.", request.Model))
	case err != nil:
		response = Failure(http.StatusBadRequest, "invalid_value", err.Error())
	default:
		response = s.script(request)
	}
	if response.Hangup {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json")
	maps.Copy(w.Header(), response.Header)
	w.WriteHeader(cmp.Or(response.Status, http.StatusOK))
	_, _ = io.WriteString(w, response.body(request))
}
