package embedded

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// oldestMajor is the oldest PostgreSQL that the schema is tested on.
const oldestMajor = 15

// installation is a directory of PostgreSQL's programs.
type installation struct {
	bin   string
	major int
}

// findInstallation returns programs of the given major version, or the newest
// if that is 0. It downloads only when the machine has none that are usable.
func findInstallation(ctx context.Context, config Config, major int) (installation, error) {
	dirs := config.BinDirs
	named := os.Getenv("TOOLSCORE_POSTGRES_BIN")
	switch {
	case dirs != nil:
		named = ""
	case named != "":
		dirs = []string{named}
	default:
		dirs = usualBinDirs()
	}
	found := installationsIn(ctx, dirs)
	if os.Geteuid() == 0 && named == "" {
		// One under root's home is of no use to the user that the server runs as.
		found = slices.DeleteFunc(found, func(i installation) bool { return !openToAll(i.bin) })
	}
	if named != "" && len(found) == 0 {
		return installation{}, fmt.Errorf("TOOLSCORE_POSTGRES_BIN: %s has no postgres and initdb of version %d or later", named, oldestMajor)
	}
	if named == "" {
		found = append(found, installationsIn(ctx, downloadedBinDirs(config))...)
	}
	for _, candidate := range found {
		if major == 0 || candidate.major == major {
			return candidate, nil
		}
	}
	if len(found) == 0 && (major == 0 || major == downloadMajor) {
		return download(ctx, config)
	}
	have := downloadMajor
	if len(found) > 0 {
		have = found[0].major
	}
	return installation{}, fmt.Errorf("the data is from PostgreSQL %[1]d, which PostgreSQL %[2]d cannot open, and it has been left as it is. "+
		"Install PostgreSQL %[1]d, or set TOOLSCORE_POSTGRES_BIN to its bin directory; "+
		"to change version, run \"toolscore backup\" with it and \"toolscore restore\" into a new data directory", major, have)
}

func openToAll(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.Mode()&0o001 != 0 && (dir == filepath.Dir(dir) || openToAll(filepath.Dir(dir)))
}

func usualBinDirs() []string {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range []string{
		"/usr/lib/postgresql/*/bin",                          // Debian, Ubuntu
		"/usr/pgsql-*/bin",                                   // Red Hat
		"/usr/libexec/postgresql*",                           // Alpine
		"/usr/local/pgsql/bin",                               // built from source
		"/opt/homebrew/opt/postgresql*/bin",                  // Homebrew
		"/usr/local/opt/postgresql*/bin",                     // Homebrew on Intel
		"/Applications/Postgres.app/Contents/Versions/*/bin", // Postgres.app
	} {
		matches, _ := filepath.Glob(pattern)
		dirs = append(dirs, matches...)
	}
	return dirs
}

var versionOutput = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// installationsIn returns the usable installations among dirs, newest first.
func installationsIn(ctx context.Context, dirs []string) []installation {
	var found []installation
	seen := map[string]bool{}
	for _, dir := range dirs {
		server, err := filepath.EvalSymlinks(filepath.Join(dir, "postgres"))
		if err != nil || !filepath.IsAbs(server) || seen[server] {
			continue
		}
		seen[server] = true
		bin := filepath.Dir(server)
		if _, err := os.Stat(filepath.Join(bin, "initdb")); err != nil {
			continue
		}
		output, _ := exec.CommandContext(ctx, server, "--version").Output()
		if match := versionOutput.FindSubmatch(output); match != nil {
			if major, _ := strconv.Atoi(string(match[1])); major >= oldestMajor {
				found = append(found, installation{bin, major})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b installation) int { return b.major - a.major })
	return found
}
