package mcpwire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"time"
)

// Lines reads newline-delimited messages.
type Lines struct {
	r     *bufio.Reader
	limit int
}

// NewLines returns a reader that refuses a line of more than limit bytes.
func NewLines(r io.Reader, limit int) *Lines { return &Lines{bufio.NewReader(r), limit} }

// Next returns the next line without its ending. The caller may keep it.
func (l *Lines) Next() ([]byte, error) {
	var line []byte
	for {
		part, err := l.r.ReadSlice('\n')
		if len(line)+len(part) > l.limit {
			return nil, ErrTooLarge
		}
		line = append(line, part...)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err == nil || errors.Is(err, io.EOF) && len(line) > 0:
			return bytes.TrimRight(line, "\r\n"), nil
		default:
			return nil, err
		}
	}
}

// Event is one server-sent event.
type Event struct {
	// Name is "message" unless the server gave another.
	Name string
	Data []byte
}

// Events reads a text/event-stream body.
type Events struct {
	// LastID and Retry say how to resume the stream, if the server has said.
	LastID string
	Retry  time.Duration

	r       *bufio.Reader
	limit   int
	started bool
	afterCR bool
}

// NewEvents returns a reader that refuses an event of more than limit bytes.
func NewEvents(r io.Reader, limit int) *Events { return &Events{r: bufio.NewReader(r), limit: limit} }

// Next returns the next event that has data. An event that the stream's end
// cuts short of its blank line still counts, as some servers send no more.
func (e *Events) Next() (Event, error) {
	event, room := Event{Name: "message"}, e.limit
	for {
		line, err := e.line(room)
		if err != nil && !errors.Is(err, io.EOF) {
			return Event{}, err
		}
		room -= len(line) + 1
		e.field(&event, line)
		switch {
		case len(line) > 0 && err == nil:
		case len(event.Data) > 0:
			return event, nil
		case err != nil:
			return Event{}, err
		default:
			event, room = Event{Name: "message"}, e.limit
		}
	}
}

func (e *Events) field(event *Event, line []byte) {
	if !e.started {
		line, e.started = bytes.TrimPrefix(line, []byte(byteOrderMark)), true
	}
	name, value, _ := bytes.Cut(line, []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	switch string(name) {
	case "event":
		if len(value) > 0 {
			event.Name = string(value)
		}
	case "data":
		if event.Data == nil {
			event.Data = value
		} else {
			event.Data = append(append(event.Data, '\n'), value...)
		}
	case "id":
		e.LastID = string(value)
	case "retry":
		if ms, err := strconv.ParseUint(string(value), 10, 31); err == nil {
			e.Retry = time.Duration(ms) * time.Millisecond
		}
	}
}

// line reads up to a CR, an LF or both, and never waits to see which.
func (e *Events) line(room int) ([]byte, error) {
	var line []byte
	for {
		if _, err := e.r.Peek(1); err != nil {
			return line, err
		}
		buffered, _ := e.r.Peek(e.r.Buffered())
		afterCR := e.afterCR
		if e.afterCR = false; afterCR && buffered[0] == '\n' {
			_, _ = e.r.Discard(1)
			continue
		}
		end := len(buffered)
		for _, ending := range []byte("\n\r") {
			if i := bytes.IndexByte(buffered[:end], ending); i >= 0 {
				end = i
			}
		}
		if len(line)+end > room {
			return nil, ErrTooLarge
		}
		line = append(line, buffered[:end]...)
		if end < len(buffered) {
			e.afterCR = buffered[end] == '\r'
			_, _ = e.r.Discard(end + 1)
			return line, nil
		}
		_, _ = e.r.Discard(end)
	}
}
