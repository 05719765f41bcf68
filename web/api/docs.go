package api

//go:generate go tool -modfile=../../tools/go.mod templ generate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

// serveDocs renders the description as a page of the site, which needs no script.
func (a *api) serveDocs(w http.ResponseWriter, r *http.Request) {
	page := ui.Page{Title: "API", Description: "The registry's JSON API.", URL: a.BaseURL + prefix + "/docs"}
	var html bytes.Buffer
	if err := ui.Layout(page, docsPage(docs{a.huma.OpenAPI(), a.BaseURL})).Render(r.Context(), &html); err != nil {
		a.Fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	service.Send(w, r, service.ETag(html.Bytes()), html.Bytes())
}

type docs struct {
	spec    *huma.OpenAPI
	baseURL string
}

type docsGroup struct {
	title      string
	operations []*huma.Operation
}

// docsField is a parameter, or a key of an object.
type docsField struct {
	name, note string
	required   bool
	schema     *huma.Schema
}

// groups has what most readers want first, then any other tags.
func (d docs) groups() []docsGroup {
	groups := []docsGroup{{title: "Search"}, {title: "Servers"}, {title: "History"}, {title: "Scoring"}, {title: "Registry"}}
	for _, op := range operations(d.spec) {
		title := cmp.Or(cmp.Or(op.Tags...), "Other")
		i := slices.IndexFunc(groups, func(g docsGroup) bool { return g.title == title })
		if i < 0 {
			i, groups = len(groups), append(groups, docsGroup{title: title})
		}
		groups[i].operations = append(groups[i].operations, op)
	}
	return groups
}

func parameters(op *huma.Operation) (fields []docsField) {
	for _, p := range op.Parameters {
		fields = append(fields, docsField{p.Name, noteOn(p.Schema), p.Required, p.Schema})
	}
	return fields
}

func properties(s *huma.Schema) (fields []docsField) {
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		fields = append(fields, docsField{name, noteOn(s.Properties[name]), slices.Contains(s.Required, name), s.Properties[name]})
	}
	return fields
}

func noteOn(s *huma.Schema) string {
	note := s.Description
	if len(s.Enum) > 0 {
		note += " One of " + strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Enum), "[]"), " ", ", ") + "."
	}
	if s.Default != nil {
		note += fmt.Sprintf(" By default %v.", s.Default)
	}
	return strings.TrimSpace(note)
}

// typeOf names a schema in three parts, of which the middle may be the name of an object.
func typeOf(s *huma.Schema) (before, object, after string) {
	switch {
	case s == nil || s.Ref == "" && s.Type == "" && s.OneOf == nil:
		return "JSON", "", ""
	case s.Ref != "":
		return "", strings.TrimPrefix(s.Ref, schemaPrefix), ""
	case s.OneOf != nil:
		before, object, _ = typeOf(s.OneOf[0])
		return before, object, " or null"
	case s.Items != nil:
		before, object, after = typeOf(s.Items)
		return "list of " + before, object, after
	case s.Nullable:
		after = " or null"
	}
	if strings.HasPrefix(s.Format, "date") {
		return s.Format, "", after
	}
	return s.Type, "", after
}

func successes(op *huma.Operation) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(op.Responses)), func(status string) bool { return status >= "300" })
}

// curl is a command to copy, with the examples of the description filled in.
func (d docs) curl(op *huma.Operation) string {
	command, path := "curl", op.Path
	for _, p := range op.Parameters {
		if p.In == "path" {
			path = strings.Replace(path, "{"+p.Name+"}", fmt.Sprint(example(p.Name, p.Schema)), 1)
		}
	}
	if op.OperationID == "compareServers" {
		path += "?server=NAME,OTHER"
	}
	if op.Method != http.MethodGet {
		command += " -X " + op.Method
	}
	command += " '" + d.baseURL + path + "'"
	if len(op.Security) == 1 {
		command += ` -H "Authorization: Bearer $TOKEN"`
	}
	if op.RequestBody == nil {
		return command
	}
	media := op.RequestBody.Content["application/json"]
	if media == nil || media.Schema.Ref == "" {
		return command + " --data-binary @tools.json"
	}
	body := map[string]any{}
	for _, field := range properties(d.spec.Components.Schemas.SchemaFromRef(media.Schema.Ref)) {
		if field.required || len(field.schema.Examples) > 0 {
			body[field.name] = example(field.name, field.schema)
		}
	}
	text, _ := json.Marshal(body) // the examples came from JSON
	return command + " --json '" + string(text) + "'"
}

func example(name string, s *huma.Schema) any {
	if len(s.Examples) > 0 {
		return s.Examples[0]
	}
	return strings.ToUpper(name)
}
