package schematable

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/scorer"
)

func schemaOf(t *testing.T, text string) map[string]any {
	t.Helper()
	tool, err := scorer.ParseTool([]byte(`{"inputSchema":` + text + `}`))
	if err != nil {
		t.Fatal(err)
	}
	return tool.InputSchema
}

// outline writes rows as in "a*: object | .b: string =1".
func outline(rows []Row) string {
	var lines []string
	for _, row := range rows {
		line := strings.Repeat(".", row.Depth) + row.Name
		if row.Required {
			line += "*"
		}
		line += ": " + row.Type
		if row.Default != "" {
			line += " =" + row.Default
		}
		lines = append(lines, strings.Join(slices.Concat([]string{line}, row.Values, row.Limits), " "))
	}
	return strings.Join(lines, " | ")
}

func TestRowsAndExample(t *testing.T) {
	for name, test := range map[string]struct{ schema, rows, example string }{
		"required first, in the author's order": {
			`{"properties":{"a":{"type":"boolean"},"m":{"type":"integer","minimum":5},"z":{"type":"string"}},"required":["z","m"]}`,
			`z*: string | m*: integer minimum 5 | a: boolean`, `{"m":5,"z":"<z>"}`,
		},
		"defaults and enums": {
			`{"properties":{"a":{"type":"string","enum":["x","y"],"default":"y"},"b":{"type":"array","items":{"enum":[1]}}},"required":["a","b"]}`,
			`a*: string ="y" "x" "y" | b*: array of any 1`, `{"a":"y","b":[1]}`,
		},
		"an array of objects by reference": {
			`{"properties":{"a":{"type":"array","items":{"$ref":"#/$defs/P"}}},"required":["a"],
			"$defs":{"P":{"properties":{"on":{"type":"string","format":"date"}},"required":["on"]}}}`,
			`a*: array of object | .on*: string format "date"`, `{"a":[{"on":"2026-01-31"}]}`,
		},
		"a union with null is no choice": {
			`{"properties":{"a":{"anyOf":[{"type":"string","maxLength":3},{"type":"null"}],"default":null}},"required":["a"]}`,
			`a*: string or null =null maxLength 3`, `{"a":"<a>"}`,
		},
		"unions": {
			`{"properties":{"a":{"oneOf":[{"type":"integer"},{"type":"string"}]},"b":{"anyOf":[{"const":"x"},{"properties":{"c":true}}]}},"required":["a"]}`,
			`a*: integer or string | b: any or object | .option 1: any "x" | .option 2: object | ..c: any`, `{"a":1}`,
		},
		"allOf merges": {
			`{"allOf":[{"properties":{"a":{"type":"number"}}},{"required":["a"]}]}`, `a*: number`, `{"a":1}`,
		},
		"cyclic and dangling references": {
			`{"properties":{"kids":{"type":"array","items":{"$ref":"#/$defs/N"}},"x":{"$ref":"#/nope"}},"required":["kids"],
			"$defs":{"N":{"properties":{"next":{"$ref":"#/$defs/N"}},"required":["next"]}}}`,
			`kids*: array of object | .next*: N (recursive) | x: #/nope (not resolved)`, `{"kids":[{"next":{}}]}`,
		},
		"things that are not schemas": {
			`{"properties":{"a":"string","b":false,"c":[1],"d":{"type":7,"items":[{"type":"string"}]}},"required":"a"}`,
			`a: any | b: not allowed | c: any | d: array | .item 1: string`, `{}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			schema := schemaOf(t, test.schema)
			if rows, complete := Rows(schema); outline(rows) != test.rows || !complete {
				t.Errorf("rows (complete: %t)\n got %s\nwant %s", complete, outline(rows), test.rows)
			}
			if got := string(jsonvalue.Encode(Example(schema))); got != test.example {
				t.Errorf("example\n got %s\nwant %s", got, test.example)
			}
		})
	}
}

func TestASchemaThatExpandsIsCutShort(t *testing.T) {
	for _, shape := range []string{
		`{"properties":{"a":R,"b":R,"c":R,"d":R,"e":R,"f":R},"required":["a","b","c","d","e","f"]}`,
		`{"allOf":[R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R]}`,
		`{"anyOf":[R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R,R]}`,
	} {
		var defs []string
		for i := range 30 {
			defs = append(defs, fmt.Sprintf(`"%d":%s`, i, strings.ReplaceAll(shape, "R", fmt.Sprintf(`{"$ref":"#/$defs/%d"}`, i+1))))
		}
		schema := schemaOf(t, `{"properties":{"a":{"$ref":"#/$defs/0"}},"required":["a"],"$defs":{`+strings.Join(defs, ",")+`}}`)
		if rows, complete := Rows(schema); complete || len(rows) > maxRows {
			t.Errorf("%.12s: %d rows, complete: %t", shape, len(rows), complete)
		}
		if size := len(jsonvalue.Encode(Example(schema))); size > 20_000 {
			t.Errorf("%.12s: an example of %d bytes", shape, size)
		}
	}
}

func FuzzRows(f *testing.F) {
	f.Add(`{"inputSchema":{"properties":{"a":{"anyOf":[{"$ref":"#"},{"type":"null"}]},"b":{"items":{"allOf":[{"enum":[1]}]}}},"required":["a","b"]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		tool, err := scorer.ParseTool([]byte(text))
		if err != nil {
			return
		}
		rows, _ := Rows(tool.InputSchema)
		if len(rows) > maxRows || strings.ContainsAny(fmt.Sprint(rows), "\x00\x1b") || len(jsonvalue.Encode(Example(tool.InputSchema))) == 0 {
			t.Errorf("rows: %v", rows)
		}
	})
}
