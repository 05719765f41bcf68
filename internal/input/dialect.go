package input

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// These map folded keys to the protocol's spelling.
var (
	toolKeys = map[string]string{
		"name": "name", "title": "title", "description": "description", "annotations": "annotations",
		"inputschema": "inputSchema", "parameters": "inputSchema", "parametersjsonschema": "inputSchema",
		"outputschema": "outputSchema", "icons": "icons", "execution": "execution", "meta": "_meta",
	}
	hintKeys = map[string]string{
		"readonlyhint": "readOnlyHint", "destructivehint": "destructiveHint",
		"idempotenthint": "idempotentHint", "openworldhint": "openWorldHint",
	}
	innerKeys = map[string]string{"title": "title", "tasksupport": "taskSupport", "mimetype": "mimeType"}
)

// setTools parses entries. Unless they are verbatim, tools that an SDK or a
// model's API spelled its own way become what a server would have sent.
func (d *Document) setTools(text []byte, entries []value, verbatim bool) error {
	raws := make([]json.RawMessage, len(entries))
	for i, entry := range entries {
		raws[i] = entry.raw
	}
	list, err := scorer.NewList(raws)
	if err != nil {
		return err
	}
	d.List = list
	d.origin = origin{text: text, tools: slices.DeleteFunc(entries, func(v value) bool { return v.kind() != '{' })}
	if list.Skipped > 0 {
		if len(list.Tools) == 0 && !verbatim {
			return fmt.Errorf("%w, but no entry of the list is an object", errNotAList)
		}
		d.warn("left out %s that held no JSON object", plain.Count(list.Skipped, "list item"))
	}
	if !verbatim && slices.ContainsFunc(list.Tools, inDialect) {
		if err := d.translate(); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(d.Tools, flattenedByPowerShell) && !verbatim {
		return errors.New("PowerShell cut the schemas short and left text such as @{type=object} in their place: " +
			"save the list again with ConvertTo-Json -Depth 100")
	}
	if i := slices.IndexFunc(d.Tools, misspellsSchema); i >= 0 {
		d.warn("the server sent the schema of %q under a key other than inputSchema; clients will not find it, and neither does the score",
			plain.Cut(d.Tools[i].Name, 80))
	}
	return nil
}

func (d *Document) warn(format string, args ...any) {
	d.Warnings = append(d.Warnings, fmt.Sprintf(format, args...))
}

// inDialect reports whether a tool shows that its list was not saved from the wire.
func inDialect(tool *scorer.Tool) bool {
	for _, member := range tool.Fields {
		if member == nil {
			return true
		}
	}
	if _, wrapped := tool.Fields["function"].(map[string]any); wrapped || tool.Fields["type"] == "function" {
		return tool.InputSchema == nil
	}
	if misspellsSchema(tool) || (tool.Name == "" && tool.Fields["Name"] != nil) {
		return true
	}
	// Pydantic writes every field of the annotations, set or not.
	unset := 0
	for key, member := range tool.Annotations {
		if member == nil {
			unset++
		}
		if strings.HasSuffix(key, "_hint") && hintKeys[fold(key)] != "" && tool.InputSchema == nil {
			return true
		}
	}
	return unset > 0 && len(tool.Annotations) > len(hintKeys)
}

func misspellsSchema(tool *scorer.Tool) bool {
	if tool.Fields["inputSchema"] != nil {
		return false
	}
	for key, member := range tool.Fields {
		if _, isObject := member.(map[string]any); isObject && toolKeys[fold(key)] == "inputSchema" {
			return true
		}
	}
	return false
}

func flattenedByPowerShell(tool *scorer.Tool) bool {
	members := []any{tool.Fields["inputSchema"], tool.InputSchema["properties"], tool.InputSchema["required"]}
	properties, _ := tool.InputSchema["properties"].(map[string]any)
	for _, property := range properties {
		members = append(members, property)
	}
	return slices.ContainsFunc(members, func(member any) bool {
		s, _ := member.(string)
		return strings.HasPrefix(s, "@{") || s == "System.Object[]" || strings.HasPrefix(s, "System.Collections.")
	})
}

func (d *Document) translate() error {
	tools, places := d.Tools[:0], d.origin.tools[:0]
	builtIn := 0
	for _, place := range d.origin.tools {
		f := place.fields()
		if f["function"].kind() == '{' && !f.has("name") {
			place = f["function"]
		} else if f.has("type") && !f.has("description", "inputschema", "parameters") && f["type"].text() != "function" {
			builtIn++
			continue
		}
		tool, err := scorer.ParseTool(translateTool(place))
		if err != nil {
			return err
		}
		tools, places = append(tools, tool), append(places, place)
	}
	d.Tools, d.origin.tools = tools, places
	if builtIn > 0 {
		d.warn("left out %s with no definition, such as a model provider's web search", plain.Count(builtIn, "built-in tool"))
	}
	return nil
}

// translateTool leaves the schemas as they are: a null or a snake_case key in
// one is the author's own.
func translateTool(tool value) []byte {
	return rewrite(tool, func(key string, member value) (string, []byte) {
		folded := fold(key)
		if folded == "type" || folded == "strict" || folded == "cachecontrol" {
			return "", nil // these tell a model's API how to call the function
		}
		name, known := toolKeys[folded]
		switch {
		case !known:
			return key, member.raw
		case name == "annotations" || name == "execution":
			return name, translateInner(member)
		case name == "icons" && member.kind() == '[':
			var icons []string
			for icon := range member.items() {
				icons = append(icons, string(translateInner(icon)))
			}
			return name, []byte("[" + strings.Join(icons, ",") + "]")
		default:
			return name, member.raw
		}
	})
}

func translateInner(object value) []byte {
	return rewrite(object, func(key string, member value) (string, []byte) {
		return cmp.Or(hintKeys[fold(key)], innerKeys[fold(key)], key), member.raw
	})
}

// rewrite copies an object, in its order and without its nulls, through
// change. A member for which change gives nil is left out, and one whose new
// key is taken keeps its old one.
func rewrite(object value, change func(key string, member value) (string, []byte)) []byte {
	if object.kind() != '{' {
		return object.raw
	}
	taken := map[string]bool{}
	for key, member := range object.members() {
		taken[key.text()] = member.present()
	}
	out := []byte{'{'}
	for key, member := range object.members() {
		name, raw := change(key.text(), member)
		if raw == nil || !member.present() {
			continue
		}
		if taken[name] {
			name = key.text()
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(append(append(out, quote(name)...), ':'), raw...)
	}
	return append(out, '}')
}
