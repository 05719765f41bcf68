package input

import "slices"

// shape is what a JSON object turns out to be.
type shape int

const (
	shapeUnknown shape = iota
	shapeTool
	shapeList
	shapeMessage
	shapeConfig
)

func (s shape) holdsTools() bool { return s != shapeUnknown && s != shapeConfig }

func shapeOf(f fields) shape {
	switch {
	case f.has("name") && f.has("inputschema"), f["function"].kind() == '{':
		return shapeTool
	case f.has("jsonrpc"), f["result"].kind() == '{':
		return shapeMessage
	case f.entries().present(), f["tools"].kind() == 'n':
		return shapeList
	case f.has("name") && (f.has("parameters", "annotations", "outputschema") || f.onlyProse()):
		return shapeTool
	case f.has("mcpservers", "servers", "mcp", "contextservers"):
		return shapeConfig
	default:
		return shapeUnknown
	}
}

// onlyProse tells a tool without a schema from, say, a package.json.
func (f fields) onlyProse() bool {
	for key, member := range f {
		if member.present() && !slices.Contains([]string{"name", "title", "description", "type", "icons", "meta"}, key) {
			return false
		}
	}
	return true
}

// entries returns the member that holds the tools.
func (f fields) entries() value {
	for _, key := range [...]string{"tools", "functions", "functiondeclarations"} {
		if f[key].present() {
			return f[key]
		}
	}
	if f.has("count") { // Windows PowerShell wraps an array so
		return f["value"]
	}
	return value{}
}
