package embedded

import (
	"fmt"
	"io"
	"os"
	"strings"
)

const (
	maxLogSize = 32 << 20
	// keptLogSize is what trimming keeps, as postgres.log.1.
	keptLogSize = 1 << 20
	quotedLines = 6
)

// withLog adds the end of the server's log to err, since the cause is there.
func (c *cluster) withLog(err error) error {
	lines := strings.Split(strings.TrimSpace(string(c.logTail(4<<10))), "\n")
	lines = lines[max(0, len(lines)-quotedLines):]
	return fmt.Errorf("%w; %s ends:\n  %s", err, c.path(logFile), strings.Join(lines, "\n  "))
}

func (c *cluster) logTail(size int64) []byte {
	file, err := os.Open(c.path(logFile))
	if err != nil {
		return nil
	}
	defer file.Close()
	// A shorter file refuses the seek, and is read from its start.
	_, _ = file.Seek(-size, io.SeekEnd)
	tail, _ := io.ReadAll(io.LimitReader(file, size))
	return tail
}

// trimLog bounds the log. The server appends, so it carries on at the new end.
func (c *cluster) trimLog() {
	if info, err := os.Stat(c.path(logFile)); err != nil || info.Size() < maxLogSize {
		return
	}
	_ = os.WriteFile(c.path(logFile+".1"), c.logTail(keptLogSize), 0o600)
	_ = os.Truncate(c.path(logFile), 0)
}
