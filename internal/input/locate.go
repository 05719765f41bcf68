package input

import (
	"sort"
	"strconv"
	"strings"
)

// origin remembers where in its text each tool of a document stands.
type origin struct {
	text  []byte
	tools []value
}

// Locator finds the lines of a document's tools. It is not safe for
// concurrent use.
type Locator struct {
	tools  []value
	breaks []int
	// children holds the containers visited so far, by offset.
	children map[int]map[string]child
}

type child struct {
	value
	// start is the offset of the key, or of an array's element.
	start int
}

// Locator returns a way to find lines in the text that d was read from.
func (d *Document) Locator() *Locator {
	l := &Locator{tools: d.origin.tools, children: map[int]map[string]child{}}
	for offset, c := range d.origin.text {
		if c == '\n' {
			l.breaks = append(l.breaks, offset)
		}
	}
	return l
}

// Line returns the line, from 1, of what a JSON pointer names within the tool
// at the given index of Tools. Where the pointer leads to something absent,
// that is the line of the nearest thing around it. Line returns 0 for a
// document that was not read from text.
func (l *Locator) Line(tool int, pointer string) int {
	if tool < 0 || tool >= len(l.tools) {
		return 0
	}
	at := child{l.tools[tool], l.tools[tool].offset}
	for _, step := range strings.Split(pointer, "/")[1:] {
		next, ok := l.childrenOf(at.value)[strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")]
		if !ok {
			break
		}
		at = next
	}
	return sort.SearchInts(l.breaks, at.start) + 1
}

func (l *Locator) childrenOf(parent value) map[string]child {
	if known, ok := l.children[parent.offset]; ok {
		return known
	}
	children := map[string]child{}
	if parent.kind() == '[' {
		for item := range parent.items() {
			children[strconv.Itoa(len(children))] = child{item, item.offset}
		}
	}
	for key, member := range parent.members() {
		children[key.text()] = child{member, key.offset}
		// A pointer has the protocol's spelling, which the file may not.
		for _, spellings := range [...]map[string]string{toolKeys, hintKeys} {
			if name, ok := spellings[fold(key.text())]; ok && children[name].raw == nil {
				children[name] = child{member, key.offset}
			}
		}
	}
	l.children[parent.offset] = children
	return children
}
