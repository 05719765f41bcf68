package api_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
)

const (
	firstNotes = `{"instructions": "Be brief.", "tools": [
		{"name": "add_note", "inputSchema": {"type": "object", "properties": {"text": {"type": "string"}}}},
		{"name": "drop_note", "description": "Deletes a note.", "inputSchema": {"type": "object"}}]}`
	secondNotes = `{"instructions": "Be brief.", "tools": [
		{"name": "add_note", "description": "Add a note to the notebook and return its id. Use it for new text only. Fails if the notebook is full.",
			"inputSchema": {"type": "object", "properties": {"text": {"type": "string", "description": "Markdown."}}, "required": ["text"]}},
		{"name": "a/b%2F.c <i>", "description": "Reads \u0000<b>odd</b> things.", "inputSchema": {"type": "object"}, "x": 1e999}]}`
)

// customer uses the API, and holds every answer to the OpenAPI description.
type customer struct {
	*apptest.Registry
	t       *testing.T
	spec    gjson.Result
	schemas *jsonschema.Compiler
}

func newCustomer(t *testing.T, changes ...func(*app.Config)) *customer {
	t.Helper()
	t.Parallel()
	c := &customer{Registry: apptest.Start(t, changes...), t: t, schemas: jsonschema.NewCompiler()}
	_, text := c.Get("/api/v1/openapi.json")
	c.spec = gjson.Parse(text)
	var spec map[string]any
	if err := json.Unmarshal([]byte(text), &spec); err != nil {
		t.Fatal(err)
	}
	// Here, a key that the description lacks is a fault.
	for _, schema := range spec["components"].(map[string]any)["schemas"].(map[string]any) {
		schema.(map[string]any)["additionalProperties"] = false
	}
	if err := c.schemas.AddResource("urn:spec", spec); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *customer) get(path string) gjson.Result { c.t.Helper(); return c.call(200, "GET", path, "") }

// call takes a path under /api/v1.
func (c *customer) call(want int, method, path, body string, headers ...string) gjson.Result {
	c.t.Helper()
	reply := c.Request(method, "/api/v1"+path, body, headers...)
	if reply.Status != want {
		c.t.Fatalf("%s %s: got %d %.500s, want %d", method, path, reply.Status, reply.Body, want)
	}
	kind, pointer := reply.Header.Get("Content-Type"), "/components/schemas/Problem"
	if want < 400 {
		pointer = fmt.Sprintf("/paths/%s/%s/responses/%d/content/%s/schema", c.route(path), strings.ToLower(method), want, strings.ReplaceAll(kind, "/", "~1"))
	} else if kind != "application/problem+json" || gjson.Get(reply.Body, "status").Int() != int64(want) {
		c.t.Errorf("%s %s: %s is no problem JSON: %s", method, path, kind, reply.Body)
	}
	schema, err := c.schemas.Compile("urn:spec#" + pointer)
	if err != nil {
		c.t.Fatal(err)
	}
	values := []string{reply.Body}
	if kind == "application/jsonl" {
		values = strings.Split(strings.TrimSpace(reply.Body), "\n")
		reply.Body = "[" + strings.Join(values, ",") + "]"
	}
	for _, text := range values {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err == nil {
			err = schema.Validate(value)
		}
		if err != nil {
			c.t.Errorf("%s %s: %v", method, path, err)
		}
	}
	return gjson.Parse(reply.Body)
}

// route returns the description's key for path, escaped for a pointer.
func (c *customer) route(path string) string {
	path, _, _ = strings.Cut("/api/v1"+path, "?")
	for route := range c.spec.Get("paths").Map() {
		if regexp.MustCompile("^" + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(route, "[^/]+") + "$").MatchString(path) {
			return url.PathEscape(strings.ReplaceAll(route, "/", "~1"))
		}
	}
	return "missing"
}

// expect compares values of an answer. pairs are gjson paths and JSON, in turn.
func (c *customer) expect(got gjson.Result, pairs ...string) {
	c.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if value := got.Get(pairs[i]).Raw; value != pairs[i+1] {
			c.t.Errorf("%s is %.300s, want %s", pairs[i], value, pairs[i+1])
		}
	}
}
