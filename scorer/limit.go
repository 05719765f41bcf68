package scorer

import "fmt"

// The limits on a tool list. They sit far above what real servers send.
const (
	MaxListBytes = 16 << 20
	MaxTools     = 5000
	MaxDepth     = 200
	// MaxValues bounds memory: a tiny JSON object takes fifty times its size
	// once decoded. Typical definitions reach MaxListBytes first.
	MaxValues = 1_000_000
)

// LimitError reports input that is past a limit.
type LimitError struct {
	// Limit names the limit, as in "5,000 tools".
	Limit string
}

func (e *LimitError) Error() string { return "the tool list is over the limit of " + e.Limit }

func errTooManyBytes() error { return &LimitError{Limit: fmt.Sprintf("%d MiB", MaxListBytes>>20)} }

func errTooManyTools() error {
	return &LimitError{Limit: fmt.Sprintf("%d,%03d tools", MaxTools/1000, MaxTools%1000)}
}

func errTooDeep() error {
	return &LimitError{Limit: fmt.Sprintf("%d levels of JSON nesting", MaxDepth)}
}

func errTooManyValues() error {
	return &LimitError{Limit: fmt.Sprintf("%d million JSON values", MaxValues/1_000_000)}
}
