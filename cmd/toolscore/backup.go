package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/db/embedded"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/backup"
	"github.com/toolscore/toolscore/internal/outfile"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/terminal"
)

func backupCommand() *cobra.Command {
	var store app.Store
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Save the whole registry to a file",
		Long: `Save the whole registry, as of one moment, to a file (- is standard output). The
registry may be running meanwhile. The file holds subscribers' addresses and
webhook secrets, so only you can read it.`,
		Example: `  toolscore backup registry.zip`,
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return runBackup(cmd, store, args[0]) },
	}
	addStoreFlags(cmd, &store)
	return cmd
}

func runBackup(cmd *cobra.Command, store app.Store, path string) error {
	if isStdout(path) && terminal.Is(cmd.OutOrStdout()) {
		return errors.New("a backup is not text: name a file, or redirect the output")
	}
	if err := cmp.Or(outfile.Check(path), checkHasData(store)); err != nil {
		return err
	}
	return withDatabase(cmd, store, func(database *db.DB) (err error) {
		var manifest *backup.Manifest
		write := func(w io.Writer) error {
			buffered := bufio.NewWriterSize(w, 1<<20)
			if manifest, err = backup.Write(cmd.Context(), database, buffered); err != nil {
				return err
			}
			return buffered.Flush()
		}
		if isStdout(path) {
			err = write(cmd.OutOrStdout())
		} else {
			err = writePrivately(path, write)
		}
		if err == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "Saved %s.\n", describeBackup(manifest))
		}
		return err
	})
}

// writePrivately replaces path only once the new file is whole and on the disk.
func writePrivately(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file: name one, or use - and redirect the output", path)
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".toolscore-backup-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := cmp.Or(write(temp), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

func restoreCommand() *cobra.Command {
	var store app.Store
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Load a backup into a new registry",
		Long: `Load a backup (- is standard input) into a new data directory or an empty
database. It never overwrites a registry. The backup may be from an earlier
release, another version of PostgreSQL, or the other kind of database.`,
		Example: `  toolscore restore --data-dir /srv/toolscore-new registry.zip
  DATABASE_URL=postgres://... toolscore restore registry.zip`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return runRestore(cmd, store, args[0]) },
	}
	addStoreFlags(cmd, &store)
	return cmd
}

func runRestore(cmd *cobra.Command, store app.Store, path string) error {
	file, release, err := openSeekable(cmd.Context(), path, cmd.InOrStdin())
	if err != nil {
		return err
	}
	defer release()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	saved, err := backup.Open(file, size)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return withDatabase(cmd, store, func(database *db.DB) error {
		if err := saved.Restore(cmd.Context(), database); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Restored %s, as of %s.\n", describeBackup(&saved.Manifest), saved.At.Format(time.RFC3339))
		return nil
	})
}

// openSeekable copies standard input to a file, since a zip is read from its end.
func openSeekable(ctx context.Context, path string, stdin io.Reader) (file *os.File, release func(), err error) {
	if path != "-" {
		file, err = os.Open(path)
		return file, func() { file.Close() }, err
	}
	if file, err = os.CreateTemp("", "toolscore-restore-"); err != nil {
		return nil, nil, err
	}
	release = func() { file.Close(); os.Remove(file.Name()) }
	if _, err := io.Copy(file, stdin); err != nil || ctx.Err() != nil {
		release()
		return nil, nil, cmp.Or(err, ctx.Err())
	}
	return file, release, nil
}

func describeBackup(m *backup.Manifest) string {
	return plain.Count(m.Rows("listings"), "server") + " and " + plain.Count(m.Rows("scorecards"), "scorecard")
}

// checkHasData keeps a mistyped --data-dir from becoming a new, empty registry.
func checkHasData(store app.Store) error {
	if store.DatabaseURL == "" && !embedded.Exists(store.DataDir) {
		return fmt.Errorf("there is no registry in %s: name its --data-dir or --database-url", store.DataDir)
	}
	return nil
}

// withDatabase does not migrate, so a new release can back up before it upgrades.
func withDatabase(cmd *cobra.Command, store app.Store, use func(*db.DB) error) error {
	logger := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	database, release, err := store.Connect(cmd.Context(), logger)
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return unreachable(err)
	}
	if err != nil {
		return err
	}
	defer release()
	return use(database)
}
