// Package outfile writes a command's result to a file without putting the
// file's old content, or the command's input, at risk.
package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Check finds the usual mistakes in path before any work is done for it. An
// empty path passes.
func Check(path string, inputs ...string) error {
	if path == "" || path == "-" {
		return nil
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	target, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // a file that is not there yet is in no danger
	}
	if target.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", path)
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && target.Mode().IsRegular() && os.SameFile(info, target) {
			return fmt.Errorf("will not write over %s, which is also the input", path)
		}
	}
	return nil
}

// Write replaces the file at path in one step, so that a failure leaves the
// old one whole. A link or a device is written through.
func Write(path string, data []byte) error {
	old, err := os.Lstat(path)
	if err != nil || !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".toolscore-*")
	if errors.Is(err, fs.ErrPermission) {
		return os.WriteFile(path, data, 0o666)
	}
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := cmp.Or(err, temp.Chmod(old.Mode()), temp.Close()); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return os.Rename(temp.Name(), path)
}
