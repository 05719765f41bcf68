package app

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/db/embedded"
)

// Store says where the registry's data is.
type Store struct {
	// DatabaseURL names a PostgreSQL server. Without one, a private server
	// runs in DataDir.
	DatabaseURL string
	DataDir     string
}

// Connect opens the database without migrating it. release closes it, and stops
// the private server if no other process is using that.
func (s Store) Connect(ctx context.Context, logger *slog.Logger) (database *db.DB, release func(), err error) {
	url, stop := s.DatabaseURL, func() {}
	if url == "" {
		server, err := embedded.Start(ctx, embedded.Config{Dir: cmp.Or(s.DataDir, embedded.DefaultDir()), Logger: logger})
		if err != nil {
			return nil, nil, err
		}
		url = server.URL()
		stop = func() {
			if err := server.Close(); err != nil {
				logger.Error("could not stop the private PostgreSQL", "error", err)
			}
		}
	}
	if database, err = db.Open(ctx, url); err != nil {
		stop()
		return nil, nil, err
	}
	return database, func() { database.Close(); stop() }, nil
}
