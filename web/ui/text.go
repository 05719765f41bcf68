package ui

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/plain"
)

// maxIndented bounds what is indented, since deep nesting multiplies its size.
const maxIndented = 128 << 10

// JSON lays raw out for reading. Characters that would not show become escapes,
// so the result is the same JSON value.
func JSON(raw []byte) string {
	var buf bytes.Buffer
	if len(raw) > maxIndented || json.Indent(&buf, raw, "", "  ") != nil {
		buf.Reset()
		_ = json.Compact(&buf, raw) // callers pass JSON that was parsed before
	}
	text := buf.String()
	if plain.Text(text) == text {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if c := string(r); r < utf8.RuneSelf-1 || plain.Text(c) == c {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}

// ToolName makes a tool's name fit to show, however odd it is.
func ToolName(name string) string {
	if shown := plain.Line(plain.Cut(name, 128)); shown != "" {
		return shown
	}
	return "(no name)"
}

// words cuts a name after each underscore, and before each capital that follows a small letter.
func words(name string) (parts []string) {
	start, last := 0, rune(0)
	for i, r := range name {
		if last == '_' || unicode.IsLower(last) && unicode.IsUpper(r) {
			parts, start = append(parts, name[start:i]), i
		}
		last = r
	}
	return append(parts, name[start:])
}
