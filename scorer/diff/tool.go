package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/schemaref"
	"github.com/toolscore/toolscore/scorer"
)

// comparison collects the changes within one field of a tool.
type comparison struct {
	changes []Change
	// reported keeps a definition that many parameters share to one change.
	reported map[[4]string]bool
	// budget bounds the work, in bytes: references can make a small schema
	// describe an enormous tree.
	budget int
}

func (c *comparison) spend(bytes int) bool {
	c.budget -= 16 + bytes
	return c.budget >= 0
}

// add records a change from before to after, whose pointer and values it fills in.
func (c *comparison) add(before, after node, change Change) {
	key := [4]string{string(change.Kind), before.pointer, after.pointer}
	if change.Kind == ParameterRequired || change.Kind == ParameterOptional {
		key[3] = change.Message
	}
	if c.reported[key] || c.budget < 0 {
		return
	}
	if c.reported == nil {
		c.reported = map[[4]string]bool{}
	}
	c.reported[key] = true
	change.Pointer, change.Old, change.New = cmp.Or(after.pointer, before.pointer), before.json(), after.json()
	c.spend(10 * (len(change.Pointer) + len(change.Old) + len(change.New))) // memory is dearer than time
	c.changes = append(c.changes, change)
}

func compareTools(before, after *scorer.Tool) []Change {
	keys := jsonvalue.Keys(before.Fields, after.Fields)
	first := []string{"title", "description", "annotations", "inputSchema", "outputSchema"}
	keys = slices.Concat(first, slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(first, key) }))

	var changes []Change
	budget := 64<<10 + 50*(len(before.Raw)+len(after.Raw))
	for _, key := range keys {
		was, now := field(before, key), field(after, key)
		if was.equal(now) {
			continue
		}
		c := comparison{budget: budget}
		whole := Change{Kind: FieldChanged, Message: "The field " + quote(key) + " " + happened(was, now)}
		switch key {
		case "title", "description":
			c.add(was, now, Change{Kind: TextChanged, Risky: true, Message: "The " + key + " " + happenedToText(was, now)})
		case "annotations":
			c.annotations(was, now, before.Signals.AnnotationValues, after.Signals.AnnotationValues)
		case "inputSchema", "outputSchema":
			whole = c.schemas(was, now, key == "outputSchema")
		default:
			c.otherFields(was, now)
		}
		if c.budget < 0 {
			// What could not be read may hold anything.
			whole.Message = "The field " + quote(key) + " changed, and is too intricate to compare in full."
			whole.Breaking, whole.Risky, c.changes = true, true, nil
		}
		if len(c.changes) == 0 {
			whole.Pointer, whole.Old, whole.New = cmp.Or(now.pointer, was.pointer), was.json(), now.json()
			c.changes = []Change{whole}
		}
		changes = append(changes, c.changes...)
	}
	return changes
}

// field returns a top-level field. There, as in a tool's digest, null is absent.
func field(tool *scorer.Tool, key string) node {
	if tool.Fields[key] == nil {
		return node{}
	}
	return node{tool.Fields[key], "/" + schemaref.Escape(key)}
}

// otherFields compares JSON that is meant for the client and not the model.
func (c *comparison) otherFields(before, after node) {
	if before.object() != nil && after.object() != nil {
		for _, key := range jsonvalue.Keys(before.object(), after.object()) {
			c.otherFields(c.child(before, key), c.child(after, key))
		}
	} else if !before.equal(after) {
		name := strings.TrimPrefix(cmp.Or(after.pointer, before.pointer), "/")
		c.add(before, after, Change{Kind: FieldChanged, Message: "The field " + quote(name) + " " + happened(before, after)})
	}
}

func (c *comparison) annotations(before, after node, oldHints, newHints scorer.Hints) {
	for _, key := range jsonvalue.Keys(before.object(), after.object()) {
		was, now := c.child(before, key), c.child(after, key)
		if was.equal(now) {
			continue
		}
		switch key {
		case "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint":
			change := Change{Kind: HintChanged, Message: key + " " + happened(was, now)}
			if risk := hintRisk(key, oldHints, newHints); risk != "" {
				change.Risky, change.Message = true, risk+": "+change.Message
			}
			c.add(was, now, change)
		case "title":
			c.add(was, now, Change{Kind: TextChanged, Risky: true, Message: "The title in the annotations " + happenedToText(was, now)})
		default:
			c.otherFields(was, now)
		}
	}
}

// hintRisk says how a changed hint lets the tool do more harm, if it does.
func hintRisk(key string, before, after scorer.Hints) string {
	is := func(hint *bool, value bool) bool { return hint != nil && *hint == value }
	switch {
	case key == "readOnlyHint" && is(before.ReadOnly, true):
		return "The tool is no longer read-only"
	case key != "destructiveHint":
		return ""
	case is(after.Destructive, true):
		return "The tool is now marked destructive"
	case is(before.Destructive, false) && !is(after.ReadOnly, true):
		return "Clients now assume that the tool is destructive"
	default:
		return ""
	}
}

func instructionsChange(before, after string) Change {
	change := Change{Kind: TextChanged, Pointer: "/instructions", Risky: true}
	verb := "rewritten"
	if before == "" {
		verb = "added"
	} else {
		change.Old = jsonvalue.Encode(before)
	}
	if after == "" {
		verb = "removed"
	} else {
		change.New = jsonvalue.Encode(after)
	}
	change.Message = "The server's instructions were " + verb + "."
	return change
}
