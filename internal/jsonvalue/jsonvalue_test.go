package jsonvalue_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/jsonvalue"
)

func decode(t *testing.T, text string) (v any) {
	t.Helper()
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	if err := dec.Decode(&v); err != nil {
		t.Fatal(err)
	}
	return v
}

func TestEqualAndKeyAgree(t *testing.T) {
	// The texts of a group are equal to each other, and to no other.
	groups := [][]string{
		{`1`, `1.0`, `10e-1`}, {`0`, `-0`}, {`1e999`}, {`"1"`}, {`null`}, {`"null"`}, {`true`}, {`[]`}, {`{}`},
		{`[1,2]`}, {`[12]`}, {`["a","b"]`}, {`["as1:b"]`}, {`{"a":1,"b":[2]}`, `{"b":[2.0],"a":1}`}, {`{"a":null}`}, {`{"b":null}`},
	}
	for i, group := range groups {
		for k, other := range groups {
			a, b := decode(t, group[0]), decode(t, other[len(other)-1])
			if jsonvalue.Equal(a, b) != (i == k) || (jsonvalue.Key(a) == jsonvalue.Key(b)) != (i == k) {
				t.Errorf("%s against %s", jsonvalue.Encode(a), jsonvalue.Encode(b))
			}
		}
	}
}
