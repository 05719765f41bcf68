package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// vocabulary is how many made-up words there are. They are drawn so that a few
// are everywhere and most are rare, as in real text.
const vocabulary = 200_000

// word spells the word of a rank, from 0.
func word(rank int) string {
	const consonants, vowels = "bdfghklmnprstvz", "aeiou"
	var b strings.Builder
	for n := rank + 75*75; n > 0; n /= 75 {
		b.WriteByte(consonants[n%15])
		b.WriteByte(vowels[n/15%5])
	}
	return b.String() + "n"
}

func drawWord(r *rand.Rand) string { return word(int(math.Pow(vocabulary, r.Float64())) - 1) }

func pick(r *rand.Rand, options ...string) string { return options[r.IntN(len(options))] }

func serverName(id int) string {
	return fmt.Sprintf("com.%s/%s-%d", word(id%5000), drawWord(rand.New(rand.NewPCG(uint64(id), 1))), id)
}

// toolsOf makes the tools of a server: the same each time, unlike any other
// server's, and about the size of real ones. Servers average ten, and one in
// a hundred has 109.
func toolsOf(id int) []json.RawMessage {
	r := rand.New(rand.NewPCG(uint64(id), 2))
	count := 1 + id%17
	if id%100 == 99 {
		count = 109
	}
	tools := make([]json.RawMessage, count)
	for i := range tools {
		tools[i] = drawTool(r, i)
	}
	return tools
}

func drawTool(r *rand.Rand, index int) json.RawMessage {
	verb := pick(r, "Get", "Get", "Get", "List", "List", "Search", "Create", "Update", "Delete", "Send")
	thing := pick(r, "issue", "file", "user", "order", "page", "message", "table", "invoice", "ticket", "event")
	topic := drawWord(r)

	var description strings.Builder
	fmt.Fprintf(&description, "%s a %s %s in the %s %s.", verb, topic, thing, drawWord(r), pick(r, "workspace", "project", "account"))
	for _, sentence := range []string{
		"Use it when the user asks about a %s that belongs to a known %s.",
		"Returns the %s with its id, status and %s, at most 50 to a page.",
		"Fails with not_found if the %s has no %s.",
		"Needs a token with access to the %s and its %s.",
	} {
		if r.IntN(3) == 0 {
			fmt.Fprintf(&description, " "+sentence, thing, drawWord(r))
		}
	}

	var properties, required []string
	for i := range r.IntN(8) {
		name := fmt.Sprintf(`"%s_%d"`, drawWord(r), i)
		property := `"type":"` + pick(r, "string", "string", "integer", "boolean") + `"`
		if r.IntN(4) > 0 {
			property += fmt.Sprintf(`,"description":"The %s of the %s, as the %s reports it when the %s is first made."`, drawWord(r), thing, drawWord(r), topic)
		}
		if properties = append(properties, name+":{"+property+"}"); i < 2 {
			required = append(required, name)
		}
	}
	annotations := ""
	if r.IntN(2) == 0 {
		annotations = fmt.Sprintf(`,"annotations":{"readOnlyHint":%t,"openWorldHint":false}`, verb == "Get" || verb == "List" || verb == "Search")
	}
	return fmt.Appendf(nil,
		`{"name":"%s_%s_%s_%d","description":"%s","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{%s},"required":[%s],"additionalProperties":false}%s}`,
		strings.ToLower(verb), topic, thing, index, &description, strings.Join(properties, ","), strings.Join(required, ","), annotations)
}
