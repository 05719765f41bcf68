// Package corpus finds the optional folder of real tool definitions that
// tests and benchmarks read. The definitions are other people's text, so they
// are not part of the repository.
package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// EnvVar names the corpus folder.
const EnvVar = "TOOLSCORE_CORPUS"

// File is one tools/list capture.
type File struct {
	// Name is the file name without its extension.
	Name string
	Data []byte
}

// Dir returns the corpus folder, or skips the test when there is none.
func Dir(tb testing.TB) string {
	tb.Helper()
	dir := os.Getenv(EnvVar)
	if dir == "" {
		tb.Skipf("set %s to a corpus of real tool definitions to run this", EnvVar)
	}
	return dir
}

// Servers reads every capture in the corpus's servers folder, in name order.
func Servers(tb testing.TB) []File {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(Dir(tb), "servers", "*.json"))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no captures under %s/servers (%v)", Dir(tb), err)
	}
	files := make([]File, len(paths))
	for i, path := range paths {
		files[i].Name = strings.TrimSuffix(filepath.Base(path), ".json")
		if files[i].Data, err = os.ReadFile(path); err != nil {
			tb.Fatal(err)
		}
	}
	return files
}
