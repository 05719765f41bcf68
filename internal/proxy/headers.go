package proxy

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/http/httpguts"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/scorer"
)

// A stdio client knows nothing of headers, so the proxy works out those that
// Streamable HTTP wants from the messages.

// statedProtocol returns the version that a message of 2026-07-28 or later
// names in itself.
func statedProtocol(m mcpwire.Message) string {
	return m.Params.Get(`_meta.io\.modelcontextprotocol/protocolVersion`).Str
}

func (r *remote) sessionProtocol() string {
	r.state.Lock()
	defer r.state.Unlock()
	return r.protocol
}

func (r *remote) sessionHeader(header http.Header) http.Header {
	r.state.Lock()
	defer r.state.Unlock()
	if r.session != "" {
		header.Set(mcpwire.HeaderSession, r.session)
	}
	if r.protocol != "" {
		header.Set(mcpwire.HeaderVersion, r.protocol)
	}
	return header
}

// headerFor returns the headers for posting m, and the address if it is not the
// endpoint's own.
func (r *remote) headerFor(m mcpwire.Message) (http.Header, *url.URL) {
	header := mcpwire.PostHeader()
	if m.Method != "initialize" {
		r.sessionHeader(header)
	}
	r.state.Lock()
	defer r.state.Unlock()
	protocol := statedProtocol(m)
	if protocol == "" {
		return header, r.legacy
	}

	header.Set(mcpwire.HeaderVersion, protocol)
	header.Set(mcpwire.HeaderMethod, m.Method)
	switch m.Method {
	case "resources/read":
		header.Set("Mcp-Name", headerValue(m.Params.Get("uri").Str))
	case "prompts/get":
		header.Set("Mcp-Name", headerValue(m.Params.Get("name").Str))
	case "tools/call":
		name := m.Params.Get("name").Str
		header.Set("Mcp-Name", headerValue(name))
		for _, argument := range r.mirrored[name] {
			if value := m.Params.Get(argument.path); value.Type != gjson.Null && value.Type != gjson.JSON {
				header.Set(argument.header, headerValue(value.String()))
			}
		}
	}
	return header, r.legacy
}

// mirroredArgument is one that its schema marks with x-mcp-header.
type mirroredArgument struct {
	// path leads to it from a call's params.
	path   string
	header string
}

func (r *remote) noteMirrored(tool gjson.Result) {
	var found []mirroredArgument
	if strings.Contains(tool.Raw, `"x-mcp-header"`) {
		found = mirroredIn(tool.Get("inputSchema"), []string{"arguments"})
	}
	r.state.Lock()
	defer r.state.Unlock()
	r.mirrored[strings.Clone(tool.Get("name").Str)] = found
}

func mirroredIn(schema gjson.Result, path []string) (found []mirroredArgument) {
	properties := schema.Get("properties")
	if !properties.IsObject() || len(path) > scorer.MaxDepth {
		return nil
	}
	for name, property := range properties.ForEach {
		path := append(slices.Clip(path), gjson.Escape(name.Str))
		if header := property.Get("x-mcp-header").Str; httpguts.ValidHeaderFieldName(header) {
			found = append(found, mirroredArgument{strings.Join(path, "."), "Mcp-Param-" + header})
		}
		found = append(found, mirroredIn(property, path)...)
	}
	return found
}

// headerValue wraps in Base64 what a header could not carry as it is.
func headerValue(s string) string {
	const prefix, suffix = "=?base64?", "?="
	if s == strings.TrimSpace(s) && !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) &&
		(!strings.HasPrefix(s, prefix) || !strings.HasSuffix(s, suffix)) {
		return s
	}
	return prefix + base64.StdEncoding.EncodeToString([]byte(s)) + suffix
}
