package embedded

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	pidFile = "postmaster.pid"
	// socketSetting is relative to the data, so its length never matters.
	socketSetting = "."
	// cannotConnectNow is the SQLSTATE of a server that is starting or stopping.
	cannotConnectNow = "57P03"
	slowStart        = 10 * time.Second
	// startTimeout leaves room to replay the WAL after a crash.
	startTimeout = 10 * time.Minute
)

// ensureRunning needs the control lock. Processes of an earlier server may be
// running, recovering or on their way out; it waits to see which.
func (c *cluster) ensureRunning(ctx context.Context) error {
	warn := time.AfterFunc(slowStart, func() {
		c.Logger.Warn("still waiting for embedded PostgreSQL", "log", c.path(logFile))
	})
	defer warn.Stop()

	var started time.Time
	for began := time.Now(); ; {
		alive, err := isLocked(c.path(aliveLock))
		switch {
		case err != nil:
			return err
		case !alive && !started.IsZero():
			return c.withLog(errors.New("the server did not start"))
		case !alive:
			if err := c.launch(ctx); err != nil {
				return err
			}
			started = time.Now()
			began = started
		}
		err = c.ping(ctx)
		if refusal, ok := errors.AsType[*pgconn.PgError](err); err == nil || ok && refusal.Code != cannotConnectNow {
			return err
		}
		if time.Since(began) > startTimeout {
			return c.withLog(fmt.Errorf("the server does not answer: %w", err))
		}
		if err := sleep(ctx, min(pollEvery+time.Since(began)/10, time.Second)); err != nil {
			return err
		}
	}
}

func (c *cluster) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, slowStart)
	defer cancel()
	conn, err := pgconn.Connect(ctx, c.url("postgres"))
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

// launch starts the server, after creating its data if there is none.
func (c *cluster) launch(ctx context.Context) error {
	major, err := c.dataVersion()
	if err != nil {
		return err
	}
	r := runner{cluster: c}
	if r.installation, err = findInstallation(ctx, c.Config, major); err != nil {
		return err
	}
	if r.account, err = serverAccount(c.path(dataDir)); err != nil {
		return err
	}
	if r.account != nil {
		// The server's user may pass through, but lists and owns only its data.
		if err := os.Chmod(c.dir, 0o711); err != nil {
			return err
		}
	}
	if major == 0 {
		c.Logger.Info("creating a private PostgreSQL", "dir", c.dir, "version", r.major)
		if err := r.createData(ctx); err != nil {
			return err
		}
	}
	if err := c.writeSettings(); err != nil {
		return err
	}
	c.removeStaleFiles()
	c.Logger.Debug("starting embedded PostgreSQL", "dir", c.dir, "programs", r.bin)
	server, err := r.start("postgres", "-D", r.childPath(dataDir),
		"-c", "config_file="+r.childPath(settingsFile),
		"-c", "listen_addresses=", "-c", "port="+port,
		"-c", "unix_socket_directories="+socketSetting, "-c", "unix_socket_permissions=0700")
	if err != nil {
		return err
	}
	go server.Wait() //nolint:errcheck // Only to reap it: aliveLock says when it has gone.
	return nil
}

// runner runs PostgreSQL's programs on a cluster.
type runner struct {
	*cluster
	installation
	account *account
}

// childPath names a file of the cluster for a child. Another user may have no
// right to walk down to it, as under root's home, so the path starts at the
// descriptor that the child inherits, and no directory has to be opened up.
func (r runner) childPath(name string) string {
	if r.account != nil && hasProc() {
		return filepath.Join("/proc/self/fd/3", name)
	}
	return r.path(name)
}

func (r runner) start(program string, args ...string) (*exec.Cmd, error) {
	log, err := os.OpenFile(r.path(logFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	alive, ok, err := tryLock(r.path(aliveLock), shared)
	if !ok {
		return nil, errors.Join(errors.New("cannot lock "+aliveLock), err)
	}
	// Closed and not released: the lock passes to the child.
	defer alive.file.Close()

	command := exec.Command(filepath.Join(r.bin, program), args...) //nolint:noctx // The server outlives every context.
	command.Dir = "/"
	// Our environment may hold secrets, and PG* variables meant for another server.
	command.Env = []string{"PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC"}
	if libraries := os.Getenv("LD_LIBRARY_PATH"); libraries != "" {
		command.Env = append(command.Env, "LD_LIBRARY_PATH="+libraries)
	}
	command.Stdout, command.Stderr = log, log
	command.ExtraFiles = []*os.File{r.handle, alive.file}
	command.SysProcAttr = detached(r.account)
	err = command.Start()
	if err != nil && r.account != nil {
		return nil, fmt.Errorf("%w (PostgreSQL does not run as root, so user %d must be able to run its programs)", err, r.account.uid)
	}
	return command, err
}

// pidLines returns the lines of PostgreSQL's own lock file, if any.
func (c *cluster) pidLines() []string {
	content, _ := os.ReadFile(c.path(dataDir, pidFile))
	return strings.Split(string(content), "\n")
}

// removeStaleFiles clears what a killed server left, which PostgreSQL would
// respect if another process had its id by now. The files of a server that
// someone started by hand name another socket directory, and stay.
func (c *cluster) removeStaleFiles() {
	const socketLine = 4
	if lines := c.pidLines(); len(lines) > socketLine && lines[socketLine] != socketSetting {
		return
	}
	os.Remove(c.path(dataDir, pidFile))
	os.Remove(c.path(dataDir, socketFile+".lock"))
}

// stop needs the control lock. It asks for a fast shutdown, which ends sessions
// and writes a checkpoint, and then for an immediate one, which is as safe but
// leaves the next start more to do.
func (c *cluster) stop() error {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGQUIT} {
		sent := false
		for began := time.Now(); time.Since(began) < stopTimeout/2; time.Sleep(pollEvery) {
			if alive, err := isLocked(c.path(aliveLock)); !alive {
				return err
			}
			// A server that has only just been launched has no pid file yet.
			if pid, _ := strconv.Atoi(c.pidLines()[0]); pid > 0 && !sent {
				sent = signalProcess(pid, signal) == nil
			}
		}
	}
	return c.withLog(errors.New("the server did not stop"))
}

func signalProcess(pid int, signal os.Signal) error {
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	defer process.Release() //nolint:errcheck // It only frees a handle.
	return process.Signal(signal)
}
