//go:build !linux && !darwin

package embedded

import (
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

// supported keeps Start from reaching the rest of this file.
func supported() error {
	return fmt.Errorf("the embedded PostgreSQL runs on Linux and macOS, not on %s: set DATABASE_URL to a PostgreSQL server, or use docker-compose.yml", runtime.GOOS)
}

func lockFile(*os.File, lockMode) (bool, error) { return false, supported() }
func unlockFile(*os.File)                       {}
func detached(*account) *syscall.SysProcAttr    { return nil }
func ownerOf(fs.FileInfo) account               { return account{} }
