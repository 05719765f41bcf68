package trial

import (
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/scorer"
)

// toolbox is a tool list as a chat endpoint takes it.
type toolbox struct {
	functions []chat.Tool
	// tools maps each function's name to its tool's, which may differ.
	tools map[string]string
}

const maxFunctionName = 64

var notInFunctionName = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// newToolbox offers each name once, as a call could not tell twins apart.
func newToolbox(list *scorer.List) toolbox {
	box := toolbox{tools: map[string]string{}}
	named := map[string]bool{}
	for _, tool := range list.Tools {
		named[tool.Name] = true
	}
	offered := map[string]bool{"": true}
	for i, tool := range list.Tools {
		if offered[tool.Name] {
			continue
		}
		name := notInFunctionName.ReplaceAllString(tool.Name, "_")
		name = name[:min(len(name), maxFunctionName)]
		for n := i; name != tool.Name && (named[name] || box.tools[name] != ""); n++ {
			name = fmt.Sprintf("%.58s_%d", name, n)
		}
		offered[tool.Name], box.tools[name] = true, tool.Name
		box.functions = append(box.functions, chat.Tool{Name: name, Description: tool.Description, Parameters: parameters(tool)})
	}
	return box
}

// parameters returns the input schema in the server's own order, with the two
// keys that endpoints insist on.
func parameters(tool *scorer.Tool) json.RawMessage {
	schema := "{}"
	if own := gjson.GetBytes(tool.Raw, "inputSchema"); own.IsObject() {
		schema = own.Raw
	}
	for _, required := range [][2]string{{"type", `"object"`}, {"properties", "{}"}} {
		if tool.InputSchema[required[0]] == nil {
			schema, _ = sjson.SetRaw(schema, required[0], required[1]) // the path is ours
		}
	}
	return json.RawMessage(schema)
}
