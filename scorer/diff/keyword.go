package diff

import (
	"encoding/json"
	"fmt"

	"github.com/toolscore/toolscore/internal/jsonvalue"
)

// keyword compares one keyword of the value at path.
func (w *schemaWalk) keyword(key string, before, after node, path string) {
	if w.subschema(key, before, after, path) || before.equal(after) {
		return
	}
	change := Change{
		Kind: SchemaChanged, Risky: hasProse(key) || hasProse(after.value),
		Message: fmt.Sprintf("The %s of %s %s", quote(key), w.subject(path), happened(before, after)),
	}
	narrower := false
	switch key {
	case "description", "title":
		change.Kind, change.Risky = TextChanged, true
		change.Message = fmt.Sprintf("The %s of %s %s", key, w.subject(path), happenedToText(before, after))
	case "default":
		change.Kind = DefaultChanged
		change.Message = fmt.Sprintf("The default of %s %s", w.subject(path), happened(before, after))
	case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties", "minContains":
		idle := key != "minimum" && key != "exclusiveMinimum" && jsonvalue.Equal(after.value, json.Number("0"))
		change.Kind, narrower = ConstraintChanged, tighter(before, after, +1) && !idle
	case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties", "maxContains":
		change.Kind, narrower = ConstraintChanged, tighter(before, after, -1)
	case "uniqueItems":
		change.Kind, narrower = ConstraintChanged, after.value == true
	case "additionalProperties", "unevaluatedProperties":
		// Closing an object hurts only if it invited more than it declared.
		change.Kind, narrower = ConstraintChanged, after.value == false && before.present()
	case "propertyNames":
		change.Kind, narrower = ConstraintChanged, after.present() && !jsonvalue.Equal(after.value, map[string]any{"type": "string"})
	case "pattern", "multipleOf", "not", "if", "then", "else", "contains", "dependentRequired", "dependentSchemas",
		"dependencies", "anyOf", "oneOf", "enum", "const":
		// There is no telling what these let through, so any new one counts.
		change.Kind, narrower = ConstraintChanged, after.present() && !jsonvalue.Equal(withoutText(before.value), withoutText(after.value))
	}
	change.Breaking = narrower && !w.output
	w.add(before, after, change)
}

// subschema descends into a keyword that holds schemas, and reports whether it did.
func (w *schemaWalk) subschema(key string, before, after node, path string) bool {
	isObject := func(n node) bool { return n.object() != nil || !n.present() }
	switch {
	case key == "items" && isObject(before) && isObject(after):
		w.compare(before, after, path+"[]")
	case key == "items" || key == "prefixItems":
		if before.array() == nil || after.array() == nil {
			return false
		}
		olds, news := w.elements(before), w.elements(after)
		for i := range max(len(olds), len(news)) {
			w.compare(at(olds, i), at(news, i), fmt.Sprintf("%s[%d]", path, i))
		}
	case key == "additionalProperties" && isObject(before) && isObject(after) && len(before.object())+len(after.object()) > 0:
		w.compare(before, after, join(path, "*"))
	case key == "patternProperties" && before.object() != nil && after.object() != nil:
		for _, pattern := range jsonvalue.Keys(before.object(), after.object()) {
			w.compare(w.child(before, pattern), w.child(after, pattern), join(path, pattern))
		}
	default:
		return false
	}
	return true
}

// tighter reports whether a bound is new, or moved in direction.
func tighter(before, after node, direction float64) bool {
	was, hadBound := bound(before)
	now, hasBound := bound(after)
	return hasBound && (!hadBound || (now-was)*direction > 0)
}

func bound(n node) (float64, bool) {
	number, _ := n.value.(json.Number)
	f, err := number.Float64()
	// Schema generators write JavaScript's safe range on every integer.
	const maxSafeInteger = 1<<53 - 1
	return f, err == nil && f > -maxSafeInteger && f < maxSafeInteger
}

// withoutText returns a schema with its descriptions and titles left out.
func withoutText(v any) any {
	switch v := v.(type) {
	case map[string]any:
		bare := make(map[string]any, len(v))
		for key, value := range v {
			if _, isText := value.(string); !isText || key != "description" && key != "title" {
				bare[key] = withoutText(value)
			}
		}
		return bare
	case []any:
		bare := make([]any, len(v))
		for i, item := range v {
			bare[i] = withoutText(item)
		}
		return bare
	default:
		return v
	}
}
