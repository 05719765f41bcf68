package proxy

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/toolscore/toolscore/internal/mcpwire"
)

const (
	// resumeWait is the least pause before a stream is opened again.
	resumeWait = 250 * time.Millisecond
	// maxListenWait is the longest pause between tries at the standing stream.
	maxListenWait = 30 * time.Second
	// streamPatience is how long the client waits for a stream to open.
	streamPatience = 2 * time.Second
)

// position is where a stream can be resumed.
type position struct {
	lastID string
	retry  time.Duration
}

// pump relays events until their stream ends.
func (r *remote) pump(events *mcpwire.Events) position {
	for {
		event, err := events.Next()
		if err != nil || event.Name == "endpoint" {
			return position{events.LastID, events.Retry}
		}
		r.receive(event.Data)
	}
}

// follow relays the stream that answers calls, and resumes it for as long as
// that gets further.
func (r *remote) follow(ctx context.Context, body io.Reader, calls []*call) {
	at := r.pump(mcpwire.NewEvents(body, maxMessageBytes))
	for idle := 0; !answered(calls) && at.lastID != "" && idle < 5 && pause(ctx, max(at.retry, resumeWait)); idle++ {
		next, _ := r.get(ctx, at, func() {})
		if next.lastID != at.lastID {
			idle = 0
		}
		at = next
	}
}

// get relays one GET stream from a position, and returns the position reached
// and the HTTP status, which is 0 if there was no reply.
func (r *remote) get(ctx context.Context, from position, opened func()) (position, int) {
	header := r.sessionHeader(mcpwire.StreamHeader())
	if from.lastID != "" {
		header.Set("Last-Event-ID", from.lastID)
	}
	resp, err := r.endpoint.Do(ctx, http.MethodGet, header, nil)
	if opened(); err != nil {
		return from, 0
	}
	defer resp.Body.Close()
	if !mcpwire.IsStream(resp) {
		if resp.StatusCode/100 == 2 {
			return from, http.StatusNotAcceptable
		}
		return from, resp.StatusCode
	}
	events := mcpwire.NewEvents(resp.Body, maxMessageBytes)
	events.LastID, events.Retry = from.lastID, from.retry
	return r.pump(events), resp.StatusCode
}

// listen keeps open the stream on which a server of the handshake era speaks
// unasked. It returns once that is open, so that no notice is lost.
func (r *remote) listen(ctx context.Context) {
	r.state.Lock()
	legacy := r.legacy != nil
	r.state.Unlock()
	if legacy {
		return
	}
	opening, opened := context.WithTimeout(ctx, streamPatience)
	go func() {
		var at position
		for wait, status := resumeWait, 0; ; wait = min(2*wait, maxListenWait) {
			began := time.Now()
			at, status = r.get(ctx, at, opened)
			if time.Since(began) > maxListenWait {
				wait = resumeWait
			}
			// A conflict is our own last stream, not yet seen to have ended.
			offersNone := status/100 == 4 && status != http.StatusConflict && status != http.StatusTooManyRequests || status == http.StatusNotImplemented
			if offersNone || !pause(ctx, max(at.retry, wait)) {
				return
			}
		}
	}()
	<-opening.Done()
}

// dialLegacy reports whether the server turned out to speak HTTP+SSE.
func (r *remote) dialLegacy(ctx context.Context) bool {
	found := make(chan bool, 1)
	ctx, cancel := context.WithCancel(ctx)
	giveUp := time.AfterFunc(farewell, cancel)
	go func() {
		defer cancel()
		defer close(found)
		resp, err := r.endpoint.Do(ctx, http.MethodGet, mcpwire.StreamHeader(), nil)
		if err != nil {
			return
		}
		defer resp.Body.Close()
		events := mcpwire.NewEvents(resp.Body, maxMessageBytes)
		messages, err := r.endpoint.MessageURL(events)
		if err != nil || !giveUp.Stop() {
			return
		}
		r.state.Lock()
		r.legacy = messages
		r.state.Unlock()
		found <- true
		r.pump(events)
		r.stop(errSessionOver)
	}()
	return <-found
}

// pause reports whether d passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
