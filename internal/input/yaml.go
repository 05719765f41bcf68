package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/toolscore/toolscore/scorer"
)

// maxYAMLMarks bounds the nodes that the YAML library builds, at about 200
// bytes each, before any limit of ours can look at them.
const maxYAMLMarks = 500_000

func parseYAML(text []byte) (*Document, error) {
	marks := 0
	for _, mark := range []string{",", ":", "- ", "-\n", "-\r", "?"} {
		marks += bytes.Count(text, []byte(mark))
	}
	if marks > maxYAMLMarks {
		return nil, &scorer.LimitError{Limit: "500,000 YAML values"}
	}

	w := jsonWriter{line: 1, budget: 8 * maxYAMLMarks}
	for dec := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := dec.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, yamlError(err)
		}
		if root := document.Content[0]; root.ShortTag() != "!!null" {
			if err := w.node(root, 0); err != nil {
				return nil, err
			}
			w.out.WriteByte(' ')
		}
	}
	converted := w.out.Bytes()
	values, err := sequence(converted, converted)
	if err != nil {
		return nil, err
	}
	return gather(converted, values)
}

func yamlError(err error) error {
	if strings.Contains(err.Error(), "exceeded max depth") {
		return errTooDeep()
	}
	reason := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.Contains(reason, "cannot start any token") {
		reason += " (indent with spaces, not tabs, and put quotes around a value that starts with @ or `)"
	} else if strings.Contains(reason, "mapping values are not allowed") {
		reason += ` (check the indentation, and put quotes around a value that holds ": ")`
	}
	return errors.New("neither JSON nor valid YAML: " + reason)
}

// jsonWriter writes YAML as JSON, with each key and element on the line that
// it had, so that line numbers hold for both.
type jsonWriter struct {
	out  bytes.Buffer
	line int
	// budget counts down the nodes visited. Aliases can repeat a node without
	// end, and a merge can visit many while it writes none.
	budget int
}

func (w *jsonWriter) visit(n *yaml.Node, depth int) (*yaml.Node, error) {
	if w.budget--; w.budget < 0 || w.out.Len() > scorer.MaxListBytes {
		return nil, fmt.Errorf("with its YAML aliases written out, %w", errTooLarge())
	}
	if depth > scorer.MaxDepth+maxEnvelopes {
		return nil, errTooDeep()
	}
	if n.Kind == yaml.AliasNode {
		return n.Alias, nil
	}
	return n, nil
}

func (w *jsonWriter) moveTo(line int) {
	for ; w.line < line; w.line++ {
		w.out.WriteByte('\n')
	}
}

func (w *jsonWriter) node(n *yaml.Node, depth int) error {
	w.moveTo(n.Line)
	n, err := w.visit(n, depth)
	if err != nil {
		return err
	}
	switch n.Kind {
	case yaml.MappingNode:
		w.out.WriteByte('{')
		err = w.pairs(n, depth, map[string]bool{})
		w.out.WriteByte('}')
	case yaml.SequenceNode:
		w.out.WriteByte('[')
		for i := 0; i < len(n.Content) && err == nil; i++ {
			if i > 0 {
				w.out.WriteByte(',')
			}
			err = w.node(n.Content[i], depth+1)
		}
		w.out.WriteByte(']')
	default:
		err = w.scalar(n)
	}
	return err
}

// pairs writes the keys of a mapping that are not yet written, and then those
// that it merges in with "<<".
func (w *jsonWriter) pairs(mapping *yaml.Node, depth int, written map[string]bool) error {
	var merged []*yaml.Node
	own := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, err := w.visit(pair[0], depth)
		switch {
		case err != nil:
			return err
		case key.ShortTag() == "!!merge":
			merged = append(merged, pair[1])
			continue
		case key.Kind != yaml.ScalarNode:
			return fmt.Errorf("YAML line %d: a key must be text; put quotes around a value that starts with a brace", key.Line)
		case key.Style == 0 && strings.Trim(key.Value, noBreakSpace) != key.Value:
			return errNoBreakSpace(key)
		case own[key.Value]:
			return fmt.Errorf("YAML line %d: the key %q appears twice; is a dash missing before a new tool?", key.Line, key.Value)
		}
		if own[key.Value] = true; written[key.Value] {
			continue
		}
		if len(written) > 0 {
			w.out.WriteByte(',')
		}
		written[key.Value] = true
		w.moveTo(key.Line)
		w.out.Write(append(quote(key.Value), ':'))
		if err := w.node(withOldBoolean(key.Value, pair[1]), depth+1); err != nil {
			return err
		}
	}
	return w.merge(merged, depth+1, written)
}

func (w *jsonWriter) merge(sources []*yaml.Node, depth int, written map[string]bool) error {
	for _, source := range sources {
		source, err := w.visit(source, depth)
		if err != nil {
			return err
		}
		switch source.Kind {
		case yaml.MappingNode:
			err = w.pairs(source, depth, written)
		case yaml.SequenceNode:
			err = w.merge(source.Content, depth+1, written)
		default:
			err = fmt.Errorf("YAML line %d: only a mapping can be merged with <<", source.Line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withOldBoolean reads YAML 1.1's yes and no where only a boolean makes sense.
// Elsewhere, as in an enum, they are words.
func withOldBoolean(key string, n *yaml.Node) *yaml.Node {
	key = fold(key)
	if _, isHint := hintKeys[key]; n.Style != 0 || (!isHint && key != "additionalproperties" && key != "uniqueitems") {
		return n
	}
	switch strings.ToLower(n.Value) {
	case "yes", "on":
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!bool", Value: "true"}
	case "no", "off":
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!bool", Value: "false"}
	default:
		return n
	}
}

func (w *jsonWriter) scalar(n *yaml.Node) error {
	switch tag := n.ShortTag(); tag {
	case "!!null":
		w.out.WriteString("null")
	case "!!bool", "!!int", "!!float":
		var decoded any
		err := n.Decode(&decoded)
		encoded := []byte(n.Value) // as written, where that keeps every digit
		if err == nil && !json.Valid(encoded) {
			encoded, err = json.Marshal(decoded)
		}
		if err != nil {
			return fmt.Errorf("YAML line %d: JSON has no value %q", n.Line, n.Value)
		}
		w.out.Write(encoded)
	default:
		if key, _, found := strings.Cut(n.Value, ":"+noBreakSpace); found && n.Style == 0 && !strings.Contains(key, " ") {
			return errNoBreakSpace(n)
		}
		w.out.Write(quote(n.Value))
	}
	return nil
}

// quote returns s as a JSON string, without the escapes that only HTML needs.
func quote(s string) []byte {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(s) // a string always encodes
	return bytes.TrimSpace(b.Bytes())
}
