package fit

import (
	_ "embed" // the invented tools
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/scorer"
)

//go:embed own/invented.tsv
var inventedTools string

// inventedServers returns the imaginary servers of own/invented.tsv, whose tools a
// model wrote and labeled. "⏎" in a description is a line break.
func inventedServers() (servers []*Server, err error) {
	for fields := range rows(inventedTools) {
		name := "invented/" + fields[0]
		if len(servers) == 0 || servers[len(servers)-1].Name != name {
			servers = append(servers, &Server{Name: name, List: new(scorer.List)})
		}
		if err := servers[len(servers)-1].addInvented(fields[1:]); err != nil {
			return nil, fmt.Errorf("own/invented.tsv, %q: %w", fields, err)
		}
	}
	return servers, nil
}

// addInvented reads a row's scores, name, hints, parameters and description.
func (s *Server) addInvented(fields []string) error {
	if len(fields) != 5 {
		return errors.New("want 6 fields")
	}
	label, err := parseScores(fields[0])
	if err != nil {
		return err
	}
	d := definition{Name: fields[1], InputSchema: schemaOf(fields[3]), Description: strings.ReplaceAll(fields[4], "⏎", "\n")}
	hints := strings.Fields(fields[2])
	reads, destroys := slices.Contains(hints, "reads"), slices.Contains(hints, "destroys")
	if reads || destroys || slices.Contains(hints, "writes") {
		d.Annotations = map[string]bool{"readOnlyHint": reads, "destructiveHint": destroys, "openWorldHint": true}
	}
	if slices.Contains(hints, "output") {
		d.OutputSchema = schemaOf("id status")
	}
	raw, err := json.Marshal(d)
	if err != nil {
		return err
	}
	tool, err := scorer.ParseTool(raw)
	if err != nil {
		return err
	}
	label.Index = len(s.List.Tools)
	s.List.Tools, s.Tools = append(s.List.Tools, tool), append(s.Tools, label)
	return nil
}

type definition struct {
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	InputSchema  *schema         `json:"inputSchema"`
	OutputSchema *schema         `json:"outputSchema,omitempty"`
	Annotations  map[string]bool `json:"annotations,omitempty"`
}

type schema struct {
	Type        string            `json:"type"`
	Description string            `json:"description,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
}

// schemaOf expands names with marks after them: * required, + described,
// # a number and { an object.
func schemaOf(params string) *schema {
	s := &schema{Type: "object", Properties: map[string]schema{}}
	for param := range strings.FieldsSeq(params) {
		name := strings.TrimRight(param, "*+#{")
		property := schema{Type: "string"}
		for _, mark := range param[len(name):] {
			switch mark {
			case '*':
				s.Required = append(s.Required, name)
			case '+':
				property.Description = "The " + strings.ReplaceAll(name, "_", " ") + " to use for this call"
			case '#':
				property.Type = "number"
			case '{':
				property.Type = "object"
			}
		}
		s.Properties[name] = property
	}
	return s
}
