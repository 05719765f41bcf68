package terminal

import (
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/plain"
)

// SafeJSON escapes the control and direction-changing characters that JSON
// allows to stand bare in a string. The value stays the same.
func SafeJSON(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if r < '\x7f' || plain.Text(string(r)) == string(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
