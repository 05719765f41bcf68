package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

const expected = `expected {"tools": [...]}, an array of tools or one tool`

// maxEnvelopes is how many arrays and replies may stand around a list.
const maxEnvelopes = 4

// ErrClientConfig is returned for the settings file of an MCP client.
var ErrClientConfig = errors.New("this is a client's list of servers, not a tool list")

var errNotAList = errors.New("not a tool list: " + expected)

// page is one tools/list result, or the tools that stood in no list.
type page struct {
	at      value
	entries []value
	cursor  string
}

// gatherer takes the tools, and what is said about them, out of their envelopes.
type gatherer struct {
	text  []byte
	doc   Document
	about scorer.List
	pages []page
	loose page
	// verbatim is set for what a server itself sent. Tidying that would hide
	// its faults, and give another hash than the registry's.
	verbatim bool
	visited  int
	// cause is the best explanation so far for finding no tools.
	cause error
}

func gather(text []byte, values []value) (*Document, error) {
	g := gatherer{text: text}
	for _, v := range values {
		if err := g.add(v, len(values) == 1, 0); err != nil {
			return nil, err
		}
	}
	entries, err := g.join()
	if err != nil {
		return nil, err
	}
	doc := &g.doc
	if err := doc.setTools(text, entries, g.verbatim); err != nil {
		return nil, err
	}
	doc.Name, doc.Instructions = g.about.Name, g.about.Instructions
	return doc, nil
}

func (g *gatherer) add(v value, alone bool, depth int) error {
	if g.visited++; g.visited > maxValues {
		return errTooManyValues()
	}
	if depth > maxEnvelopes {
		if _, err := scorer.ParseTool(v.raw); !errors.Is(err, scorer.ErrNotATool) {
			return err // nil, unless v is past the limit on nesting
		}
		return nil
	}
	if v.kind() == '[' {
		return g.addArray(v, depth)
	}
	switch f := v.fields(); shapeOf(f) {
	case shapeMessage:
		return g.addMessage(f, depth)
	case shapeList:
		return g.addList(v, f)
	case shapeConfig:
		g.cause = ErrClientConfig
	case shapeTool:
		g.addLoose(v)
	default:
		if !alone && f.has("name") {
			g.addLoose(v)
		} else {
			g.explain(v, f, alone)
		}
	}
	return nil
}

func (g *gatherer) addLoose(v value) {
	if g.loose.entries == nil {
		g.loose.at = v
	}
	g.loose.entries = append(g.loose.entries, v)
}

// explain notes why v, which holds no tools, was passed over.
func (g *gatherer) explain(v value, f fields, alone bool) {
	const mostWarnings = 5
	if !alone && len(g.doc.Warnings) < mostWarnings {
		g.doc.warn("ignored the value on line %d, which is not a tool", lineAt(g.text, v.offset))
	}
	if g.cause != nil || len(f) == 0 {
		return
	}
	if failure := f["error"]; failure.present() {
		g.cause = fmt.Errorf("this is an error reply, not a tool list: %s", brief(failure))
		return
	}
	var keys []string
	for key := range v.members() {
		if keys = append(keys, brief(key)); len(keys) == 8 {
			break
		}
	}
	g.cause = fmt.Errorf("%w, but found an object with the keys %s", errNotAList, strings.Join(keys, ", "))
}

func brief(v value) string {
	return plain.Cut(plain.Line(cmp.Or(v.fields()["message"].text(), string(v.raw[:min(len(v.raw), 800)]))), 200)
}

// addArray reads an array of tools, or one of messages or pages.
func (g *gatherer) addArray(array value, depth int) error {
	for first := range array.items() {
		if s := shapeOf(first.fields()); s != shapeMessage && s != shapeList && first.kind() != '[' {
			break
		}
		for item := range array.items() {
			if err := g.add(item, false, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	entries := collect(array)
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(v value) bool { return v.fields().has("name", "function") }) {
		g.cause = fmt.Errorf("%w, but no entry of this array is an object with a name", errNotAList)
		return nil
	}
	g.pages, g.visited = append(g.pages, page{at: array, entries: entries}), g.visited+len(entries)
	return nil
}

// collect returns an array's elements, stopping once they are too many.
func collect(array value) []value {
	var entries []value
	for item := range array.items() {
		if entries = append(entries, item); len(entries) > scorer.MaxTools {
			break
		}
	}
	return entries
}

func (g *gatherer) addMessage(message fields, depth int) error {
	if failure := message["error"]; failure.present() {
		g.cause = fmt.Errorf("this is a JSON-RPC error, not a tool list: %s", brief(failure))
		return nil
	}
	result := message["result"].fields()
	if result.entries().present() {
		g.verbatim = g.verbatim || message.has("jsonrpc")
		return g.add(message["result"], true, depth+1)
	}
	if result.has("capabilities") { // the reply to initialize or server/discover
		g.describe(result)
	}
	if g.cause == nil {
		g.cause = errors.New("none of these JSON-RPC messages is the reply to tools/list")
	}
	return nil
}

func (g *gatherer) addList(list value, f fields) error {
	if err := g.checkOneList(list); err != nil {
		return err
	}
	p := page{at: list, cursor: f["nextcursor"].text()}
	switch tools := f.entries(); {
	case tools.kind() == '[':
		p.entries = collect(tools)
	case shapeOf(tools.fields()) == shapeTool: // PowerShell unwraps an array of one
		p.entries = []value{tools}
	case tools.fields().entries().kind() == '[': // a whole result saved under "tools"
		return g.addList(tools, tools.fields())
	default:
		return fmt.Errorf(`not a tool list: "tools" on line %d must be an array of tools`, lineAt(g.text, max(tools.offset, f["tools"].offset)))
	}
	g.pages, g.visited = append(g.pages, p), g.visited+len(p.entries)
	g.describe(f)
	return nil
}

func (g *gatherer) checkOneList(list value) error {
	seen := false
	for key := range list.members() {
		if key.text() != "tools" {
			continue
		}
		if seen {
			return fmt.Errorf(`the key "tools" appears a second time on line %d: keep one, or join the two arrays`, lineAt(g.text, key.offset))
		}
		seen = true
	}
	return nil
}

// join puts pages together. A list that is repeated unchanged counts once.
func (g *gatherer) join() ([]value, error) {
	if g.loose.entries != nil {
		g.pages = append(g.pages, g.loose)
	}
	if len(g.pages) == 0 {
		return nil, cmp.Or(g.cause, errNotAList)
	}
	var first, current []value
	var last page
	complete := false
	for _, p := range g.pages {
		if p.cursor != "" && p.cursor == last.cursor && sameEntries(p.entries, last.entries) {
			continue
		}
		if current, last = append(current, p.entries...), p; p.cursor != "" {
			continue
		}
		if complete && !sameEntries(first, current) {
			return nil, fmt.Errorf("the input holds two different tool lists, on lines %d and %d: keep the one that you mean",
				lineAt(g.text, g.pages[0].at.offset), lineAt(g.text, p.at.offset))
		}
		first, current, complete = current, nil, true
	}
	if last.cursor != "" {
		return nil, fmt.Errorf("the list on line %d still has a nextCursor, so it is only one page of the server's tools: "+
			"save every page (toolscore capture does), or remove nextCursor to use this page alone", lineAt(g.text, last.at.offset))
	}
	return first, nil
}

func sameEntries(a, b []value) bool {
	return slices.EqualFunc(a, b, func(a, b value) bool { return bytes.Equal(a.raw, b.raw) })
}
