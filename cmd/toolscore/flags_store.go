package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/db/embedded"
	"github.com/toolscore/toolscore/internal/app"
)

// addStoreFlags gives an operator's command the flags that find the database,
// and lets an environment variable stand for any of the command's flags.
func addStoreFlags(cmd *cobra.Command, store *app.Store) {
	flags := cmd.Flags()
	flags.StringVar(&store.DatabaseURL, "database-url", "", "PostgreSQL to use (default $DATABASE_URL, else a private one in --data-dir)")
	flags.StringVar(&store.DataDir, "data-dir", embedded.DefaultDir(), "where the private PostgreSQL keeps its data")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if err := flagsFromEnvironment(flags); err != nil {
			return err
		}
		store.DatabaseURL = cmp.Or(store.DatabaseURL, os.Getenv("DATABASE_URL"))
		return nil
	}
}

// envName is the variable for a flag: TOOLSCORE_DATA_DIR for --data-dir.
func envName(flag string) string {
	return "TOOLSCORE_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

func flagsFromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(f *pflag.Flag) {
		value := os.Getenv(envName(f.Name))
		if f.Changed || value == "" || f.Name == "help" {
			return
		}
		if fault := flags.Set(f.Name, value); fault != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", envName(f.Name), fault))
		}
	})
	return err
}

// openRegistry opens the database for a command. Without a logger in config,
// only warnings are shown.
func openRegistry(cmd *cobra.Command, config app.Config) (*app.App, error) {
	if config.Logger == nil {
		config.Logger = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	}
	registry, err := app.Open(cmd.Context(), config)
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return nil, unreachable(err)
	}
	return registry, err
}
