// Package notify tells subscribers what happened to the servers that they watch.
//
// An event's transaction writes a delivery row for each subscription that wants
// it, and jobs that point at those subscriptions. The rows say what is left to
// send, so a job may be lost or run twice without harm.
package notify

import (
	"errors"
	"log/slog"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/version"
)

// Settings are the operator's choices.
type Settings struct {
	// SMTPURL names a mail server; see [channel.NewMailer]. Without one, e-mail
	// is not offered.
	SMTPURL  string
	SMTPFrom string
}

func (s Settings) mailer() (*channel.Mailer, error) {
	switch {
	case s.SMTPURL != "":
		return channel.NewMailer(s.SMTPURL, s.SMTPFrom)
	case s.SMTPFrom != "":
		return nil, errors.New("--smtp-from needs --smtp-url")
	default:
		return nil, nil
	}
}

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
	sender channel.Sender
	gate   *gate
	// events spares a thousand deliveries of one event a thousand reads of it.
	events   *otter.Cache[int64, event.Event]
	attempts *prometheus.CounterVec
	delay    prometheus.Histogram
}

// New returns a service.
func New(config Config) (*Service, error) {
	mailer, err := config.mailer()
	if err != nil {
		return nil, err
	}
	client := netguard.NewClient(netguard.Options{Policy: config.Policy, UserAgent: version.UserAgent(config.BaseURL)})
	metrics := promauto.With(config.Metrics)
	return &Service{
		Config: config,
		sender: channel.Sender{Client: client, Mailer: mailer},
		gate:   newGate(),
		events: otter.Must(&otter.Options[int64, event.Event]{
			MaximumWeight:    20_000,
			Weigher:          func(_ int64, e event.Event) uint32 { return toolsIn(e) + 10 },
			ExpiryCalculator: otter.ExpiryWriting[int64, event.Event](10 * time.Second),
		}),
		attempts: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "toolscore_delivery_attempts_total",
			Help: "Attempts by this process to send a message, by channel and outcome.",
		}, []string{"channel", "outcome"}),
		delay: metrics.NewHistogram(prometheus.HistogramOpts{
			Name:    "toolscore_delivery_delay_seconds",
			Help:    "Time from queuing a message to its arrival, with any retries and gathering.",
			Buckets: prometheus.ExponentialBuckets(0.05, 4, 12),
		}),
	}, nil
}

func toolsIn(e event.Event) uint32 {
	c := e.Data.Changes
	if c == nil {
		return 0
	}
	return uint32(len(c.Added) + len(c.Removed) + len(c.Changed) + len(c.Rescored))
}

// OffersEmail reports whether the registry has a mail server.
func (s *Service) OffersEmail() bool { return s.sender.Mailer != nil }
