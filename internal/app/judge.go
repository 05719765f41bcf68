package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/llm"
	"github.com/toolscore/toolscore/scorer/local"
)

// JudgeSettings choose the judge. The zero value is the local one.
type JudgeSettings struct {
	// Name is "local" or "llm". The other fields are for "llm".
	Name                   string
	BaseURL, APIKey, Model string
	Concurrency            int
	DailyCalls             int
}

// build makes the judge. spend counts one model call against a daily limit.
func (s JudgeSettings) build(spend func(ctx context.Context, limit int) error) (scorer.Judge, error) {
	switch s.Name {
	case "", "local":
		return local.New(), nil
	case "llm":
		if s.Model == "" {
			return nil, errors.New("--judge llm needs --llm-model")
		}
		config := llm.Config{BaseURL: s.BaseURL, APIKey: s.APIKey, Model: s.Model, Concurrency: s.Concurrency}
		if s.DailyCalls > 0 {
			config.Spend = func(ctx context.Context) error { return spend(ctx, s.DailyCalls) }
		}
		return llm.New(config)
	default:
		return nil, fmt.Errorf("the judge is local or llm, not %q", s.Name)
	}
}
