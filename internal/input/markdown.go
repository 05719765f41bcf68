package input

import (
	"bytes"
	"errors"
	"iter"
	"strings"
)

// block is the content of one Markdown code fence.
type block struct {
	language   string
	start, end int
}

// hasFence reports whether a line opens a code fence. An indented one may also
// be part of a description in YAML.
func hasFence(text []byte, indented bool) bool {
	for line := range bytes.Lines(text) {
		if marker, _ := fence(line); marker != "" && (indented || line[0] == marker[0]) {
			return true
		}
	}
	return false
}

func fence(line []byte) (marker, info string) {
	line = bytes.TrimSpace(line)
	if !bytes.HasPrefix(line, []byte("```")) && !bytes.HasPrefix(line, []byte("~~~")) {
		return "", ""
	}
	rest := bytes.TrimLeft(line, string(line[:1]))
	return string(line[:len(line)-len(rest)]), string(bytes.TrimSpace(rest))
}

func blocks(text []byte) iter.Seq[block] {
	return func(yield func(block) bool) {
		var open block
		opener, offset := "", 0
		for line := range bytes.Lines(text) {
			switch marker, info := fence(line); {
			case opener == "" && marker != "":
				language, _, _ := strings.Cut(info, " ")
				opener, open = marker, block{strings.ToLower(language), offset + len(line), len(text)}
			case opener != "" && info == "" && strings.HasPrefix(marker, opener):
				opener, open.end = "", offset
				if !yield(open) {
					return
				}
			}
			offset += len(line)
		}
		if opener != "" {
			yield(open)
		}
	}
}

// parseMarkdown reads the code blocks that hold tools, and passes over the
// others, such as a README's shell commands and client settings.
func parseMarkdown(text []byte) (*Document, error) {
	masked := bytes.Clone(text)
	var values []value
	var others []block
	for b := range blocks(text) {
		content := relax(text[b.start:b.end])
		if !mentionsTools(content) {
			continue
		}
		if !startsAsJSON(content) {
			others = append(others, b)
			continue
		}
		copy(masked[b.start:], content)
		found, err := value{masked[b.start:b.end], b.start}.sequence(text)
		if err != nil {
			return nil, err
		}
		for _, v := range found {
			if v.kind() == '[' || shapeOf(v.fields()).holdsTools() {
				values = append(values, v)
			}
		}
		if len(values) > maxValues {
			return nil, errTooManyValues()
		}
	}
	if len(values) > 0 {
		return gather(masked, values)
	}
	return parseOtherBlocks(text, others)
}

// parseOtherBlocks reads fenced YAML, or a fenced session.
func parseOtherBlocks(text []byte, others []block) (*Document, error) {
	var inner []byte
	copied := 0
	for _, b := range others {
		if b.language != "" && b.language != "yaml" && b.language != "yml" {
			continue
		}
		// Each opening fence becomes a document marker, on the same line.
		breaks := bytes.Count(text[copied:b.start], []byte("\n"))
		inner = append(inner, strings.Repeat("\n", breaks-1)+"---\n"...)
		inner, copied = append(inner, text[b.start:b.end]...), b.end
	}
	if doc, err := parseSession(text); doc != nil || err != nil {
		return doc, err
	}
	if inner == nil {
		return nil, errors.New("no code block in this Markdown holds tools: " + expected)
	}
	return parsePastedYAML(inner)
}

func mentionsTools(content []byte) bool {
	lower := bytes.ToLower(content)
	return bytes.Contains(lower, []byte("name")) || bytes.Contains(lower, []byte("tools"))
}
