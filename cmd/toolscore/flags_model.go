package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/scorer/llm"
)

// modelFlags are the flags of every command that calls a language model.
type modelFlags struct {
	baseURL, apiKey, model string
	concurrency            int
}

// register adds the flags to cmd. The environment is read later, so that
// --help never shows a key.
func (f *modelFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.baseURL, "base-url", "", "the `URL` of an OpenAI-compatible endpoint, such as http://localhost:11434/v1 ($TDQS_BASE_URL)")
	flags.StringVar(&f.apiKey, "api-key", "", "the endpoint's `key`; safer in $TDQS_API_KEY")
	flags.StringVar(&f.model, "model", "", "the model's `name` ($TDQS_MODEL)")
	flags.IntVar(&f.concurrency, "concurrency", 4, "how many calls to make to the model at once")
}

func (f *modelFlags) config() (chat.Config, error) {
	config := chat.Config{
		BaseURL:     cmp.Or(f.baseURL, os.Getenv("TDQS_BASE_URL")),
		APIKey:      cmp.Or(f.apiKey, os.Getenv("TDQS_API_KEY")),
		Model:       cmp.Or(f.model, os.Getenv("TDQS_MODEL")),
		Concurrency: f.concurrency,
	}
	switch {
	case config.BaseURL == "":
		return config, errors.New("name the model's endpoint with --base-url or TDQS_BASE_URL, such as https://api.openai.com/v1 or http://localhost:11434/v1")
	case config.Model == "":
		return config, errors.New("name the model with --model or TDQS_MODEL")
	case config.Concurrency < 1:
		return config, errors.New("--concurrency must be at least 1")
	}
	return config, nil
}

// judge returns the llm judge on the model that the flags name.
func (f *modelFlags) judge() (*llm.Judge, error) {
	config, err := f.config()
	if err != nil {
		return nil, err
	}
	return llm.New(llm.Config{BaseURL: config.BaseURL, APIKey: config.APIKey, Model: config.Model, Concurrency: config.Concurrency})
}
