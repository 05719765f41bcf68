// Package llm is a [scorer.Judge] that asks a language model behind any
// OpenAI-compatible chat completions endpoint.
//
// Unlike the local judge it costs time or money, and may give another answer
// when it is asked again.
package llm

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/scorer"
)

// version must change with the prompts, or with how replies are read.
const version = "1"

// Config says which model judges.
type Config struct {
	// BaseURL is the address before /chat/completions, such as
	// http://localhost:11434/v1.
	BaseURL string
	// APIKey may be empty for a local server. It never appears in an error.
	APIKey string
	Model  string
	// Concurrency caps the calls in flight. Zero means 4.
	Concurrency int
	// HTTPClient may be nil.
	HTTPClient *http.Client
	// Spend, if set, is called before every call to the model, retries
	// included. Its error stops that call and is returned wrapped.
	Spend func(context.Context) error
}

// Judge grades with one model. It is safe for concurrent use.
type Judge struct {
	client *chat.Client
}

// New checks config and returns a judge. It makes no call.
func New(config Config) (*Judge, error) {
	client, err := chat.New(chat.Config{
		BaseURL: config.BaseURL, APIKey: config.APIKey, Model: config.Model,
		Concurrency: config.Concurrency, HTTPClient: config.HTTPClient, Spend: config.Spend,
	})
	if err != nil {
		return nil, err
	}
	return &Judge{client}, nil
}

// Info names the judge and its model.
func (j *Judge) Info() scorer.JudgeInfo {
	return scorer.JudgeInfo{Name: "llm", Version: version, Model: j.client.Model(), ReadsSiblings: true}
}

// Usage returns how many calls the model has answered, and the tokens that the
// endpoint counted for them.
func (j *Judge) Usage() (calls, promptTokens, completionTokens int) {
	usage := j.client.Usage()
	return usage.Calls, usage.PromptTokens, usage.CompletionTokens
}

// RetryAfter returns how long the endpoint behind err asked to be left alone,
// or zero. A judge sits out a wait of up to a minute by itself.
func RetryAfter(err error) time.Duration {
	if failure, ok := errors.AsType[*chat.Error](err); ok {
		return failure.RetryAfter
	}
	return 0
}

func request(schema chat.Schema, instructions, material string) chat.Request {
	return chat.Request{
		Messages:    []chat.Message{chat.System(instructions), chat.User(material)},
		Temperature: new(0.0),
		Schema:      &schema,
	}
}
