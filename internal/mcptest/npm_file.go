package mcptest

import "testing"

// NPMFile installs a package from npm as the servers here are installed, and
// returns the path of one of its files.
func NPMFile(tb testing.TB, name, version, file string) string {
	tb.Helper()
	return peer{name, version, file}.command(tb).Args[1]
}
