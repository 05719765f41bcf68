package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/service"
)

// allowReads opens GET to scripts on any site. It does not allow them the
// Authorization header, so what needs a token stays closed.
func allowReads(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		method, h := r.Method, w.Header()
		if method == http.MethodOptions {
			method = r.Header.Get("Access-Control-Request-Method")
		}
		if method != http.MethodGet && method != http.MethodHead {
			next.ServeHTTP(w, r)
			return
		}
		h.Set("Access-Control-Allow-Origin", "*")
		if r.Method != http.MethodOptions {
			h.Set("Access-Control-Expose-Headers", "ETag, Retry-After")
			next.ServeHTTP(w, r)
			return
		}
		h.Set("Access-Control-Allow-Methods", "GET, HEAD")
		h.Set("Access-Control-Allow-Headers", "Content-Type, If-None-Match, Last-Event-ID")
		h.Set("Access-Control-Max-Age", "86400")
		w.WriteHeader(http.StatusNoContent)
	})
}

// tagReplies gives each JSON answer to a read an ETag. Streams pass through.
func tagReplies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			next.ServeHTTP(w, r)
			return
		}
		held := &heldReply{ResponseWriter: w}
		next.ServeHTTP(held, r)
		if held.body == nil {
			return
		}
		if w.Header().Get("Cache-Control") == "" {
			w.Header().Set("Cache-Control", "no-cache")
		}
		service.Send(w, r, service.ETag(held.body.Bytes()), held.body.Bytes())
	})
}

// heldReply keeps back a successful JSON answer until it is whole.
type heldReply struct {
	http.ResponseWriter
	started bool
	body    *bytes.Buffer
}

func (w *heldReply) WriteHeader(status int) {
	if w.started {
		return
	}
	w.started = true
	if status == http.StatusOK && w.Header().Get("Content-Type") == "application/json" {
		w.body = new(bytes.Buffer)
	} else {
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *heldReply) Write(p []byte) (int, error) {
	if w.WriteHeader(http.StatusOK); w.body != nil {
		return w.body.Write(p)
	}
	return w.ResponseWriter.Write(p)
}

func (w *heldReply) Flush() {
	if w.WriteHeader(http.StatusOK); w.body == nil {
		_ = http.NewResponseController(w.ResponseWriter).Flush() // the next write fails too
	}
}

func (w *heldReply) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// lenient reads every body as JSON, whatever its Content-Type says: curl -d
// calls it a form.
func lenient(ctx huma.Context, next func(huma.Context)) { next(&lenientContext{humaContext: ctx}) }

type (
	humaContext    = huma.Context
	lenientContext struct {
		humaContext
		// status, if set, replaces the one that huma chose.
		status int
	}
)

func (c *lenientContext) Header(name string) string {
	if strings.EqualFold(name, "Content-Type") {
		return "application/json"
	}
	return c.humaContext.Header(name)
}

func (c *lenientContext) SetStatus(status int) { c.humaContext.SetStatus(cmp.Or(c.status, status)) }

func (c *lenientContext) Unwrap() huma.Context { return c.humaContext }

// unmarshal is [json.Unmarshal] that skips a byte-order mark, and names the line
// and column of a fault.
func unmarshal(data []byte, v any) error {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err := json.Unmarshal(data, v)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		_, err = scorer.ParseTool(data)
	}
	return err
}
