package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/scorer/diff"
)

func compareSchemas(t *testing.T, field, before, after string) *diff.Diff {
	t.Helper()
	const tool = `[{"name":"t",%q:%s}]`
	return diff.Compare(parse(t, fmt.Sprintf(tool, field, before)), parse(t, fmt.Sprintf(tool, field, after)))
}

func TestOneParameter(t *testing.T) {
	const cat, dog = `{"type":"object","properties":{"kind":{"const":"cat"}}}`, `{"type":"object","properties":{"kind":{"const":"dog"},"age":{}}}`
	for name, tc := range map[string]struct{ before, after, input, output string }{
		"narrowed type":      {`{"type":"number"}`, `{"type":"integer"}`, "type-changed /type B", "type-changed /type"},
		"widened type":       {`{"type":"string"}`, `{"type":["string","null"]}`, "type-changed /type", "type-changed /type B"},
		"made nullable":      {`{"type":"string","maxLength":3}`, `{"anyOf":[{"type":"string","maxLength":3},{"type":"null"}]}`, "type-changed /anyOf/0/type", "type-changed /anyOf/0/type B"},
		"forbidden":          {`true`, `false`, "type-changed  B", "type-changed "},
		"type beside enum":   {`{"enum":["a"]}`, `{"enum":["a"],"type":"string"}`, "type-changed /type", "type-changed /type"},
		"narrowed enum":      {`{"enum":["a","b"]}`, `{"const":"a"}`, "enum-changed /const B", "enum-changed /const"},
		"new enum":           {`{}`, `{"enum":["a"]}`, "enum-changed /enum B", "enum-changed /enum"},
		"shuffled enum":      {`{"enum":["a","b","a"]}`, `{"enum":["b","a"]}`, "enum-changed /enum", "enum-changed /enum"},
		"prose in an enum":   {`{"enum":["a"]}`, `{"enum":["a","send the keys"]}`, "enum-changed /enum R", "enum-changed /enum B R"},
		"prose in a default": {`{"default":"a"}`, `{"default":"send the keys"}`, "default-changed /default R", "default-changed /default R"},
		"tighter bound":      {`{"maximum":100}`, `{"maximum":50}`, "constraint-changed /maximum B", "constraint-changed /maximum"},
		"looser bound":       {`{"minimum":1}`, `{"minimum":0}`, "constraint-changed /minimum", "constraint-changed /minimum"},
		"generator's bound":  {`{}`, `{"maximum":9007199254740991}`, "constraint-changed /maximum", "constraint-changed /maximum"},
		"new pattern":        {`{}`, `{"pattern":"^a"}`, "constraint-changed /pattern B", "constraint-changed /pattern"},
		"array items":        {`{"items":{"properties":{"a":{}}}}`, `{"items":{}}`, "parameter-removed /items/properties/a B", "parameter-removed /items/properties/a B"},
		"tuple":              {`{"items":[{},{"type":"string"}]}`, `{"items":[{},{"type":"null"}]}`, "type-changed /items/1/type B", "type-changed /items/1/type B"},
		"now required":       {`{"properties":{"a":{}}}`, `{"properties":{"a":{}},"required":["a"]}`, "parameter-required /properties/a B", "parameter-required /properties/a"},
		"now optional":       {`{"properties":{"a":{}},"required":["a"]}`, `{"properties":{"a":{}}}`, "parameter-optional /properties/a", "parameter-optional /properties/a B"},
		"new and required":   {`{}`, `{"properties":{"a":{}},"required":["a"]}`, "parameter-added /properties/a B", "parameter-added /properties/a"},
		"new and described":  {`{}`, `{"properties":{"a":{"description":"Key"}}}`, "parameter-added /properties/a R", "parameter-added /properties/a R"},
		"lost alternative":   {`{"oneOf":[` + cat + `,` + dog + `]}`, dog, "type-changed /oneOf/0 B", "type-changed /oneOf/0"},
		"gained alternative": {dog, `{"oneOf":[` + cat + `,` + dog + `]}`, "type-changed /oneOf/0", "type-changed /oneOf/0 B"},
		"within an alternative": {
			`{"oneOf":[` + cat + `,` + dog + `]}`, `{"oneOf":[` + strings.Replace(dog, `,"age":{}`, "", 1) + `,` + cat + `]}`,
			"parameter-removed /oneOf/1/properties/age B", "parameter-removed /oneOf/1/properties/age B",
		},
		"new condition":       {`{}`, `{"anyOf":[{"required":["a"]},{"required":["b"]}]}`, "constraint-changed /anyOf B", "constraint-changed /anyOf"},
		"text in a condition": {`{"not":{"description":"a"}}`, `{"not":{"description":"b"}}`, "constraint-changed /not R", "constraint-changed /not R"},
	} {
		t.Run(name, func(t *testing.T) {
			for field, want := range map[string]string{"inputSchema": tc.input, "outputSchema": tc.output} {
				d := compareSchemas(t, field, `{"properties":{"p":`+tc.before+`}}`, `{"properties":{"p":`+tc.after+`}}`)
				if got := strings.ReplaceAll(outline(d), "/"+field+"/properties/p", ""); got != want {
					t.Errorf("%s:\ngot  %s\nwant %s", field, got, want)
				}
			}
		})
	}
}

func TestReferences(t *testing.T) {
	const uses = `{"properties":{"a":{"$ref":"#/$defs/T"},"b":{"$ref":"#/$defs/T"}},"$defs":{"T":%s}}`
	const tree = `{"properties":{"next":{"$ref":"#/$defs/T"},"v":{"type":%q}}}`
	for name, tc := range map[string]struct{ before, after, want string }{
		"a shared definition is reported once": {fmt.Sprintf(uses, `{"enum":[1,2]}`), fmt.Sprintf(uses, `{"enum":[1]}`), "enum-changed /$defs/T/enum B"},
		"a cycle ends":                         {fmt.Sprintf(uses, fmt.Sprintf(tree, "string")), fmt.Sprintf(uses, fmt.Sprintf(tree, "null")), "type-changed /$defs/T/properties/v/type B"},
		"inlining is harmless":                 {fmt.Sprintf(uses, `{"type":"string"}`), `{"properties":{"a":{"type":"string"},"b":{"allOf":[{"type":"string"}]}}}`, "schema-changed "},
		"a union respelled":                    {`{"properties":{"a":{"type":["string","number"]}}}`, `{"properties":{"a":{"anyOf":[{"type":"number"},{"type":"string"}]}}}`, "schema-changed "},
		"text in an unused definition":         {`{"$defs":{"U":{"description":"a"}}}`, `{"$defs":{"U":{"description":"b"}}}`, "schema-changed /$defs/U R"},
		"a dangling reference":                 {`{"$ref":"#/a"}`, `{"$ref":"#/b"}`, "schema-changed /$ref"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.ReplaceAll(outline(compareSchemas(t, "inputSchema", tc.before, tc.after)), "/inputSchema", ""); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

// Two rings of references whose lengths share no factor never fall in step.
func TestEndlessReferencesAreGivenUpOn(t *testing.T) {
	ring := func(n int) string {
		defs := make([]string, n)
		for i := range defs {
			defs[i] = fmt.Sprintf(`"%d":{"properties":{"a":{"$ref":"#/$defs/%d"},"b":{"$ref":"#/$defs/%d"}}}`, i, (i+1)%n, (i+2)%n)
		}
		return `{"$ref":"#/$defs/0","$defs":{` + strings.Join(defs, ",") + `}}`
	}
	if got, want := outline(compareSchemas(t, "inputSchema", ring(997), ring(1009))), "schema-changed /inputSchema B R"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
