package introspect

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// maxRepeats is how many pages in a row may bring only known tools while the
// cursor still changes, as it does on a server that makes up a new one each time.
const maxRepeats = 3

const emptyCursor = `""`

// page is one tools/list result.
type page struct {
	tools []json.RawMessage
	// next is the cursor as JSON, or empty on the last page.
	next       string
	cacheScope string
}

// list reads every page. It returns the whole list or none of it.
func (s *session) list(ctx context.Context) (*Result, *Error) {
	s.result.Tools = []json.RawMessage{}
	pages := pager{result: &s.result}
	for number := 1; number <= MaxPages; number++ {
		result, failure := s.call(ctx, "tools/list", params{Cursor: json.RawMessage(pages.cursor)})
		if failure != nil {
			if failure = s.listFailed(failure, number, pages.cursor); failure != nil {
				return nil, failure
			}
			return &s.result, nil
		}
		if !s.declaresTools {
			s.result.note(NoteNoToolsCapability, "The server lists tools without declaring the tools capability, so some clients will not ask for them.")
		}
		p, failure := parsePage(result)
		if failure != nil {
			return nil, failure
		}
		more, failure := pages.add(p)
		if failure != nil {
			return nil, failure
		}
		if !more {
			return &s.result, nil
		}
	}
	return nil, overLimit("1,000 pages")
}

// listFailed returns nil if the failure is just how this server ends its list.
func (s *session) listFailed(failure *Error, number int, cursor string) *Error {
	cause, isRPC := errors.AsType[*rpcError](failure)
	switch {
	case number == 1 && !s.declaresTools && unknownMethod(failure):
		s.result.note(NoteNoToolsCapability, "The server does not declare the tools capability, and has no tools.")
		return nil
	case cursor == emptyCursor && isRPC && (cause.code == mcpwire.CodeInvalidParams || mentions(cause.message, "cursor")):
		s.result.noteEmptyCursor()
		return nil
	case failure.Status == status.NotMCP:
		// It was an MCP server a moment ago.
		failure = badReply("The server began a session, but gave no MCP reply to tools/list. If it runs as several instances, check that they share sessions.")
	}
	if number > 1 && failure.Status != status.TooLarge {
		failure.Message = fmt.Sprintf("Page %d of the tool list failed, so none of it was used. %s", number, failure.Message)
	}
	return failure
}

func (r *Result) noteEmptyCursor() {
	r.note(NoteEmptyCursor, "The last page has an empty nextCursor, which some clients follow forever. Leave it out when there are no more tools.")
}

func parsePage(result gjson.Result) (page, *Error) {
	var p page
	var tools gjson.Result
	result.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "tools":
			tools = value
		case "nextCursor":
			if value.Type != gjson.Null && value.Type != gjson.False {
				p.next = value.Raw
			}
		case "cacheScope":
			p.cacheScope = value.Str
		}
		return true
	})
	// Go servers write an empty list as null.
	if tools.Raw == "null" {
		return p, nil
	}
	if !tools.IsArray() {
		return p, badReply(`The server's result for tools/list has no "tools" array, as MCP requires.`)
	}
	tools.ForEach(func(_, tool gjson.Result) bool {
		p.tools = append(p.tools, json.RawMessage(tool.Raw))
		return len(p.tools) <= scorer.MaxTools
	})
	return p, nil
}

type digest = [sha256.Size]byte

// pager gathers pages into a result. An empty cursor means "more" on some
// servers and "end" on others, and some cursors never advance, so it follows
// every cursor until a page repeats.
type pager struct {
	result *Result
	// cursor asks for the next page.
	cursor  string
	size    int
	repeats int

	tools, names, cursors map[digest]bool
}

// add takes the page that p.cursor asked for, and reports whether to go on.
func (p *pager) add(next page) (more bool, failure *Error) {
	if next.cacheScope == "private" {
		p.result.CacheScope = "private"
	} else if next.cacheScope == "public" && p.result.CacheScope == "" {
		p.result.CacheScope = "public"
	}
	if p.cursor == "" {
		if next.next == "" {
			return false, p.keep(next.tools)
		}
		p.tools, p.names, p.cursors = map[digest]bool{}, map[digest]bool{}, map[digest]bool{}
	}

	fresh := p.unseen(next.tools)
	// Names tell a repeated page even when its text holds a timestamp.
	sameNames := !firstSight(p.names, namesOf(next.tools))
	sameCursor := !firstSight(p.cursors, next.next)
	if len(fresh) > 0 {
		p.repeats = 0
	} else if len(next.tools) > 0 {
		p.repeats++
	}
	if repeated := len(fresh) == 0 || sameNames; repeated && (sameCursor || p.cursor == emptyCursor && sameNames) || p.repeats == maxRepeats {
		if p.cursor == emptyCursor {
			p.result.noteEmptyCursor()
		} else {
			p.result.note(NoteCursorStuck, "The server's nextCursor does not advance. The list was read until a page repeated, and the repeats were dropped.")
		}
		return false, nil
	}
	if len(fresh) < len(next.tools) {
		p.result.note(NotePagesOverlap, "Some tools came on more than one page, and the repeats were dropped.")
	}
	p.cursor = next.next
	return next.next != "", p.keep(fresh)
}

// unseen returns the tools that no earlier page had. Twins on one page both stay.
func (p *pager) unseen(tools []json.RawMessage) []json.RawMessage {
	fresh := slices.DeleteFunc(slices.Clone(tools), func(tool json.RawMessage) bool { return p.tools[sha256.Sum256(tool)] })
	for _, tool := range fresh {
		p.tools[sha256.Sum256(tool)] = true
	}
	return fresh
}

func (p *pager) keep(tools []json.RawMessage) *Error {
	if len(tools) > 0 || p.result.Pages == 0 {
		p.result.Pages++
	}
	p.result.Tools = append(p.result.Tools, tools...)
	if len(p.result.Tools) > scorer.MaxTools {
		return overLimit("5,000 tools")
	}
	for _, tool := range tools {
		if p.size += len(tool); p.size > scorer.MaxListBytes {
			return tooManyBytes()
		}
		if limit, ok := errors.AsType[*scorer.LimitError](checkDepth(tool)); ok {
			return overLimit(limit.Limit)
		}
	}
	return nil
}

// checkDepth spares the scorer's parser all but the few tools that have enough
// brackets to be too deep.
func checkDepth(tool json.RawMessage) error {
	if bytes.Count(tool, []byte("{"))+bytes.Count(tool, []byte("[")) <= scorer.MaxDepth {
		return nil
	}
	_, err := scorer.NewList([]json.RawMessage{tool})
	return err
}

func namesOf(tools []json.RawMessage) string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = gjson.GetBytes(tool, "name").Raw
	}
	slices.Sort(names)
	return strings.Join(names, ",")
}

func firstSight(seen map[digest]bool, value string) bool {
	key := sha256.Sum256([]byte(value))
	first := !seen[key]
	seen[key] = true
	return first
}
