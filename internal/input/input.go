// Package input reads a tool list in the forms that people have it in, and
// writes capture files. The command line, the API and the playground all read
// through it, so equal definitions give equal results everywhere.
package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/toolscore/toolscore/scorer"
)

// Document is a tool list, with what its file says of itself.
type Document struct {
	*scorer.List

	// These are empty unless the input states them.
	CapturedAt    time.Time
	URL           string
	Repository    string
	ServerVersion string
	Transport     string
	Protocol      string
	CacheScope    string

	// Warnings say what was assumed or left out. They may quote the input.
	Warnings []string

	origin origin
}

// Read is [Parse] on a reader, of which it takes no more than the limit needs.
func Read(r io.Reader) (*Document, error) {
	data, err := readBounded(r)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse reads a tool list from JSON, JSON Lines, YAML, Markdown, an event
// stream or a transcript, in any Unicode encoding. It does not keep data.
//
// It returns a [*scorer.SyntaxError] for invalid JSON, a [*scorer.LimitError]
// for input past a limit and [ErrClientConfig] for a list of servers.
func Parse(data []byte) (*Document, error) {
	text, warning, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	doc, err := parseText(text)
	if err != nil {
		return nil, err
	}
	if warning != "" {
		doc.Warnings = append(doc.Warnings, warning)
	}
	return doc, nil
}

func parseText(text []byte) (*Document, error) {
	if json.Valid(text) {
		if root := (value{text, 0}).trimmed(); root.kind() != '"' {
			return gather(text, []value{root})
		}
		return parseQuoted(text)
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the input is empty: " + expected)
	}

	relaxed := relax(text)
	values, fault := sequence(relaxed, text)
	if fault == nil && len(values) > 0 {
		return gather(relaxed, values)
	}
	if hasFence(text, false) {
		return parseMarkdown(text)
	}
	if doc, err := parseSession(text); doc != nil || err != nil {
		return doc, err
	}
	if startsAsJSON(relaxed) {
		return nil, fault
	}
	return parseOther(text)
}

// parseOther reads text that does not begin as JSON.
func parseOther(text []byte) (*Document, error) {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return nil, errors.New("this is HTML or XML, perhaps an error page: " + expected)
	}
	doc, err := parsePastedYAML(text)
	if _, limit := errors.AsType[*scorer.LimitError](err); err == nil || limit {
		return doc, err
	}
	if hasFence(text, true) {
		return parseMarkdown(text)
	}
	if start := firstJSONLine(text); start > 0 {
		return parseAfterPreamble(text, start)
	}
	return nil, err
}

// parseQuoted reads a list that was encoded twice, as logs do. Its lines are
// not those of the file.
func parseQuoted(text []byte) (*Document, error) {
	inner := []byte(value{text, 0}.trimmed().text())
	if !json.Valid(inner) {
		return nil, errNotAList
	}
	doc, err := gather(inner, []value{value{inner, 0}.trimmed()})
	if err == nil {
		doc.origin = origin{}
	}
	return doc, err
}

// parseAfterPreamble reads JSON that follows HTTP headers, a prompt or a title.
func parseAfterPreamble(text []byte, start int) (*Document, error) {
	masked := bytes.Clone(text)
	blank(masked[:start])
	masked = relax(masked)
	values, err := sequence(masked, text)
	if err != nil {
		return nil, err
	}
	doc, err := gather(masked, values)
	if err == nil && !bytes.HasPrefix(text, []byte("HTTP/")) {
		doc.Warnings = append(doc.Warnings, fmt.Sprintf("ignored the text before line %d, which is not JSON", lineAt(text, start)))
	}
	return doc, err
}
