package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres"
)

const (
	downloadVersion = embeddedpostgres.V18
	downloadMajor   = 18
)

func cacheDir(config Config) string {
	if config.CacheDir != "" {
		return config.CacheDir
	}
	if os.Geteuid() == 0 {
		return "/var/cache/toolscore"
	}
	if cache, err := os.UserCacheDir(); err == nil {
		return filepath.Join(cache, "toolscore")
	}
	return filepath.Join(config.Dir, "cache")
}

// downloadedBinDirs includes what earlier releases downloaded, since data of
// their major version may still need it.
func downloadedBinDirs(config Config) []string {
	cache, _ := filepath.Abs(cacheDir(config))
	entries, _ := os.ReadDir(cache)
	var dirs []string
	for _, entry := range entries {
		dirs = append(dirs, filepath.Join(cache, entry.Name(), "bin"))
	}
	return dirs
}

// download fetches, verifies and unpacks PostgreSQL. The programs appear in the
// cache all at once or not at all.
func download(ctx context.Context, config Config) (_ installation, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("this machine has no PostgreSQL %d or later, and downloading one failed: %w. "+
				"Install PostgreSQL, or set DATABASE_URL to a server, or TOOLSCORE_POSTGRES_MIRROR to a Maven repository that you can reach", oldestMajor, err)
		}
	}()
	cache, err := filepath.Abs(cacheDir(config))
	if err != nil {
		return installation{}, err
	}
	if _, err := os.Stat(cache); err != nil {
		// Whatever the umask, the server's user has to get in.
		if err := errors.Join(os.MkdirAll(cache, 0o755), os.Chmod(cache, 0o755)); err != nil {
			return installation{}, err
		}
	}
	work, err := os.MkdirTemp(cache, ".download-")
	if err != nil {
		return installation{}, err
	}
	defer os.RemoveAll(work)

	config.Logger.Info("downloading PostgreSQL, once", "version", string(downloadVersion), "to", cache)
	unpacked := filepath.Join(work, "postgresql")
	if err := fetch(ctx, cmp.Or(config.Mirror, os.Getenv("TOOLSCORE_POSTGRES_MIRROR"), defaultMirror()), work, unpacked); err != nil {
		return installation{}, err
	}
	if err := makeReadable(unpacked); err != nil {
		return installation{}, err
	}
	final := filepath.Join(cache, "postgresql-"+strconv.Itoa(downloadMajor))
	// If another process got there first, its copy serves.
	renameErr := os.Rename(unpacked, final)
	found := installationsIn(ctx, []string{filepath.Join(final, "bin")})
	if len(found) == 0 {
		return installation{}, errors.Join(fmt.Errorf("the programs in %s do not run here", final), renameErr)
	}
	return found[0], nil
}

// fetch has embedded-postgres download and unpack, and no more: its way of
// running the server needs a TCP port and fails as root. It has no call for
// that alone, so Start is given a data path that it must fail on next.
func fetch(ctx context.Context, mirror, work, unpacked string) error {
	relay, err := startRelay(ctx, mirror)
	if err != nil {
		return err
	}
	defer relay.close()

	unusable := filepath.Join(os.DevNull, "no-data")
	err = embeddedpostgres.NewDatabase(embeddedpostgres.DefaultConfig().
		Version(downloadVersion).BinaryRepositoryURL(relay.url).Port(0).Logger(io.Discard).
		CachePath(work).RuntimePath(filepath.Join(work, "run")).BinariesPath(unpacked).DataPath(unusable),
	).Start()
	if failure := relay.failure(); failure != nil {
		return failure
	}
	// That directory is made once everything is unpacked.
	if _, statErr := os.Stat(filepath.Join(work, "run")); statErr != nil {
		return cmp.Or(err, statErr)
	}
	return nil
}

func makeReadable(root string) error {
	return filepath.Walk(root, func(path string, info os.FileInfo, err error) error {
		switch {
		case err != nil || info.Mode()&os.ModeSymlink != 0:
			return err
		case info.IsDir() || info.Mode()&0o100 != 0:
			return os.Chmod(path, 0o755)
		default:
			return os.Chmod(path, 0o644)
		}
	})
}
