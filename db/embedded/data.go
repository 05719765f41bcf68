package embedded

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
)

// dataVersion returns the major version that wrote the data, or 0 if there is no data.
func (c *cluster) dataVersion() (int, error) {
	content, err := os.ReadFile(c.path(dataDir, "PG_VERSION"))
	if errors.Is(err, fs.ErrNotExist) {
		if entries, _ := os.ReadDir(c.path(dataDir)); len(entries) > 0 {
			return 0, fmt.Errorf("%s is not empty, but has no PG_VERSION file: move it away, or choose another data directory", c.path(dataDir))
		}
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	first, _, _ := strings.Cut(strings.TrimSpace(string(content)), ".")
	major, err := strconv.Atoi(first)
	if err != nil || major <= 0 {
		return 0, fmt.Errorf("%s holds no version number", c.path(dataDir, "PG_VERSION"))
	}
	return major, nil
}

// createData runs initdb beside the final place and renames, so that a kill
// leaves whole data or none.
func (r runner) createData(ctx context.Context) (err error) {
	// Text search and pg_trgm learn what a letter is from the character type,
	// whose name differs between systems. Sorting is by byte, which is fastest
	// and survives upgrades of the C library.
	for _, characters := range []string{"C.UTF-8", "en_US.UTF-8", "UTF-8"} {
		if err = r.initdb(ctx, characters); err == nil {
			os.Remove(r.path(dataDir)) // It may be there and empty.
			if err := os.Rename(r.path(newDataDir), r.path(dataDir)); err != nil {
				return err
			}
			return r.handle.Sync()
		}
		if !strings.Contains(err.Error(), "invalid locale") {
			break
		}
	}
	return errors.Join(err, os.RemoveAll(r.path(newDataDir)))
}

func (r runner) initdb(ctx context.Context, characters string) error {
	if err := os.RemoveAll(r.path(newDataDir)); err != nil {
		return err
	}
	if err := os.Mkdir(r.path(newDataDir), 0o700); err != nil {
		return err
	}
	if r.account != nil {
		if err := os.Chown(r.path(newDataDir), r.account.uid, r.account.gid); err != nil {
			return err
		}
	}
	// Trust is safe: there is no TCP port, and only the owner can reach the socket.
	args := []string{"--pgdata", r.childPath(newDataDir), "--username", role, "--auth-local=trust", "--auth-host=reject",
		"--encoding=UTF8", "--locale=C", "--lc-ctype=" + characters, "--text-search-config=english", "--data-checksums", "--no-instructions"}
	if r.Settings["fsync"] == "off" {
		args = append(args, "--no-sync")
	}
	os.Remove(r.path(logFile))
	command, err := r.start("initdb", args...)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = command.Process.Signal(os.Interrupt) })()
	if err = command.Wait(); ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return r.withLog(fmt.Errorf("initdb: %w", err))
	}
	return nil
}
