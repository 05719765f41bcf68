package api

import (
	"path"
	"reflect"
	"strings"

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

// schemaName tells apart the types that have one name in several packages.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	switch pkg := path.Base(t.PkgPath()); pkg {
	case "api", "scorer", ".":
		return name
	default:
		pkg = strings.ToUpper(pkg[:1]) + pkg[1:]
		return pkg + strings.TrimPrefix(name, pkg)
	}
}
