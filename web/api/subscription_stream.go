package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/notify/stream"
	"github.com/toolscore/toolscore/web/service"
)

func (a *api) registerEventStream() {
	hub := stream.New(a.DB, a.BaseURL)
	a.Listener.Subscribe(event.Channel, func(string) { hub.Wake() })
	a.router.Get(prefix+"/events", func(w http.ResponseWriter, r *http.Request) {
		if err := a.streamEvents(w, r, hub); err != nil {
			WriteProblem(w, a.Explain(r.Context(), err))
		}
	})

	text := &huma.Schema{Type: huma.TypeString}
	list := &huma.Schema{Type: huma.TypeArray, Items: text}
	a.huma.OpenAPI().AddOperation(&huma.Operation{
		OperationID: "streamEvents", Method: http.MethodGet, Path: prefix + "/events", Tags: []string{"Notifications"},
		Summary:     "Follow the registry's events",
		Description: "Server-sent events, each with the JSON of a webhook as its data. Without an id to resume from, the stream starts now.",
		Parameters: []*huma.Param{
			{Name: "Last-Event-ID", In: "header", Schema: text, Description: "Resume after this event. 0 is the start of the log."},
			{Name: "after", In: "query", Schema: text, Description: "The same, for a first request that cannot set headers."},
			{Name: "server", In: "query", Schema: list, Description: "Keep this server's events. May be repeated."},
			{Name: "namespace", In: "query", Schema: list, Description: "Keep this namespace's events. May be repeated."},
		},
		Responses: map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{"text/event-stream": {Schema: text}}}},
	})
}

// streamEvents returns an error only if it has written nothing.
func (a *api) streamEvents(w http.ResponseWriter, r *http.Request, hub *stream.Hub) error {
	query := r.URL.Query()
	after, err := a.DB.LastEventID(r.Context())
	if err != nil {
		return err
	}
	// A reader that is cut off before its first event resumes from this id.
	opening := fmt.Sprintf("retry: 2000\nid: %d\n\n", after)
	if given := cmp.Or(r.Header.Get("Last-Event-ID"), query.Get("after")); given != "" {
		id, err := strconv.ParseInt(given, 10, 64)
		if err != nil || id < 0 {
			return service.Errorf(http.StatusBadRequest, "Last-Event-ID must be the id of an event, or 0 for the start of the log")
		}
		// An id from the future is from before a backup was restored.
		after, opening = min(after, id), "retry: 2000\n\n"
	}
	leave := hub.Admit(a.LimitedCaller(r.Context()))
	if leave == nil {
		return &service.Error{Status: http.StatusTooManyRequests, Detail: "too many event streams are open", RetryAfter: 30 * time.Second}
	}
	defer leave()

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	if r.Method == http.MethodHead {
		return nil
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		select {
		case <-a.Stopping:
			cancel()
		case <-ctx.Done():
		}
	}()
	fmt.Fprint(w, opening)
	flush := func() { _ = http.NewResponseController(w).Flush() } // the next write fails too
	if err := hub.Follow(ctx, w, flush, after, stream.Filter{Servers: query["server"], Namespaces: query["namespace"]}); err != nil {
		a.Logger.WarnContext(ctx, "an event stream ended early", "error", err)
	}
	return nil
}
