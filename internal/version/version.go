// Package version says which build of toolscore is running.
package version

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker in a release archive.
var release string

// String returns the release, else the module version that Go recorded, else "dev".
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "dev")
	}
	return cmp.Or(release, "dev")
}

// UserAgent identifies outbound requests. home is the address of the registry
// that sends them, and is empty for the command line.
func UserAgent(home string) string {
	if home == "" {
		return "toolscore/" + String()
	}
	return "toolscore/" + String() + " (+" + home + ")"
}
