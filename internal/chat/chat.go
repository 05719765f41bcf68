// Package chat is a small client for OpenAI-compatible chat completions, as
// served by OpenAI, Ollama, llama.cpp, vLLM and OpenRouter.
package chat

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
	"unicode"
)

// Config says which model to ask, and how hard.
type Config struct {
	// BaseURL is the address before /chat/completions, such as
	// http://localhost:11434/v1. One with no path is given /v1.
	BaseURL string
	// APIKey may be empty for a local server.
	APIKey string
	Model  string
	// Concurrency caps the calls in flight. Zero means 4.
	Concurrency int
	// HTTPClient may be nil. Its redirects are never followed.
	HTTPClient *http.Client
	// Spend, if set, is called before every call, retries included. Its error
	// stops that call and is returned wrapped.
	Spend func(context.Context) error
	// Backoff is the wait before the first retry. Zero means half a second.
	Backoff time.Duration
}

// Client asks one model. It is safe for concurrent use.
type Client struct {
	config   Config
	endpoint *url.URL
	http     http.Client
	slots    chan struct{}

	mu      sync.Mutex
	dialect dialect
	// notBefore is the end of the endpoint's latest Retry-After.
	notBefore time.Time
	usage     Usage
}

// New checks config and returns a client. It makes no call.
func New(config Config) (*Client, error) {
	config.APIKey, config.Model = strings.TrimSpace(config.APIKey), strings.TrimSpace(config.Model)
	endpoint, err := url.Parse(strings.TrimSpace(config.BaseURL))
	switch {
	case err != nil || endpoint.Host == "" || (endpoint.Scheme != "http" && endpoint.Scheme != "https"):
		return nil, errors.New("the model's base URL must be an http or https address, such as http://localhost:11434/v1")
	case endpoint.User != nil:
		return nil, errors.New("the model's base URL must not hold a user or password: give the API key on its own")
	case config.Model == "":
		return nil, errors.New("no model is named")
	case config.Concurrency < 0:
		return nil, errors.New("concurrency must be at least 1")
	case strings.ContainsFunc(config.APIKey, unicode.IsControl):
		return nil, errors.New("the API key holds a line break or another control character")
	}
	path := strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/chat/completions")
	if strings.Trim(endpoint.Path, "/") == "" {
		path = "/v1"
	}
	endpoint.Path = path + "/chat/completions"

	config.Backoff = cmp.Or(config.Backoff, 500*time.Millisecond)
	c := &Client{config: config, endpoint: endpoint, slots: make(chan struct{}, cmp.Or(config.Concurrency, 4))}
	if config.HTTPClient != nil {
		c.http = *config.HTTPClient
	}
	// A local model on a CPU can take minutes over one reply.
	c.http.Timeout = cmp.Or(c.http.Timeout, 5*time.Minute)
	c.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return c, nil
}

// Model returns the name of the model.
func (c *Client) Model() string { return c.config.Model }

// Concurrency returns how many calls the client makes at once.
func (c *Client) Concurrency() int { return cap(c.slots) }

// Usage returns the total of every call that was answered so far.
func (c *Client) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage
}

// Request is one turn to complete.
type Request struct {
	Messages []Message
	Tools    []Tool
	// ToolChoice is "auto", "required" or "none"; empty leaves it to the endpoint.
	ToolChoice string
	// Temperature, if set, is sent to the models that take one.
	Temperature *float64
	// Schema, if set, asks for a JSON reply. See [Ask].
	Schema *Schema
}

// Tool is a function that the model may call. OpenAI takes only names of up to
// 64 letters, digits, underscores and hyphens.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
}

// Reply is the model's answer.
type Reply struct {
	Content   string
	ToolCalls []ToolCall
	// FinishReason is "stop", "tool_calls", "length" or "content_filter".
	FinishReason string
	// Refusal is the model's reason, if it declined to answer.
	Refusal string
	Usage   Usage
}

// Usage counts calls and their tokens, as the endpoint reports them.
type Usage struct {
	Calls            int `json:"calls"`
	PromptTokens     int `json:"promptTokens"`
	CompletionTokens int `json:"completionTokens"`
}

// Add returns the sum of u and other.
func (u Usage) Add(other Usage) Usage {
	return Usage{u.Calls + other.Calls, u.PromptTokens + other.PromptTokens, u.CompletionTokens + other.CompletionTokens}
}
