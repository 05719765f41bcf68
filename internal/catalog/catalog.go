// Package catalog decides what is listed, under which name, and who may change it.
package catalog

import (
	"log/slog"
	"net"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog/proof"
	"github.com/toolscore/toolscore/internal/catalog/upstream"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/internal/version"
)

// Settings are the operator's choices. The zero value is an open registry that
// has no limits and follows no other.
type Settings struct {
	Submissions Submissions
	Limits      Limits
	// Follow has the workers sync with SyncURL every hour.
	Follow bool
	// SyncURL is the registry to sync with.
	SyncURL string
	// Resolver finds the TXT records of claims. Nil means the machine's.
	Resolver proof.Resolver
}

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
	proofs proof.Checker
}

// New returns a catalog.
func New(config Config) (_ *Catalog, err error) {
	if err := config.Limits.check(); err != nil {
		return nil, err
	}
	if config.Follow || config.SyncURL != "" {
		if config.SyncURL, err = upstream.ParseURL(config.SyncURL); err != nil {
			return nil, err
		}
	}
	if config.Resolver == nil {
		config.Resolver = net.DefaultResolver
	}
	guarded := netguard.NewClient(netguard.Options{Policy: config.Policy, UserAgent: version.UserAgent(config.BaseURL)})
	return &Catalog{Config: config, proofs: proof.Checker{Transport: guarded.Transport, Resolver: config.Resolver}}, nil
}
