// Package service bundles what the site's handlers work with. It is the
// application's own, not an API for other programs.
package service

import (
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/notify"
)

// Services are the parts of the registry that a request may use.
type Services struct {
	DB      *db.DB
	Lookup  *lookup.Reader
	Catalog *catalog.Catalog
	Notify  *notify.Service
	// BaseURL is the registry's public address, with no trailing slash.
	BaseURL string
	Logger  *slog.Logger
	Metrics prometheus.Registerer
}
