// Package notify tells subscribers what happened to the servers that they watch.
package notify

import (
	"context"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/background"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/netguard"
)

// Settings are the operator's choices.
type Settings struct{}

// Config is what a [Service] needs.
type Config struct {
	Settings
	DB     *db.DB
	Policy netguard.Policy
	// BaseURL is the registry's public address, with no trailing slash.
	BaseURL string
	Logger  *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// Service keeps subscriptions and delivers their notices.
type Service struct {
	Config
}

// New returns a service.
func New(config Config) (*Service, error) { return &Service{Config: config}, nil }

// Queue writes the delivery jobs of an event, in the event's own transaction.
func (s *Service) Queue(context.Context, *db.Tx, event.Event) error { return nil }

// Plan adds the jobs that deliver notices.
func (s *Service) Plan(*background.Plan) {}
