package effects

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
)

// fromSchema notes the writes that a required parameter gives away: a switch
// with a choice such as "delete", or a place to put the output. An optional one
// proves less, since a filter on a log has the same choices.
func (r *reader) fromSchema(schema map[string]any) {
	if r.kinds[Writes].Sure {
		return
	}
	// What only reads may take either kind, as the topic of a guide or a file to open.
	looks := r.named.sense == reads || r.main.sense == reads
	required, _ := schema["required"].([]any)
	for _, value := range required {
		name, _ := value.(string)
		switch {
		case !looks && (name == "action" || name == "operation"):
			properties, _ := schema["properties"].(map[string]any)
			property, _ := properties[name].(map[string]any)
			choices, _ := property["enum"].([]any)
			r.fromChoices(name, choices)
		case (!looks || r.Verb == "convert") && isDestination(name):
			r.note(Writes, Effect{Quote: name, Source: Schema, Sure: true})
		}
	}
}

func (r *reader) fromChoices(name string, choices []any) {
	for _, value := range choices[:min(len(choices), maxChoices)] {
		choice, _ := value.(string)
		if base, _ := NameVerb(prose.SplitName(choice)); slices.Contains(changingChoices, base) {
			r.note(Writes, Effect{Quote: name + ": " + choice, Source: Schema, Sure: true})
			return
		}
	}
}

const maxChoices = 200

// changingChoices leaves out "add", which is as often a sum.
var changingChoices = []string{"create", "update", "delete", "insert", "upsert", "install", "uninstall"}

// isDestination reports whether a parameter says where on disk the output goes.
func isDestination(name string) bool {
	if !strings.HasPrefix(name, "out") && !strings.HasPrefix(name, "save") {
		return false
	}
	words := prose.SplitName(name)
	return len(words) > 1 && slices.Contains([]string{"out", "output", "save"}, words[0]) &&
		slices.Contains([]string{"path", "file", "filename", "filepath", "dir", "directory", "folder"}, words[len(words)-1])
}
