package llm

import (
	"encoding/json"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
)

func shortName(name string) string { return plain.Cut(name, 128) }

// compact writes v as JSON on one line, so that no text in it can pose as
// another field of the prompt.
func compact(v any) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(v) // v is text, or was decoded from JSON
	return strings.TrimSpace(b.String())
}
