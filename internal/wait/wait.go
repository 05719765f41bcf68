// Package wait lets a test wait for something that happens in the background.
package wait

import (
	"testing"
	"time"
)

// patience is far above any normal wait: it catches a hang, and times nothing.
const patience = 2 * time.Minute

// For returns once done does, and fails the test if it never does.
func For(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	deadline := time.Now().Add(patience)
	for pause := 5 * time.Millisecond; !done(); pause = min(2*pause, 200*time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(pause)
	}
}
