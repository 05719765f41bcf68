package source

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/toolscore/toolscore/crawler/introspect"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Endpoint returns what was seen of a live server. With probeOrigin it also
// sends the server one request from a foreign web origin.
func (l *Loaded) Endpoint(ctx context.Context, probeOrigin bool) (lint.Endpoint, error) {
	if probeOrigin && (l.Live == nil || l.Source.URL == "") {
		return lint.Endpoint{}, errors.New("only a live server at a URL can be probed for its Origin check")
	}
	if l.Live == nil {
		return lint.Endpoint{}, nil
	}
	endpoint := lint.Endpoint{Transport: l.Live.Hint.Transport, ProtocolVersion: l.Live.Hint.Protocol}
	for _, note := range l.Live.Notes {
		switch note.Code {
		case introspect.NoteCursorStuck:
			endpoint.StuckCursor = true
		case introspect.NoteStdoutNoise:
			endpoint.StdoutNoise = quotedPart(note.Message)
		}
	}
	if probeOrigin {
		refused, err := introspect.ProbeOrigin(ctx, Client(), introspect.Target{URL: l.Source.URL, Header: l.Source.Header, Hint: l.Live.Hint})
		if err != nil {
			return endpoint, &UnreachableError{fmt.Errorf("probe the Origin check: %w", err)}
		}
		endpoint.AcceptsForeignOrigin = !refused
	}
	return endpoint, nil
}

func quotedPart(message string) string {
	if start, end := strings.IndexByte(message, '"'), strings.LastIndexByte(message, '"'); end > start+1 {
		return message[start+1 : end]
	}
	return message
}

// Lines returns a way to find the line of a JSON pointer into the tool at an
// index. That gives 0 where the list did not come from a file or standard input.
func (l *Loaded) Lines() func(tool int, pointer string) int {
	if l.Source.File == "" {
		return func(int, string) int { return 0 }
	}
	return l.Locator().Line
}
