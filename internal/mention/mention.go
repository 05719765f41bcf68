// Package mention finds the names of other tools in a tool's description.
package mention

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// Mention is a word that reads as the name of another tool.
type Mention struct {
	prose.Span
	// Name is the word as written.
	Name string
	// Sentence and Token index Text.Sentences, and that sentence's Tokens.
	Sentence, Token int
	// Sure is true when the text points at it as a tool to call, and it is not
	// merely shaped like a tool's name.
	Sure bool
}

// Find returns the mentions in text, the parsed description of tool, in order.
// It knows nothing of the server: the tool's own name, and the properties and
// values of its schemas, are all that it rules out.
func Find(tool *scorer.Tool, text *prose.Text) []Mention {
	var found []Mention
	var own map[string]bool
	family := familyOf(tool.Name)
	for n := range text.Sentences {
		tokens := text.Sentences[n].Tokens
		for i := range tokens {
			listed := len(found) > 0 && continuesList(found[len(found)-1], n, tokens, i)
			likely, sure := judge(text, tokens, i, listed)
			likely = likely || inFamily(&tokens[i], family)
			if !likely {
				continue
			}
			if slices.Contains(placeholders, squash(tokens[i].Text)) {
				continue
			}
			if own == nil {
				own = ownWords(tool)
			}
			if !own[squash(tokens[i].Text)] {
				found = append(found, Mention{tokens[i].Span, text.Slice(tokens[i].Span), n, i, sure})
			}
		}
	}
	return found
}

// familyOf returns the prefix that a server may give all its tools, as "jira_"
// in jira_get_issue, or "" when the name starts with its verb.
func familyOf(name string) string {
	end := strings.IndexAny(name, "_-")
	if end < 2 || effects.IsVerb(strings.ToLower(name[:end])) || name[end] == '-' && strings.Count(name, "-") < 2 {
		return ""
	}
	return strings.ToLower(name[:end+1])
}

// inFamily leaves out JIRA_URL, which is a setting.
func inFamily(t *prose.Token, family string) bool {
	return family != "" && strings.HasPrefix(t.Text, family) && !t.Capital && isWhole(t.Text) && !endsLikeField(t.Text)
}

// isWhole rules out patterns such as list_* and possessives.
func isWhole(word string) bool {
	return len(word) >= 3 && len(word) <= 128 && word[0] != '_' && word[len(word)-1] != '_' && !strings.Contains(word, "'")
}

// continuesList reports whether tokens[i] follows last as in "a, b or c".
func continuesList(last Mention, sentence int, tokens []prose.Token, i int) bool {
	if last.Sentence != sentence {
		return false
	}
	if last.Token == i-1 {
		return tokens[i].Pause == ',' || tokens[i].Pause == '/'
	}
	return last.Token == i-2 && (tokens[i-1].Text == "or" || tokens[i-1].Text == "and")
}

func judge(text *prose.Text, tokens []prose.Token, i int, listed bool) (likely, sure bool) {
	t := &tokens[i]
	shaped := t.Kind == prose.Identifier || t.Kind == prose.Compound
	if !shaped && t.Kind != prose.Word || t.Class != prose.Specific && !t.Quoted {
		return false, false
	}
	next := wordAfter(tokens, i)
	called, steered := next == "tool" || next == "tools", next == "instead" || next == "first"
	if !shaped && !t.Quoted && !called && !steered {
		return false, false
	}
	lead := leadOf(tokens, i)
	name := text.Slice(t.Span)
	switch {
	case !isWhole(t.Text), slices.Contains(notTools, next), name == strings.ToUpper(name) && !called:
		return false, false
	case !shaped && t.Quoted:
		return called || lead == command && (steered || effects.IsVerb(t.Text)), called
	case !shaped:
		return lead == command && !t.Capital && effects.IsVerb(t.Text), false
	case t.Kind == prose.Compound && !t.Quoted:
		likely = !t.Capital && ((lead == command || listed || called) && hasVerb(name) || lead == source && startsWithToolVerb(name))
		return likely, likely && (called || steered)
	}
	return judgeIdentifier(name, lead, called, steered || listed)
}

// wordAfter returns the word that follows tokens[i] with no pause, or "=".
func wordAfter(tokens []prose.Token, i int) string {
	switch {
	case i+1 == len(tokens):
		return ""
	case tokens[i+1].Pause == 0:
		return tokens[i+1].Text
	case tokens[i+1].Pause == '=':
		return "="
	}
	return ""
}

func judgeIdentifier(name string, lead lead, called, steered bool) (likely, sure bool) {
	if called {
		return true, true
	}
	verb := hasVerb(name)
	if strings.Contains(name, ".") {
		return verb && lead == command, false
	}
	if verb {
		return lead != none || steered || startsWithToolVerb(name), lead == command
	}
	return (lead == command || steered) && strings.Contains(name, "_"), false
}

// placeholders stand for a name without being one.
var placeholders = []string{"othertool", "anothertool", "sometool", "alternativetool", "toolname", "siblingtool"}

// notTools are words that say what else the name before them is.
var notTools = []string{
	"=", "parameter", "parameters", "param", "argument", "field", "fields", "flag", "option", "property", "key", "value", "column",
	"header", "scope", "permission", "format", "action", "mode", "table", "variable", "attribute", "syntax", "library",
}

// lead is how the words before a name point at it.
type lead int

const (
	none    lead = iota
	source       // "from x"
	command      // "use x"
)

func leadOf(tokens []prose.Token, i int) lead {
	if i > 0 && (tokens[i-1].Text == "the" || tokens[i-1].Text == "tool" || tokens[i-1].Text == "also") {
		i--
	}
	if i == 0 {
		return none
	}
	if tokens[i-1].Kind == prose.Foreign && tokens[i].Pause == 0 {
		return source
	}
	if tokens[i].Pause == ',' {
		return none
	}
	switch tokens[i-1].Text {
	case "use", "call", "calling", "prefer", "try", "see", "invoke", "poll", "unlike":
		return command
	case "using", "run", "running", "via", "from", "with", "by", "after", "before", "then", "than", "to", "of", "for", "through", "in", "as":
		return source
	}
	return none
}

// toolVerbs start the names of many tools and of few fields.
var toolVerbs = []string{"get", "list", "create", "update", "delete", "describe", "fetch", "resolve", "search", "find", "add", "send"}

func startsWithToolVerb(name string) bool {
	for word := range prose.NameWords(name) {
		return slices.Contains(toolVerbs, word) && !endsLikeField(name)
	}
	return false
}

func hasVerb(name string) bool {
	for word := range prose.NameWords(name) {
		if effects.IsVerb(word) {
			return !endsLikeField(name)
		}
	}
	return false
}

// endsLikeField tells start_time and run_id from start_timer and get_id.
func endsLikeField(name string) bool {
	words := prose.SplitName(name)
	switch words[len(words)-1] {
	case "id", "ids", "at", "time", "date", "type", "name", "url", "path", "count", "size", "only", "token", "key", "mode", "number", "index":
		return !slices.ContainsFunc(words[:len(words)-1], func(w string) bool {
			return w == "get" || w == "resolve" || w == "describe" || w == "fetch" || len(words) > 2 && (w == "list" || w == "create" || w == "delete")
		})
	}
	return false
}

// ownWords collects what the tool's own definition calls things.
func ownWords(tool *scorer.Tool) map[string]bool {
	own := map[string]bool{squash(strings.ToLower(tool.Name)): true}
	var walk func(node any, values bool)
	walk = func(node any, values bool) {
		switch node := node.(type) {
		case string:
			if values {
				own[squash(strings.ToLower(node))] = true
			}
		case []any:
			for _, child := range node {
				walk(child, values)
			}
		case map[string]any:
			properties, _ := node["properties"].(map[string]any)
			for name := range properties {
				walk(name, true)
			}
			for key, child := range node {
				walk(child, key == "enum" || key == "const" || key == "default")
			}
		}
	}
	walk(tool.InputSchema, false)
	walk(tool.OutputSchema, false)
	return own
}

// squash makes page_size and pagesize one word.
func squash(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", "")
}
