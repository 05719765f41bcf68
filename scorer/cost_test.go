package scorer_test

import (
	"fmt"
	"strings"
	"testing"
)

func requiring(property string) string {
	return `{"type":"object","properties":{"x":` + property + `},"required":["x"]}`
}

func TestInvocationCost(t *testing.T) {
	deep := flat(1)
	for range 14 {
		deep = requiring(deep)
	}
	for _, c := range []struct {
		name, schema                 string
		fields, depth, choices, cost int
	}{
		{"no schema", `null`, 0, 0, 0, 0},
		{"no properties", `{"type":"object","required":["x"]}`, 0, 0, 0, 0},
		{"none required", `{"properties":{"x":` + flat(3) + `}}`, 0, 1, 0, 0},
		{"four scalars", flat(4), 4, 1, 0, 4},
		{"eight scalars", flat(8), 8, 1, 0, 8},
		{"eight wrapped", requiring(flat(8)), 9, 2, 0, 11},
		{"depth three with a union", requiring(requiring(`{"oneOf":[` + flat(1) + `,` + flat(3) + `,` + flat(2) + `]}`)), 5, 3, 2, 13},
		{"string or integer", requiring(`{"anyOf":[{"type":"string"},{"type":"integer"}]}`), 1, 1, 1, 3},
		{"nullable", requiring(`{"anyOf":[` + flat(2) + `,{"type":"null"}]}`), 3, 2, 0, 5},
		{"enum and type array", requiring(`{"type":["string","integer"],"enum":["a",1]}`), 1, 1, 0, 1},
		{"optional union", `{"properties":{"x":{"anyOf":[{"type":"string"},{"type":"integer"}]}}}`, 0, 1, 0, 0},
		{"union at the root", `{"oneOf":[` + flat(1) + `,` + flat(2) + `]}`, 2, 1, 1, 4},
		{"either of two properties", `{"properties":{"a":{},"b":{}},"anyOf":[{"required":["a"]},{"required":["b"]}]}`, 1, 1, 1, 3},
		{"array of objects", requiring(`{"type":"array","items":` + flat(2) + `}`), 3, 2, 0, 5},
		{"array of bare objects", requiring(`{"type":"array","items":{"type":"object"}}`), 1, 1, 0, 1},
		{"tuple", requiring(`{"items":[true,` + flat(2) + `]}`), 3, 2, 0, 5},
		{"allOf", requiring(`{"allOf":[` + flat(2) + `,` + requiring(flat(1)) + `]}`), 5, 3, 0, 9},
		{"not adds only depth", requiring(`{"not":` + flat(2) + `}`), 1, 2, 0, 3},
		{"required twice", `{"properties":{"x":{}},"required":["x","x"]}`, 1, 1, 0, 1},
		{"$defs", `{"$defs":{"a/b":` + flat(2) + `},"properties":{"x":{"$ref":"#/$defs/a~1b"}},"required":["x"]}`, 3, 2, 0, 5},
		{"definitions", `{"definitions":{"d":` + flat(2) + `},"$ref":"#/definitions/d"}`, 2, 1, 0, 2},
		{"cycle", `{"$defs":{"n":` + requiring(`{"$ref":"#/$defs/n"}`) + `},"$ref":"#/$defs/n"}`, 1, 1, 0, 1},
		{"reference to the root", requiring(`{"$ref":"#"}`), 1, 1, 0, 1},
		{"dangling reference", requiring(`{"$ref":"#/$defs/gone"}`), 1, 1, 0, 1},
		{"remote reference", requiring(`{"$ref":"https://example.com/s.json"}`), 1, 1, 0, 1},
		{"stops at depth ten", deep, 10, 10, 0, 28},
		{"odd property schemas", `{"properties":{"a":true,"b":"string","c":[]},"required":["a","b","c",7]}`, 3, 1, 0, 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := parseTool(t, `{"name":"t","inputSchema":`+c.schema+`}`).Signals
			got := [4]int{s.RequiredFieldCount, s.SchemaDepth, s.UnionChoiceCount, s.InvocationCost}
			if want := [4]int{c.fields, c.depth, c.choices, c.cost}; got != want {
				t.Errorf("fields, depth, choices, cost = %v, want %v", got, want)
			}
		})
	}
}

// Forty definitions that each use the next twice describe a trillion branches.
func TestCostOfAnExplodingSchemaIsFinite(t *testing.T) {
	var defs []string
	for i := range 40 {
		defs = append(defs, fmt.Sprintf(`"d%d":{"anyOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]}`, i, i+1))
	}
	raw := `{"inputSchema":{"$defs":{` + strings.Join(defs, ",") + `},"properties":{"x":{"$ref":"#/$defs/d0"}},"required":["x"]}}`
	first, second := parseTool(t, raw).Signals.InvocationCost, parseTool(t, raw).Signals.InvocationCost
	if first < 100 || first != second {
		t.Errorf("costs %d and %d, want one large cost", first, second)
	}
}
