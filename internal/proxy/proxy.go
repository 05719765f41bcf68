// Package proxy is a stdio MCP server that stands in front of another one. It
// passes every message on as it is, but for the results of tools/list, in which
// it applies overrides.
package proxy

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/plain"
)

const (
	// maxMessageBytes only stops a runaway: results can hold whole files.
	maxMessageBytes = 512 << 20
	// farewell is how long the server may go on answering after the client's
	// last message.
	farewell = 10 * time.Second
)

// Config is the client's side of a proxy.
type Config struct {
	Overrides overrides.Set
	// In and Out carry the client's messages. A read of In that is still
	// blocked when the proxy ends is left behind.
	In  io.Reader
	Out io.Writer
	// Log takes warnings, and the stderr of a stdio server. It must be safe for
	// concurrent use.
	Log io.Writer
}

// relay is what both kinds of server share: it watches the client's requests,
// and edits the responses to those for tools/list.
type relay struct {
	Config
	// onTool, if set, sees each tool that the server lists.
	onTool func(tool gjson.Result)

	writing sync.Mutex

	mu sync.Mutex
	// lists has the ids of the tools/list requests that await a response.
	lists map[string]bool
	// accounted has the overrides that met their tool, or were warned of.
	accounted map[string]bool
}

func newRelay(config Config) *relay {
	return &relay{Config: config, lists: map[string]bool{}, accounted: map[string]bool{}}
}

// idKey keeps the ids 1 and "1" apart.
func idKey(id gjson.Result) string { return id.Type.String() + id.String() }

func (r *relay) warn(format string, args ...any) {
	fmt.Fprintln(r.Log, ErrorPrefix+plain.Line(fmt.Sprintf(format, args...)))
}

// readClient passes each of the client's lines to forward, and then reports
// how its input ended: nil for a plain end.
func (r *relay) readClient(ctx context.Context, forward func(line []byte, messages []mcpwire.Message)) <-chan error {
	ended := make(chan error, 1)
	go func() {
		lines := mcpwire.NewLines(r.In, maxMessageBytes)
		for {
			line, err := lines.Next()
			if errors.Is(err, io.EOF) || ctx.Err() != nil {
				ended <- nil
				return
			}
			if err != nil {
				ended <- fmt.Errorf("read from the client: %w", err)
				return
			}
			messages := mcpwire.Parse(line)
			r.mu.Lock()
			for _, m := range messages {
				if m.IsRequest() && m.Method == "tools/list" {
					r.lists[idKey(m.ID)] = true
				}
			}
			r.mu.Unlock()
			forward(line, messages)
		}
	}()
	return ended
}

// toClient sends data, which came from the server, as one line.
func (r *relay) toClient(data []byte) {
	data = r.edit(data)
	if bytes.ContainsAny(data, "\r\n") {
		var compact bytes.Buffer
		if json.Compact(&compact, data) == nil {
			data = compact.Bytes()
		}
	}
	r.writing.Lock()
	defer r.writing.Unlock()
	_, _ = r.Out.Write(append(data, '\n')) // a client that has gone has closed our input too
}

func (r *relay) edit(data []byte) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.lists) == 0 {
		return data
	}
	for _, m := range mcpwire.Parse(data) {
		if !m.IsResponse() || !r.lists[idKey(m.ID)] {
			continue
		}
		delete(r.lists, idKey(m.ID))
		if edited, ok := r.editList(m); ok {
			data = bytes.Replace(data, []byte(m.Raw), []byte(edited), 1)
		}
	}
	return data
}

func (r *relay) editList(response mcpwire.Message) (string, bool) {
	listed := response.Result.Get("tools")
	if !listed.IsArray() {
		return "", false
	}
	var tools []string
	for _, tool := range listed.ForEach {
		name := tool.Get("name").Str
		if _, overridden := r.Overrides[name]; overridden {
			r.accounted[strings.Clone(name)] = true
		}
		if r.onTool != nil {
			r.onTool(tool)
		}
		tools = append(tools, r.Overrides.Apply(tool.Raw))
	}
	if lastPage := response.Result.Get("nextCursor").String() == ""; lastPage {
		for _, name := range r.Overrides.Unmatched(func(name string) bool { return r.accounted[name] }) {
			r.accounted[name] = true
			r.warn("the override for %q matches no tool of this server", name)
		}
	}
	edited, err := sjson.SetRaw(response.Raw, "result.tools", "["+strings.Join(tools, ",")+"]")
	return edited, err == nil
}
