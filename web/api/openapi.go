package api

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
)

const schemaPrefix = "#/components/schemas/"

// bearer is the Security of an operation that needs a token.
func bearer() []map[string][]string { return []map[string][]string{{"token": {}}} }

func config() huma.Config {
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshal}
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info: &huma.Info{
				Title: "toolscore", Version: version,
				Description: "Scores, history and findings for the tool definitions of MCP servers. " +
					"Objects may gain keys and lists of values may grow. Cursors are opaque.",
			},
			Components: &huma.Components{
				Schemas:         huma.NewMapRegistry(schemaPrefix, schemaName),
				SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
			},
		},
		Formats:      map[string]huma.Format{"application/json": format, "json": format},
		Transformers: []huma.Transformer{rewordProblem},
	}
}

// describe completes the description, and serves it and its page. Call it last.
func (a *api) describe() {
	spec := a.huma.OpenAPI()
	failure := &huma.Response{Description: "A problem", Content: map[string]*huma.MediaType{
		"application/problem+json": {Schema: schemaOf[problem](a)},
	}}
	requests := map[string]bool{}
	for _, op := range operations(spec) {
		for status, response := range op.Responses {
			if status >= "400" && response.Content["application/problem+json"] != nil {
				op.Responses[status] = &huma.Response{Description: response.Description, Content: failure.Content}
			}
		}
		delete(op.Responses, "500")
		op.Responses["default"] = failure
		if op.RequestBody == nil {
			continue
		}
		for _, media := range op.RequestBody.Content {
			if media.Schema == nil {
				media.Schema = &huma.Schema{}
			}
			requests[strings.TrimPrefix(media.Schema.Ref, schemaPrefix)] = true
		}
	}
	correctSchemas(spec.Components.Schemas, requests)

	encode := sync.OnceValues(func() ([]byte, error) { return json.MarshalIndent(spec, "", "  ") })
	a.router.Get(prefix+"/openapi.json", func(w http.ResponseWriter, r *http.Request) {
		body, err := encode()
		if err != nil {
			WriteProblem(w, a.Explain(r.Context(), err))
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body) // the caller has gone
	})
	a.router.Get(prefix+"/docs", a.serveDocs)
	for _, path := range []string{"/api", "/api/", prefix, prefix + "/"} {
		a.router.Get(path, http.RedirectHandler(prefix+"/docs", http.StatusFound).ServeHTTP)
	}
}

// operations lists them by path.
func operations(spec *huma.OpenAPI) (all []*huma.Operation) {
	for _, path := range slices.Sorted(maps.Keys(spec.Paths)) {
		item := spec.Paths[path]
		all = append(all, item.Get, item.Post, item.Put, item.Patch, item.Delete)
	}
	return slices.DeleteFunc(all, func(op *huma.Operation) bool { return op == nil })
}
