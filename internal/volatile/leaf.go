package volatile

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/schemaref"
	"github.com/toolscore/toolscore/scorer"
)

// Place is where a value stands in a tool list.
type Place struct {
	Tool string `json:"tool"`
	// Nth counts from 1 among the tools of that name. It is 0 for the server itself.
	Nth     int    `json:"nth"`
	Pointer string `json:"pointer"`
}

// leaf is a value that can vary: a string, a number, or an array as JSON.
type leaf struct {
	text    string
	isArray bool
}

// roots has the fields of each tool, and of the server, by a Place with no pointer.
type roots map[Place]map[string]any

func index(list *scorer.List) roots {
	all := roots{Place{}: {"instructions": list.Instructions}}
	count := make(map[string]int, len(list.Tools))
	for _, tool := range list.Tools {
		fields := maps.Clone(tool.Fields)
		maps.DeleteFunc(fields, func(_ string, v any) bool { return v == nil }) // as in a tool's digest
		count[tool.Name]++
		all[Place{Tool: tool.Name, Nth: count[tool.Name]}] = fields
	}
	return all
}

func (r roots) leaf(at Place) (leaf, bool) {
	value, _ := schemaref.Resolve(r[Place{Tool: at.Tool, Nth: at.Nth}], "#/"+url.PathEscape(at.Pointer[min(1, len(at.Pointer)):]))
	switch value := value.(type) {
	case string:
		return leaf{text: value}, true
	case json.Number:
		return leaf{text: string(value)}, true
	case []any:
		return leaf{string(jsonvalue.Encode(value)), true}, true
	default:
		return leaf{}, false
	}
}

// differences returns the leaves that differ. reshaped is true if anything
// else does: a tool, a key, a type, a boolean or the length of an array.
func differences(before, after roots) (changed []Place, reshaped bool) {
	w := walk{reshaped: len(before) != len(after)}
	for _, at := range slices.SortedFunc(maps.Keys(after), func(a, b Place) int {
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.Nth, b.Nth))
	}) {
		if was, ok := before[at]; ok {
			w.compare(at, was, after[at])
		} else {
			w.reshaped = true
		}
	}
	return w.changed, w.reshaped
}

type walk struct {
	changed  []Place
	reshaped bool
}

func (w *walk) compare(at Place, before, after any) {
	const maxPointer = 1024
	if jsonvalue.Equal(before, after) {
		return
	}
	within := func(step string) Place { return Place{at.Tool, at.Nth, at.Pointer + "/" + schemaref.Escape(step)} }
	oldObject, newObject, objects := both[map[string]any](before, after)
	oldArray, newArray, arrays := both[[]any](before, after)
	_, _, texts := both[string](before, after)
	_, _, numbers := both[json.Number](before, after)
	switch {
	case len(at.Pointer) > maxPointer:
		w.reshaped = true
	case objects:
		keys := jsonvalue.Keys(oldObject, newObject)
		w.reshaped = w.reshaped || len(keys) != len(oldObject) || len(keys) != len(newObject)
		for _, key := range keys {
			w.compare(within(key), oldObject[key], newObject[key])
		}
	case texts, numbers, arrays && slices.Equal(sortedKeys(oldArray), sortedKeys(newArray)):
		w.changed = append(w.changed, at)
	case arrays && len(oldArray) == len(newArray):
		for i := range oldArray {
			w.compare(within(strconv.Itoa(i)), oldArray[i], newArray[i])
		}
	default:
		w.reshaped = true
	}
}

func both[T any](a, b any) (x, y T, ok bool) {
	x, okX := a.(T)
	y, okY := b.(T)
	return x, y, okX && okY
}

func sortedKeys(array []any) []string {
	keys := make([]string, len(array))
	for i, item := range array {
		keys[i] = jsonvalue.Key(item)
	}
	slices.Sort(keys)
	return keys
}
