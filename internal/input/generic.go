package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"go.yaml.in/yaml/v3"

	"github.com/toolscore/toolscore/scorer"
)

// JSON reads a file that holds one JSON or YAML value, other than a tool list,
// as forgivingly as [Parse] would. It returns valid JSON in which everything
// is on the line that it had.
func JSON(data []byte) ([]byte, error) {
	text, _, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	relaxed := relax(text)
	if !startsAsJSON(relaxed) {
		return yamlAsJSON(text)
	}
	values, err := sequence(relaxed, text)
	if err == nil && len(values) > 1 {
		err = errors.New("the file holds more than one JSON value")
	}
	return relaxed, err
}

// JSONFile is [JSON] for the file at path. Its errors name the file.
func JSONFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := readBounded(file)
	if err == nil {
		data, err = JSON(data)
	}
	if _, tooLarge := errors.AsType[*scorer.LimitError](err); tooLarge {
		err = errors.New("the file is too large, or nested too deeply")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func yamlAsJSON(text []byte) ([]byte, error) {
	w := jsonWriter{line: 1, budget: maxYAMLMarks}
	for dec := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		err := dec.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && w.out.Len() == 0:
			return nil, errors.New("the file is empty")
		case errors.Is(err, io.EOF):
			return w.out.Bytes(), nil
		case err != nil:
			return nil, yamlError(err)
		case document.Content[0].ShortTag() == "!!null":
		case w.out.Len() > 0:
			return nil, errors.New("the file holds more than one YAML document")
		default:
			if err := w.node(document.Content[0], 0); err != nil {
				return nil, err
			}
		}
	}
}
