package trial

import (
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/overrides"
)

// resultFormat marks a saved trial, and changes if its meaning does.
const resultFormat = "toolscore-trial/1"

// Result is one measurement of a suite. Its JSON is the saved trial.
type Result struct {
	Format      string    `json:"format"`
	Suite       string    `json:"suite"`
	Model       string    `json:"model"`
	Temperature *float64  `json:"temperature,omitempty"`
	StartedAt   time.Time `json:"startedAt"`
	// RunsPerScenario is how many were asked for.
	RunsPerScenario int           `json:"runsPerScenario"`
	Overrides       overrides.Set `json:"overrides,omitempty"`
	// Stopped says why the trial ended early, if it did.
	Stopped string `json:"stopped,omitempty"`

	Metrics    Metrics          `json:"metrics"`
	Confusions []Confusion      `json:"confusions"`
	Usage      Usage            `json:"usage"`
	Scenarios  []ScenarioResult `json:"scenarios"`
}

// ScenarioResult is the runs of one scenario.
type ScenarioResult struct {
	Scenario
	Metrics Metrics `json:"metrics"`
	Runs    []Run   `json:"runs"`
}

// Run is one conversation with the model.
type Run struct {
	Calls []Call `json:"calls"`
	// Answer is what the model said at the end.
	Answer string `json:"answer,omitempty"`
	// CutOff is true if the model was still calling tools when it was stopped.
	CutOff bool `json:"cutOff,omitempty"`
	// Error says why the run could not be finished. It then has no Grade, and
	// counts in no metric.
	Error string `json:"error,omitempty"`
	Grade *Grade `json:"grade,omitempty"`
	Usage Usage  `json:"usage"`
}

// Call is one tool call that the model made.
type Call struct {
	Tool string `json:"tool"`
	// Arguments is an object, or else a string of whatever the model wrote.
	Arguments json.RawMessage `json:"arguments"`
	// Result is the text that the model got back.
	Result  string `json:"result"`
	IsError bool   `json:"isError,omitempty"`
	// Refused is true if the tool is not read-only, and so was not called.
	Refused bool `json:"refused,omitempty"`
}

// Usage counts model calls and their tokens.
type Usage struct {
	Calls            int `json:"calls"`
	PromptTokens     int `json:"promptTokens"`
	CompletionTokens int `json:"completionTokens"`
	// Estimated is true if the endpoint left some tokens for us to count.
	Estimated bool `json:"estimated,omitempty"`
}

// Tokens returns the tokens sent and received together.
func (u Usage) Tokens() int { return u.PromptTokens + u.CompletionTokens }

func (u *Usage) add(other Usage) {
	u.Calls += other.Calls
	u.PromptTokens += other.PromptTokens
	u.CompletionTokens += other.CompletionTokens
	u.Estimated = u.Estimated || other.Estimated
}

// LoadResult reads a saved trial, and works its metrics out anew from the calls.
func LoadResult(path string) (*Result, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// Only a file that was saved again by other means needs the bounded reader.
	if !json.Valid(data) {
		if data, err = input.JSONFile(path); err != nil {
			return nil, err
		}
	}
	var r Result
	if err := json.Unmarshal(data, &r); err != nil || r.Format != resultFormat {
		return nil, fmt.Errorf("%s is not a trial that toolscore saved", path)
	}
	r.tally()
	return &r, nil
}
