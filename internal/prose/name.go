package prose

import (
	"iter"
	"slices"
	"unicode/utf8"
)

// maxNameBytes is how much of a name is split into words. MCP allows 128.
const maxNameBytes = 256

// SplitName returns the lower-case words of a tool or parameter name, in any
// style: "getHTTPStatus" and "get_http-status" both give get, http, status.
func SplitName(name string) []string { return slices.Collect(NameWords(name)) }

// NameWords is [SplitName] without the slice.
func NameWords(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		name := Head(name, maxNameBytes)
		lower, start := lowerASCII(name), 0
		for i := 0; i <= len(name); i++ {
			separator := i == len(name) || !isAlnum(name[i]) && name[i] < utf8.RuneSelf
			if !separator && !startsWord(name, i) {
				continue
			}
			if i > start && !yield(lower[start:i]) {
				return
			}
			if start = i; separator {
				start++
			}
		}
	}
}

// startsWord reports whether the capital at i opens a word of a camelCase name.
func startsWord(name string, i int) bool {
	if i == 0 || !isUpper(name[i]) {
		return false
	}
	if !isUpper(name[i-1]) {
		return true
	}
	rest := name[i+1:]
	return rest != "" && isLower(rest[0]) && rest != "s" // "URLs" is one word
}
