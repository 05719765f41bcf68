package pages

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

// draft is what stands in the playground's editor.
type draft struct {
	// single is true when one tool is edited, with its description in a box of
	// its own. tools is then the rest of its definition.
	single             bool
	tools, description string
	// was is the score that the draft started with, if it had one.
	was *scorer.Score
	// origin is where it came from, if not from the visitor.
	origin ui.Link
}

const sampleTools = `[
  {
    "name": "search_notes",
    "description": "Search the user's notes by keyword and return up to 20 matches, newest first. Use this to find a note's ID before calling delete_note. Archived notes are left out.",
    "inputSchema": {
      "type": "object",
      "properties": {
        "query": {"type": "string", "description": "Words to look for in titles and bodies"}
      },
      "required": ["query"]
    },
    "annotations": {"readOnlyHint": true, "openWorldHint": false}
  },
  {
    "name": "delete_note",
    "description": "Deletes a note.",
    "inputSchema": {
      "type": "object",
      "properties": {
        "id": {"type": "string"}
      },
      "required": ["id"]
    }
  }
]`

func (s *site) showPlayground(w http.ResponseWriter, r *http.Request) error {
	d, err := s.firstDraft(r)
	if err != nil {
		return err
	}
	return s.renderPlayground(w, r, d)
}

func (s *site) firstDraft(r *http.Request) (draft, error) {
	query := r.URL.Query()
	if name := query.Get("server"); name != "" {
		return s.listedDraft(r, name, query.Get("tool"))
	}
	if rule, ok := lint.LookupRule(query.Get("rule")); ok {
		return draft{tools: cmp.Or(rule.Bad.Tools, sampleTools), origin: ui.Link{Label: rule.ID, Path: link.Rule(rule.ID)}}, nil
	}
	if query.Get("mode") != "tool" {
		return draft{tools: sampleTools}, nil
	}
	sample, err := scorer.ParseList([]byte(sampleTools))
	if err != nil {
		return draft{}, err
	}
	return toolDraft(sample.Tools[1]), nil
}

// listedDraft opens a listing's tools, or the one at address.
func (s *site) listedDraft(r *http.Request, name, address string) (draft, error) {
	server, err := s.Server(r.Context(), name)
	if err != nil {
		return draft{}, err
	}
	if address != "" {
		tool, err := s.Lookup.Tool(r.Context(), server, address)
		if err != nil {
			return draft{}, err
		}
		d := toolDraft(tool.Definition)
		d.origin = ui.Link{Label: ui.ToolName(tool.Definition.Name), Path: link.Tool(name, tool.Address)}
		return d, nil
	}
	card, err := s.Lookup.Current(r.Context(), server)
	if err != nil {
		return draft{}, err
	}
	if card == nil {
		return draft{}, fmt.Errorf("tools of %s: %w", name, lookup.ErrNotFound)
	}
	tools := make([]string, len(card.Tools))
	for i, tool := range card.Tools {
		tools[i] = ui.JSON(tool.Definition.Raw)
	}
	text := "[\n" + strings.Join(tools, ",\n") + "\n]"
	if len(text) > scorer.MaxListBytes {
		return draft{}, service.Errorf(http.StatusRequestEntityTooLarge, "this tool list is too large to edit as a whole; open one tool from its page")
	}
	return draft{tools: text, origin: ui.Link{Label: name, Path: link.Server(name)}}, nil
}

func toolDraft(tool *scorer.Tool) draft {
	rest := ui.JSON(withDescription(tool, ""))
	// A text box cannot hold control characters, so those stay in the JSON.
	if tool.Description == "" || plain.Text(tool.Description) != tool.Description || len(rest) > maxSingleBytes {
		return draft{single: true, tools: ui.JSON(tool.Raw)}
	}
	return draft{single: true, description: tool.Description, tools: rest}
}

// withDescription writes tool with another description, or with none.
func withDescription(tool *scorer.Tool, description string) json.RawMessage {
	var fields map[string]json.RawMessage // raw, to keep the order of the schemas' keys
	_ = json.Unmarshal(tool.Raw, &fields) // it was parsed as an object before
	if fields["description"] = jsonvalue.Encode(description); description == "" {
		delete(fields, "description")
	}
	var members []string
	for _, key := range append([]string{"name", "title", "description", "inputSchema", "outputSchema", "annotations"}, jsonvalue.Keys(fields)...) {
		if value, ok := fields[key]; ok {
			members = append(members, fmt.Sprintf("%s:%s", jsonvalue.Encode(key), value))
			delete(fields, key)
		}
	}
	return []byte("{" + strings.Join(members, ",") + "}")
}
