package input

import (
	"bytes"
	"fmt"
	"regexp"
	"sync"

	"go.yaml.in/yaml/v3"
)

// yamlLayout matches the indentation, dashes and key at the start of a line.
var yamlLayout = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \x{a0}-]*(?:[\w$<]+:[ \x{a0}]+)?`)
})

// parsePastedYAML also reads YAML whose layout has the no-break spaces of a
// web page. They are only replaced in text that cannot be read as it is.
func parsePastedYAML(text []byte) (*Document, error) {
	doc, err := parseYAML(text)
	if err == nil || !bytes.Contains(text, []byte(noBreakSpace)) {
		return doc, err
	}
	doc, again := parseYAML(yamlLayout().ReplaceAllFunc(text, func(layout []byte) []byte {
		return bytes.ReplaceAll(layout, []byte(noBreakSpace), []byte(" "))
	}))
	if again != nil {
		return nil, err
	}
	doc.warn("the YAML is laid out with no-break spaces, which were read as ordinary ones")
	return doc, nil
}

func errNoBreakSpace(n *yaml.Node) error {
	return fmt.Errorf("YAML line %d: a no-break space stands where an ordinary one belongs", n.Line)
}
