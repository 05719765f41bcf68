package embedded

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// defaultSettings suit a million tools on two cores, shared with toolscore.
func defaultSettings() map[string]string {
	return map[string]string{
		"max_connections": "100",
		// Buffers take memory only once they are used.
		"shared_buffers":       "512MB",
		"effective_cache_size": "2GB",
		"work_mem":             "16MB",
		"maintenance_work_mem": "256MB",
		"random_page_cost":     "1.1",

		// Compiling or spreading a short query costs more than it saves.
		"jit":                             "off",
		"max_parallel_workers_per_gather": "0",

		// Every check rewrites a row. Rare checkpoints mean few whole pages in
		// the WAL, and early vacuums keep those tables from growing.
		"checkpoint_timeout":             "15min",
		"max_wal_size":                   "2GB",
		"autovacuum_naptime":             "30s",
		"autovacuum_vacuum_scale_factor": "0.05",
		"autovacuum_vacuum_cost_limit":   "1000",

		"log_checkpoints": "off",
		"timezone":        "UTC",
	}
}

// writeSettings uses a file and not flags, so that ALTER SYSTEM overrides it.
func (c *cluster) writeSettings() error {
	settings := defaultSettings()
	maps.Copy(settings, c.Settings)

	var text strings.Builder
	text.WriteString("# toolscore writes this file at every start. Change a setting with ALTER SYSTEM.\n")
	fmt.Fprintf(&text, "include '%s/postgresql.conf'\n", dataDir)
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		fmt.Fprintf(&text, "%s = '%s'\n", name, strings.ReplaceAll(settings[name], "'", "''"))
	}
	if err := os.WriteFile(c.path(settingsFile), []byte(text.String()), 0o600); err != nil {
		return err
	}
	// Whatever the umask, the server's user has to read it.
	return os.Chmod(c.path(settingsFile), 0o644)
}
