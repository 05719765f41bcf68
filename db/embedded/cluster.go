package embedded

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/jackc/pgx/v5"
)

const clusterDir = "postgres"

// What a cluster's directory holds, beside its lock files.
const (
	dataDir      = "data"
	newDataDir   = "data.new"
	logFile      = "postgres.log"
	settingsFile = "toolscore.conf"

	// The socket is in dataDir, which only its owner can enter.
	port       = "5432"
	socketFile = ".s.PGSQL." + port
	// maxSocketPath is under the limits of Linux (107) and macOS (103).
	maxSocketPath = 100
)

// cluster is the directory Dir/postgres and the server that runs in it.
type cluster struct {
	Config
	dir string
	// handle is dir, held open for the paths that lead through /proc.
	handle *os.File
	// socketDir is how clients reach dataDir.
	socketDir string
	// aliasDir is a temporary directory to remove at the end, if any.
	aliasDir string
}

func openCluster(config Config) (*cluster, error) {
	dir, err := filepath.Abs(filepath.Join(config.Dir, clusterDir))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	c := &cluster{Config: config, dir: dir}
	if c.handle, err = os.Open(dir); err != nil {
		return nil, err
	}
	if err := c.findSocketDir(); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *cluster) close() {
	c.handle.Close()
	if c.aliasDir != "" {
		os.RemoveAll(c.aliasDir)
	}
}

func (c *cluster) path(names ...string) string {
	return filepath.Join(c.dir, filepath.Join(names...))
}

// findSocketDir gives the socket a second name if its own is too long for the
// kernel, or holds the comma that separates hosts in a URL.
func (c *cluster) findSocketDir() (err error) {
	c.socketDir = c.path(dataDir)
	if len(c.path(dataDir, socketFile)) <= maxSocketPath && !strings.Contains(c.dir, ",") {
		return nil
	}
	if hasProc() {
		c.socketDir = fmt.Sprintf("/proc/%d/fd/%d/%s", os.Getpid(), c.handle.Fd(), dataDir)
		return nil
	}
	// Not TMPDIR, which is itself long on macOS.
	if c.aliasDir, err = os.MkdirTemp("/tmp", "toolscore-"); err != nil {
		return err
	}
	c.socketDir = filepath.Join(c.aliasDir, dataDir)
	return os.Symlink(c.path(dataDir), c.socketDir)
}

func hasProc() bool {
	_, err := os.Stat("/proc/self/fd")
	return runtime.GOOS == "linux" && err == nil
}

// url spells out what PG* variables meant for another server could otherwise set.
func (c *cluster) url(name string) string {
	// libpq does not read "+" as a space.
	host := strings.ReplaceAll(url.QueryEscape(c.socketDir), "+", "%20")
	return "postgres://" + role + "@/" + url.PathEscape(name) + "?host=" + host + "&port=" + port + "&sslmode=disable"
}

func (c *cluster) withControl(ctx context.Context, do func() error) error {
	control, err := waitLock(ctx, c.path(controlLock), exclusive)
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w (run toolscore as the user that made this directory)", err)
	}
	if err != nil {
		return err
	}
	defer control.release()
	return do()
}

func (c *cluster) ensureDatabase(ctx context.Context) error {
	conn, err := pgx.Connect(ctx, c.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var exists bool
	err = conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", database).Scan(&exists)
	if exists || err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "CREATE DATABASE "+database)
	return err
}
