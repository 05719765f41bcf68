package lint_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

func TestSchemaRules(t *testing.T) {
	const header = `{"type":"string","x-mcp-header":"A"}`
	for rule, cases := range map[string]map[string]string{
		"invalid-input-schema": {
			`"properties":{"a":{"pattern":"^(?!x)"},"type":true}`:                        "",
			`"properties":{"a":{"$ref":"#"},"b":{"$ref":"#/properties/a"}}`:              "",
			`"$ref":"#a","$defs":{"a":{"$anchor":"a"}}`:                                  "",
			`"$ref":"a.json#/not","$defs":{"a":{"$id":"urn:x/a.json","not":{}}}`:         "",
			`"default":{"type":"str","$ref":"#/nowhere"}`:                                "",
			`"$schema":"http://json-schema.org/draft-07/schema#","not":{"items":[true]}`: "",
			`"not":{"items":[true]}`:                                                     "/not/items",
			`"properties":{"a/b":{"required":true}}`:                                     "/properties/a~1b/required",
			`"properties":{"a":"string"}`:                                                "/properties/a",
			`"anyOf":[{"$ref":"other.json"}]`:                                            "/anyOf/0/$ref",
			`"$ref":"#/type"`:                                                            "/$ref",
		},
		"unknown-required-property": {
			`"properties":{"a":{}},"anyOf":[{"required":["a"]}]`:                        "",
			`"required":["a"],"$ref":"#/$defs/A","$defs":{"A":{"properties":{"a":{}}}}`: "",
			`"required":["x1"],"patternProperties":{"^x":{}}`:                           "",
			`"properties":{"a":{"required":["a"]}}`:                                     "/properties/a/required/0",
		},
		"invalid-mcp-header": {
			`"properties":{"a":{"properties":{"b":` + header + `}}}`:                      "",
			`"properties":{"a":` + header + `,"b":{"type":"integer","x-mcp-header":"a"}}`: "/properties/b/x-mcp-header",
			`"properties":{"a":{"type":"number","x-mcp-header":"A"}}`:                     "/properties/a/x-mcp-header",
			`"properties":{"a":{"items":{"properties":{"b":` + header + `}}}}`:            "/properties/a/items/properties/b/x-mcp-header",
			`"properties":{"x-mcp-header":{"type":"string"},"b":{"x-mcp-header":["A"]}}`:  "/properties/b/x-mcp-header",
		},
	} {
		for keywords, want := range cases {
			var got []string
			for _, f := range findings(t, rule, lint.Example{Tools: `[{"inputSchema":{"type":"object",` + keywords + `}}]`}) {
				got = append(got, strings.TrimPrefix(f.Pointer, "/inputSchema"))
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s on %s: got %q, want %q", rule, keywords, got, want)
			}
		}
	}
}

func TestAnArrayOutputIsOnlyAWarning(t *testing.T) {
	got := findings(t, "invalid-output-schema", lint.Example{Tools: `[{"outputSchema":{"type":"array"}}]`})
	if len(got) != 1 || got[0].Severity != lint.Warning {
		t.Errorf("got %+v", got)
	}
}

// disagrees compares our verdict on a schema with that of a full validator.
func disagrees(t *testing.T, schema string) error {
	t.Helper()
	list := parse(t, `[{"outputSchema":`+schema+`}]`)
	ours := lint.Check(list, lint.Options{Ignore: []lint.Ignore{{Rule: "no-description"}, {Rule: "invalid-input-schema"}, {Rule: "unknown-required-property"}, {Rule: "hidden-characters"}}})

	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(func(string) (jsonschema.Regexp, error) { return regexp.MustCompile(""), nil })
	if err := compiler.AddResource("urn:tool", list.Tools[0].OutputSchema); err != nil {
		t.Fatal(err)
	}
	if _, err := compiler.Compile("urn:tool"); (err != nil) != (ours.Count(lint.Error) > 0) {
		return fmt.Errorf("%.300s: we found %d errors, and the validator said: %w", schema, ours.Count(lint.Error), err)
	}
	return nil
}

func TestKeywordsAgreeWithAValidator(t *testing.T) {
	keywords := strings.Fields(`title description format pattern type properties patternProperties definitions $defs required enum const
		minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxItems minProperties uniqueItems additionalProperties not
		allOf anyOf oneOf items prefixItems additionalItems contains minContains propertyNames examples default readOnly deprecated
		if then else dependencies dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties $comment contentEncoding`)
	values := []string{`null`, `true`, `"string"`, `-1`, `0`, `1.5`, `2`, `["string"]`, `[{}]`, `{}`, `{"a":{}}`, `{"a":["b"]}`, `{"a":1}`}
	for _, dialect := range []string{"draft-07", "draft/2019-09", "draft/2020-12"} {
		for _, keyword := range keywords {
			for _, value := range values {
				if err := disagrees(t, fmt.Sprintf(`{"$schema":"https://json-schema.org/%s/schema",%q:%s}`, dialect, keyword, value)); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func TestRealSchemasAgreeWithAValidator(t *testing.T) {
	seen := map[scorer.Hash]bool{}
	for _, file := range corpus.Servers(t) {
		for _, tool := range parse(t, string(file.Data)).Tools {
			if tool.InputSchema != nil && !seen[tool.Hash] {
				seen[tool.Hash] = true
				if err := disagrees(t, string(jsonvalue.Encode(tool.InputSchema))); err != nil {
					t.Errorf("%s: %v", file.Name, err)
				}
			}
		}
	}
}
