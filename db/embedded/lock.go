package embedded

import (
	"context"
	"os"
	"time"
)

// The lock files of a cluster.
const (
	// controlLock is held to start, stop, join or leave, and to probe the others.
	controlLock = "control.lock"
	// usersLock is shared by every process that uses the server.
	usersLock = "users.lock"
	// aliveLock is inherited by PostgreSQL and all its children, so it is free
	// exactly when none of them runs. A process id cannot tell that: ids are
	// reused, above all in a restarted container.
	aliveLock = "alive.lock"
)

const pollEvery = 10 * time.Millisecond

type lockMode int

const (
	shared lockMode = iota
	exclusive
)

type lock struct{ file *os.File }

// tryLock reports false if someone else's lock stands in the way.
func tryLock(path string, mode lockMode) (*lock, bool, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, false, err
	}
	if ok, err := lockFile(file, mode); !ok {
		file.Close()
		return nil, false, err
	}
	return &lock{file}, true, nil
}

func waitLock(ctx context.Context, path string, mode lockMode) (*lock, error) {
	for {
		if l, ok, err := tryLock(path, mode); ok || err != nil {
			return l, err
		}
		if err := sleep(ctx, pollEvery); err != nil {
			return nil, err
		}
	}
}

func isLocked(path string) (bool, error) {
	l, ok, err := tryLock(path, exclusive)
	if ok {
		l.release()
	}
	return !ok && err == nil, err
}

// release may be called again. It unlocks before it closes, because a child
// that another goroutine is just starting has a copy of the descriptor.
func (l *lock) release() {
	if l.file != nil {
		unlockFile(l.file)
		l.file.Close()
		l.file = nil
	}
}
