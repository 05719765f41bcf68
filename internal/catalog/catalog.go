// Package catalog decides what is listed, under which name, and who may change it.
package catalog

import (
	"errors"
	"log/slog"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/background"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/record"
)

// ErrInvalid marks a request that can never succeed as it stands.
var ErrInvalid = errors.New("invalid request")

// refusal is an error of a known kind whose text is fit to show to the caller.
type refusal struct {
	error
	kind error
}

func (r refusal) Unwrap() []error { return []error{r.kind, r.error} }

// Settings are the operator's choices.
type Settings struct{}

// Config is what a [Catalog] needs.
type Config struct {
	Settings
	DB       *db.DB
	Recorder *record.Recorder
	Events   *event.Log
	Policy   netguard.Policy
	// BaseURL is the registry's public address, with no trailing slash.
	BaseURL string
	Logger  *slog.Logger
}

// Catalog changes listings.
type Catalog struct {
	Config
}

// New returns a catalog.
func New(config Config) (*Catalog, error) { return &Catalog{Config: config}, nil }

// Plan adds the catalog's background jobs.
func (c *Catalog) Plan(*background.Plan) {}
