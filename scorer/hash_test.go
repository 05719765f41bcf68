package scorer_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gowebpki/jcs"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/scorer"
)

func TestInputHashRecipe(t *testing.T) {
	tool := parseTool(t, `{ "name": "a<b", "icons": [], "inputSchema": {"z": [2, 1.0], "a": "é\n"} }`)
	const canonical = `{"annotations":null,"description":null,"inputSchema":{"a":"é\n","z":[2,1]},"name":"a<b","outputSchema":null,"title":null}`
	sum := sha256.Sum256([]byte(canonical))
	if tool.Hash != sum || tool.Signals.InputHash != fmt.Sprintf("%x", sum[:8]) || tool.Signals.DefinitionBytes != len(canonical) {
		t.Errorf("hash %s of %d bytes is not that of %s", tool.Signals.InputHash, tool.Signals.DefinitionBytes, canonical)
	}
}

func TestDigestSeesWhatHashDoesNot(t *testing.T) {
	plain := parseTool(t, `{"name":"a"}`)
	if meta := parseTool(t, `{"name":"a","_meta":{"v":2}}`); meta.Hash != plain.Hash || meta.Digest() == plain.Digest() {
		t.Error("_meta must change the digest and not the hash")
	}
	if null := parseTool(t, `{"title":null,"name":"a"}`); null.Hash != plain.Hash || null.Digest() != plain.Digest() {
		t.Error("a null field must count as an absent one")
	}
}

func TestHashOfWhatRFC8785Refuses(t *testing.T) {
	for odd, same := range map[string]string{
		`{"name":"a","name":"b"}`:                 `{"name":"b"}`,
		`{"name":"\ud800"}`:                       `{"name":"\ufffd"}`,
		"{\"name\":\"\xff\"}":                     `{"name":"\ufffd"}`,
		`{"inputSchema":{"maximum":1e999,"a":1}}`: `{"inputSchema":{"a":1,"maximum":1e999}}`,
	} {
		if parseTool(t, odd).Hash != parseTool(t, same).Hash {
			t.Errorf("%s and %s hash differently", odd, same)
		}
	}
}

// checkAgainstJCS compares a tool's hash with an independent implementation's.
// It reports false for JSON that the other refuses.
func checkAgainstJCS(t *testing.T, tool *scorer.Tool) bool {
	t.Helper()
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(tool.Raw, &fields); err != nil {
		t.Fatal(err)
	}
	input := map[string]json.RawMessage{}
	for _, key := range []string{"name", "title", "description", "inputSchema", "outputSchema", "annotations"} {
		input[key] = fields[key]
	}
	loose, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	canonical, err := jcs.Transform(loose)
	if err != nil {
		return false
	}
	if tool.Hash != sha256.Sum256(canonical) || tool.Signals.DefinitionBytes != len(canonical) {
		t.Fatalf("the hash of %s is not that of %s", tool.Raw, canonical)
	}
	return true
}

// randomJSON writes a value, with its keys in an order that shuffle chooses.
func randomJSON(r, shuffle *rand.Rand, depth int) string {
	text := func() string {
		letters := []rune("ab<\"\\/\x00\x1f\x7f\né\u2028\ue000\uffff😀")
		var s []rune
		for range r.IntN(4) {
			s = append(s, letters[r.IntN(len(letters))])
		}
		quoted, _ := json.Marshal(string(s))
		return string(quoted)
	}
	var parts []string
	switch kind := r.IntN(6); {
	case depth > 0 && kind < 2:
		seen := map[string]bool{}
		for range r.IntN(6) {
			if key := text(); !seen[key] {
				seen[key], parts = true, append(parts, key+": "+randomJSON(r, shuffle, depth-1))
			}
		}
		shuffle.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		return "{" + strings.Join(parts, ", ") + "}"
	case depth > 0 && kind == 2:
		for range r.IntN(4) {
			parts = append(parts, randomJSON(r, shuffle, depth-1))
		}
		return "[" + strings.Join(parts, ",\n") + "]"
	case kind == 3:
		return text()
	case kind == 4:
		return fmt.Sprintf("%e", r.NormFloat64()*math.Pow(10, float64(r.IntN(60)-30)))
	default:
		return []string{"null", "true", "-0", "1.0", "1e21", "1e-7", "0.000001", "9007199254740993"}[r.IntN(8)]
	}
}

func TestHashFollowsRFC8785InAnyKeyOrder(t *testing.T) {
	for seed := range uint64(3000) {
		draw := func(order uint64) *scorer.Tool {
			return parseTool(t, `{"inputSchema":`+randomJSON(rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, order)), 4)+`}`)
		}
		one, other := draw(1), draw(2)
		checkAgainstEncodingJSON(t, one)
		if !checkAgainstJCS(t, one) {
			t.Fatalf("seed %d: the oracle refused %s", seed, one.Raw)
		}
		if one.Hash != other.Hash || one.Digest() != other.Digest() {
			t.Fatalf("seed %d: key order changed the hash of %s", seed, one.Raw)
		}
	}
}

func TestCorpusHashesFollowRFC8785(t *testing.T) {
	checked := 0
	for _, file := range corpus.Servers(t) {
		list, err := scorer.ParseList(file.Data)
		if err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		for _, tool := range list.Tools {
			checkAgainstEncodingJSON(t, tool)
			if checkAgainstJCS(t, tool) {
				checked++
			}
		}
	}
	if checked == 0 {
		t.Error("the oracle took none of the corpus")
	}
}
