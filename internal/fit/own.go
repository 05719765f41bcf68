package fit

import (
	_ "embed" // the project's own labels
	"fmt"
	"iter"
	"strings"

	"github.com/toolscore/toolscore/scorer"
)

//go:embed own/labels.tsv
var addedLabels string

// Own returns the project's own model-labeled examples: the tools of a corpus
// folder that own/labels.tsv has a label for, and the invented ones.
func Own(dir string) ([]*Example, error) {
	examples, err := added(dir)
	if err != nil {
		return nil, err
	}
	servers, err := inventedServers()
	for _, server := range servers {
		for _, e := range server.examples() {
			e.invented, examples = true, append(examples, e)
		}
	}
	return examples, err
}

// added matches labels to tools by inputHash, so that the project keeps none of
// other people's text.
func added(dir string) (examples []*Example, err error) {
	labels := map[string]LabeledTool{}
	for fields := range rows(addedLabels) {
		if labels[fields[0]], err = parseScores(fields[len(fields)-1]); err != nil {
			return nil, fmt.Errorf("own/labels.tsv, %s: %w", fields[0], err)
		}
	}
	l, err := newLoader(dir)
	if err != nil {
		return nil, err
	}
	names, err := l.captured()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		list, err := l.readList(name)
		if err != nil {
			return nil, err
		}
		for _, tool := range list.Tools {
			if label, ok := labels[tool.Signals.InputHash]; ok {
				examples = append(examples, newExample(name, tool, label))
			}
		}
	}
	return examples, nil
}

// rows yields the fields of each line after the header.
func rows(table string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		_, body, _ := strings.Cut(table, "\n")
		for line := range strings.Lines(body) {
			if !yield(strings.Split(strings.TrimRight(line, "\r\n"), "\t")) {
				return
			}
		}
	}
}

// parseScores reads a digit for each dimension, in the rubric's order.
func parseScores(digits string) (label LabeledTool, err error) {
	dimensions := scorer.Dimensions()
	if len(digits) != len(dimensions) || strings.Trim(digits, "12345") != "" {
		return label, fmt.Errorf("%q is not six scores from 1 to 5", digits)
	}
	for i, d := range dimensions {
		*label.Scores.At(d) = int(digits[i] - '0')
	}
	return label, nil
}
